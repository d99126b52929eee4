# Written by: go run ./languages write aioredlock
version: 0.7.3
runs: 306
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
  - lost-update, by partition
  - lost-update, by stall
  - lost-update, by slow + held-reply
findings:
  - name: never-told, by clock-jump
    schedule: v1.A-try.A-send.A-step.clock-jump.B-try.B-send.B-step.B-step.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
      0.01s !! the clock of Redis leaps ahead by more than the TTL
      0.11s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      0.17s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} uuid-B → 1
            sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
            EVAL {get,del} uuid-A → OK     │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by evict
    schedule: v1.A-try.A-send.A-step.evict.B-try.B-send.B-step.B-step.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {get,set} uuid-A → OK     │ A 2s    │
      0.02s reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis evicts lock
      0.12s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      0.17s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} uuid-B → 1
      0.18s sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
            EVAL {get,del} uuid-A → OK     │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by failover
    schedule: v1.A-try.A-send.A-step.failover.B-try.B-send.B-step.B-step.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis fails over to a replica that never saw these keys
      0.12s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      0.17s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} uuid-B → 1
      0.18s sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
            EVAL {get,del} uuid-A → OK     │ free    │
      0.19s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send.B-step.B-step.B-send.A-heal.A-step.A-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.21s EVAL {get,set} uuid-A          │ A 0.8s  │
              → dropped                    │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} uuid-B → 1
            can reach Redis again          │         │
      2.47s sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
      2.48s EVAL {get,del} uuid-A → OK ×2  │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.21s EVAL {get,set} uuid-A          │ A 0.8s  │
              → dropped                    │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            !! Redis restarts: it keeps its keys, and forgets its scripts
            gets an error: Can not unset   │         │
              lock                         │         │
      0.12s                                │ A 1.89s │ EVAL {get,set} uuid-B
                                           │         │   → ERR ERROR
      0.13s                                │ A 1.88s │ EVAL {get,del} uuid-B
                                           │         │   → ERR ERROR
                                           │         │ gets ErrBusy
      0.62s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.39s.
  - name: never-told, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send.B-step.B-step.B-send.A-heal.A-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} uuid-B → 1
            resumes                        │         │
            EVAL {get,set} uuid-A → OK     │ A 2s    │
      2.47s sells one, writes stock: 9     │ A 1.8s  │
            ✗ lost-update: 2 sold, stock fell by 1
            EVAL {get,del} uuid-A → 1      │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: never-told, by slow + held-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send.B-step.B-step.B-send.A-heal.A-step.A-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
      0.01s reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.21s EVAL {get,set} uuid-A → OK     │ A 2s    │
            !! the reply is held up        │         │
      3.21s                                │ expired │
      3.42s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      3.47s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} uuid-B → 1
            the hold-up ends               │         │
            receives OK                    │         │
      3.67s sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
      3.68s EVAL {get,del} uuid-A → OK ×2  │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by slow + held-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {get,set} uuid-A → OK     │ A 2s    │
      0.01s reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.21s EVAL {get,set} uuid-A → OK     │ A 2s    │
            !! the reply is held up        │         │
      3.21s                                │ expired │
      3.42s                                │ B 2s    │ EVAL {get,set} uuid-B → OK
      3.47s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
