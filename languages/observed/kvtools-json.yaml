# Written by: go run ./languages write kvtools-json
version: 1.2.1
runs: 386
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
doubts:
  - 'v1.A-wait.A-send.B-wait.B-send.B-send.B-send.B-send.A-step.A-step.A-send.B-send.B-send.B-step: move 13, "B-step": real processes cannot make it now'
findings:
  - name: lost-update, by held-reply (waiting)
    schedule: v1.A-wait.A-held-reply.181s.B-wait.B-send.A-heal.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":623468293} EX 2   │         │
              NX → OK                      │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":838481966} EX 2
                                           │         │   NX → OK
                                           │         │ reads stock: 10
            the hold-up ends               │         │
            receives OK                    │         │
      2.27s reads stock: 10                │ B 1.95s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL This cad                  │ B 1.94s │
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
      0.01s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":1566737} EX 2 NX  │         │
              → OK                         │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.22s the hold-up ends               │         │
            receives OK                    │         │
            reads stock: 10                │         │
                                           │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":218479932} EX 2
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
              LastIndex":974312622} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.67s EVAL This cas → dropped        │ A 1.33s │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":186398876} EX 2
                                           │         │   NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            can reach Redis again          │         │
       2.3s EVAL This cas                  │ B 1.91s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.89s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: overlap, by partition (waiting)
    schedule: v1.A-wait.A-send.A-step.A-partition.181s.B-wait.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":974312622} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.67s EVAL This cas → dropped        │ A 1.33s │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":186398876} EX 2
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
              LastIndex":968503860} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":181078880} EX 2
                                           │         │   NX → OK
      2.26s                                │ B 1.95s │ reads stock: 10
            resumes                        │         │
      2.27s EVAL This cas                  │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.88s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: overlap, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-stall.181s.B-wait.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":968503860} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":181078880} EX 2
                                           │         │   NX → OK
      2.26s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by slow + clock-jump (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.clock-jump.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":924716533} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s !! the clock of Redis leaps ahead by more than the TTL
      0.78s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":695117697} EX 2
                                           │         │   NX → OK
      0.83s                                │ B 1.95s │ reads stock: 10
      0.84s EVAL This cas                  │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.45s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + error-reply (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-error-reply.181s.B-wait.B-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":649957584} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s EVAL This cas                  │ A 1.33s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
            is told: lock was lost         │         │
      2.01s                                │ expired │
      2.89s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":534215288} EX 2
                                           │         │   NX → OK
      2.94s                                │ B 1.95s │ reads stock: 10
            sells one, writes stock: 9     │         │
      3.56s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + evict (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.evict.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":674664242} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s !! Redis evicts lock
      0.78s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":448403144} EX 2
                                           │         │   NX → OK
      0.83s                                │ B 1.95s │ reads stock: 10
            EVAL This cas                  │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.45s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + failover (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.failover.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":668224937} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s !! Redis fails over to a replica that never saw these keys
      0.77s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":438122807} EX 2
                                           │         │   NX → OK
      0.82s                                │ B 1.95s │ reads stock: 10
      0.83s EVAL This cas                  │ B 1.94s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.44s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + held-reply (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-held-reply.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":883653594} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s EVAL This cas → OK             │ A 2s    │
      0.69s !! the reply is held up        │         │
      2.69s                                │ expired │
       2.9s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":772162611} EX 2
                                           │         │   NX → OK
      2.95s                                │ B 1.95s │ reads stock: 10
            the hold-up ends               │         │
            receives OK                    │         │
      2.96s EVAL This cas                  │ B 1.94s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      3.57s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + lag (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.lag.B-wait.B-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":697648871} EX 2   │         │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s !! Redis fails over to a replica that lacks the last write
      0.78s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":473459198} EX 2
                                           │         │   NX → OK
      0.83s                                │ B 1.95s │ reads stock: 10
      0.84s EVAL This cas                  │ B 1.95s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      1.45s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow + lost-reply (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-lost-reply.181s.B-wait.B-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock                       │ A 2s    │
              {"Key":"lock","Value":null," │         │
              LastIndex":45954239} EX 2 NX │         │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.69s EVAL This cas → OK             │ A 2s    │
            !! the reply is lost           │         │
      0.72s EVAL This cas                  │ A 1.97s │
              → ERR user_script:51: redis: │         │
              value has been changed       │         │
              script:                      │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on             │         │
              @user_script:51.             │         │
            is told: lock was lost         │         │
       2.7s                                │ expired │
      2.93s                                │ B 2s    │ SET lock
                                           │         │   {"Key":"lock","Value":null,"
                                           │         │   LastIndex":966566053} EX 2
                                           │         │   NX → OK
      2.98s                                │ B 1.95s │ reads stock: 10
            sells one, writes stock: 9     │         │
       3.6s                                │ B 2s    │ EVAL This cas → OK ×18

      ! Error: A's process hangs: it has not answered finish after 12s.
