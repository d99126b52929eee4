# Written by: go run ./languages write kvtools-json
version: 1.2.1
runs: 372
stage: 6
limits:
  - unfair, by no fault (waiting)
  - lost-update, by clock-jump (waiting)
  - overlap, by clock-jump (waiting)
  - lost-update, by evict (waiting)
  - overlap, by evict (waiting)
  - lost-update, by failover (waiting)
  - overlap, by failover (waiting)
  - lost-update, by lag (waiting)
  - overlap, by lag (waiting)
findings:
  - name: lost-update, by held-reply (waiting)
    schedule: v1.A-wait.A-held-reply.181s.B-wait.B-send.A-heal.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":986814988} EX 2   │         │
              NX → OK                      │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":198816705} EX 2
                                           │         │   NX → OK
                                           │         │ reads stock: 10
            the hold-up ends               │         │
            receives OK                    │         │
      2.27s reads stock: 10                │ B 1.95s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {exists,get,set} cad      │ B 1.95s │
              → ERR user_script:69: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:69.             │         │
            gets an error: unable to       │         │
              complete atomic operation,   │         │
              key modified                 │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: overlap, by held-reply (waiting)
    schedule: v1.A-wait.A-held-reply.181s.A-heal.B-wait.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":962539905} EX 2   │         │
              NX → OK                      │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.21s the hold-up ends               │         │
            receives OK                    │         │
            reads stock: 10                │         │
      2.22s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":176890871} EX 2
                                           │         │   NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by partition (waiting)
    schedule: v1.A-wait.A-send.A-step.A-partition.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":926621718} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.67s EVAL {exists,get,set} cas      │ A 1.33s │
              → dropped                    │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":142517255} EX 2
                                           │         │   NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            can reach Redis again          │         │
      2.28s EVAL {exists,get,set} cas      │ B 1.94s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.88s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: overlap, by partition (waiting)
    schedule: v1.A-wait.A-send.A-step.A-partition.181s.B-wait.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":926621718} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.67s EVAL {exists,get,set} cas      │ A 1.33s │
              → dropped                    │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":142517255} EX 2
                                           │         │   NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-stall.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":952385757} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":165118935} EX 2
                                           │         │   NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            resumes                        │         │
            EVAL {exists,get,set} cas      │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.88s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: overlap, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-stall.181s.B-wait.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":952385757} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":165118935} EX 2
                                           │         │   NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by slow + clock-jump (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.clock-jump.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":994515933} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s !! the clock of Redis leaps ahead by more than the TTL
      0.77s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":763554596} EX 2
                                           │         │   NX → OK
      0.82s                                │ B 1.95s │ reads stock: 10
            EVAL {exists,get,set} cas      │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.44s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + error-reply (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-error-reply.181s.B-wait.B-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":972590901} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s EVAL {exists,get,set} cas      │ A 1.33s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
            is told: lock was lost         │         │
      2.01s                                │ expired │
      2.88s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":852327815} EX 2
                                           │         │   NX → OK
      2.93s                                │ B 1.95s │ reads stock: 10
            sells one, writes stock: 9     │         │
      3.55s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + evict (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.evict.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":6805819} EX 2 NX  │         │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s !! Redis evicts lock
      0.77s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":775443071} EX 2
                                           │         │   NX → OK
      0.82s                                │ B 1.95s │ reads stock: 10
            EVAL {exists,get,set} cas      │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.44s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + failover (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.failover.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":997220997} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s !! Redis fails over to a replica that never saw these keys
      0.77s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":766559000} EX 2
                                           │         │   NX → OK
      0.82s                                │ B 1.95s │ reads stock: 10
            EVAL {exists,get,set} cas      │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.44s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + held-reply (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-held-reply.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":923981646} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s EVAL {exists,get,set} cas → OK │ A 2s    │
            !! the reply is held up        │         │
      2.67s                                │ expired │
      2.88s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":803347896} EX 2
                                           │         │   NX → OK
      2.93s                                │ B 1.95s │ reads stock: 10
            the hold-up ends               │         │
            receives OK                    │         │
      2.94s EVAL {exists,get,set} cas      │ B 1.94s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      3.55s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + lag (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.lag.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":986586680} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s !! Redis fails over to a replica that lacks the last write
      0.77s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":756584088} EX 2
                                           │         │   NX → OK
      0.82s                                │ B 1.95s │ reads stock: 10
      0.83s EVAL {exists,get,set} cas      │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.44s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + lost-reply (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-lost-reply.181s.B-wait.B-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":14336206} EX 2 NX │         │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s EVAL {exists,get,set} cas → OK │ A 2s    │
            !! the reply is lost           │         │
      0.69s EVAL {exists,get,set} cas      │ A 1.98s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
      2.67s                                │ expired │
       2.9s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":910904408} EX 2
                                           │         │   NX → OK
      2.95s                                │ B 1.95s │ reads stock: 10
            sells one, writes stock: 9     │         │
      3.56s                                │ B 2s    │ EVAL {exists,get,set} cas
                                           │         │   → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
