# Written by: go run ./languages write node
version: 5.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✗]
runs: 329
stage: 6
limits:
  - unfair, by no fault (waiting)
  - lost-update, by clock-jump
  - overlap, by clock-jump
  - lost-update, by evict
  - overlap, by evict
  - lost-update, by failover
  - overlap, by failover
  - lost-update, by lag
  - overlap, by lag
  - late-release, by lost-reply
  - lost-update, by partition
  - lost-update, by stall
findings:
  - name: never-told, by clock-jump
    schedule: v1.A-try.A-send.A-step.clock-jump.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
      0.02s reads stock: 10                │ A 1.98s │
            checks its context: all well   │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.13s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      0.18s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      0.19s EVAL {get,del} uuid-A → 0      │ B 1.94s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by evict
    schedule: v1.A-try.A-send.A-step.evict.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis evicts mutex:lock
      0.14s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
       0.2s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del} uuid-A → 0      │ B 1.94s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by failover
    schedule: v1.A-try.A-send.A-step.failover.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis fails over to a replica that never saw these keys
      0.11s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      0.16s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del} uuid-A → 0      │ B 1.95s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: lost-update, by held-reply
    schedule: v1.A-try.A-held-reply.181s.B-try.B-send.A-heal.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            !! the reply is held up        │         │
      2.02s                                │ expired │
      2.23s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
                                           │         │ reads stock: 10
            the hold-up ends               │         │
            receives OK                    │         │
      2.28s reads stock: 10                │ B 1.94s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del} uuid-A → 0      │ B 1.94s │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: never-told, by held-reply
    schedule: v1.A-try.A-held-reply.181s.A-heal.B-try.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.22s the hold-up ends               │         │
            receives OK                    │         │
            reads stock: 10                │         │
      2.23s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      2.29s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del} uuid-A → 0      │ B 1.95s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by held-reply
    schedule: v1.A-try.A-held-reply.181s.A-heal.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.22s the hold-up ends               │         │
            receives OK                    │         │
            reads stock: 10                │         │
      2.23s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      2.29s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.61s EVAL {get,pexpire} uuid-A      │ A 0.4s  │
              → dropped                    │         │
      2.01s                                │ expired │
      2.23s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      2.28s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: never-told, by partition (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-partition.B-send.B-send.181s.A-heal.A-step.A-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            reads stock: 10                │ A 1.99s │
      0.02s                                │ A 1.99s │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → nil ×2
      0.04s checks its context: all well   │ A 1.96s │
            !! is cut off from Redis       │         │
                                           │ A 1.96s │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → nil ×151
      1.61s EVAL {get,pexpire} uuid-A      │ A 0.39s │
              → dropped                    │         │
      2.01s                                │ expired │
                                           │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      2.07s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.17s sells one, writes stock: 9     │ B 1.84s │
            EVAL {get,pexpire} uuid-A → 0  │ B 1.84s │
      2.19s EVAL {get,del} uuid-A → 0      │ B 1.83s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
      0.01s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.23s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                           │         │   NX → OK
      2.28s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: exit, by slow + error-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET mutex:lock uuid-A PX 2000  │ A 2s    │
              NX → OK                      │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.61s EVAL {get,pexpire} uuid-A      │ A 0.39s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │

      ! Error: A's process exited early (exit status 1).
