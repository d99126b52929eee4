# Written by: go run ./languages write rueidislock
version: 1.0.80
runs: 288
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
  - lost-update, by slow + held-reply
findings:
  - name: never-told, by clock-jump (waiting)
    schedule: v1.A-try.A-send.B-wait.clock-jump.B-send.B-step.B-step.B-send.A-step.A-step.A-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {set,get} id-A → OK       │ A 2s    │
            reads stock: 10                │         │
            !! the clock of Redis leaps ahead by more than the TTL
            receives [invalidate           │         │
              [rueidislock:0:lock]]        │         │
       0.1s                                │ B 1.9s  │ EVAL {set,get} id-B → OK
      0.15s                                │ B 1.85s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} id-B → 1
            sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
      0.16s EVAL {get,pexpireat,get} id-A  │ free    │
              → 0                          │         │
            EVAL {get,del} id-A → 0        │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: deadlock, by error-reply (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.A-step.A-step.A-send.B-error-reply.C-try.C-send.C-step.C-step.C-send.B-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL {set,get} id-A → OK       │ A 2s    │
             reads stock: 10                │         │
       0.01s                                │ A 1.99s │ B: EVAL {set,get} id-B → nil
       0.31s sells one, writes stock: 9     │ A 1.69s │
             EVAL {get,del} id-A → 1        │ free    │
                                            │         │ B: receives [invalidate
                                            │         │   [rueidislock:0:lock]]
                                            │ free    │ B: EVAL {set,get} id-B2
                                            │         │   → BUSY Redis is busy running
                                            │         │   a script.
                                            │         │ B: !! Redis did not run that
                                            │         │   command
                                            │ C 2s    │ C: EVAL {set,get} id-C → OK
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL {get,del} id-C → 1
                                            │ free    │ B: EVAL {get,del} id-B2 → 0
      15.31s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: never-told, by evict (waiting)
    schedule: v1.A-try.A-send.B-wait.evict.B-send.B-step.B-step.B-send.A-step.A-step.A-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {set,get} id-A → OK       │ A 2s    │
            reads stock: 10                │         │
      0.01s !! Redis evicts rueidislock:0:lock
            receives [invalidate           │         │
              [rueidislock:0:lock]]        │         │
      0.11s                                │ B 1.9s  │ EVAL {set,get} id-B → OK
      0.16s                                │ B 1.85s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} id-B → 1
            sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
            EVAL {get,pexpireat,get} id-A  │ free    │
              → 0                          │         │
            EVAL {get,del} id-A → 0        │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by failover (waiting)
    schedule: v1.A-try.A-send.B-wait.failover.B-send.B-send.B-send.B-step.B-step.B-send.A-step.A-step.A-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {set,get} id-A → OK       │ A 2s    │
            reads stock: 10                │         │
      0.01s !! Redis fails over to a replica that never saw these keys
      0.11s                                │ free    │ CLIENT TRACKING ON OPTOUT
                                           │         │   NOLOOP → OK
                                           │ B 1.89s │ EVAL {set,get} id-B → OK
                                           │ B 1.89s │ EVAL {get,pexpireat,get} id-B
                                           │         │   → 1
      0.16s                                │ B 1.84s │ reads stock: 10
            ✗ overlap: A and B are both in their work
                                           │         │ sells one, writes stock: 9
                                           │ free    │ EVAL {get,del} id-B → 1
            sells one, writes stock: 9     │         │
            ✗ lost-update: 2 sold, stock fell by 1
            CLIENT TRACKING ON OPTOUT      │ free    │
              NOLOOP → OK                  │         │
            EVAL {get,del} id-A → 0        │ free    │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: deadlock, by held-reply (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.A-step.A-step.A-send.B-held-reply.181s.B-heal.C-try.C-send.C-step.C-step.C-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL {set,get} id-A → OK       │ A 2s    │
             reads stock: 10                │         │
       0.01s                                │ A 1.99s │ B: EVAL {set,get} id-B → nil
       0.31s sells one, writes stock: 9     │ A 1.69s │
             EVAL {get,del} id-A → 1        │ free    │
                                            │         │ B: receives [invalidate
                                            │         │   [rueidislock:0:lock]]
       0.32s                                │ B 2s    │ B: EVAL {set,get} id-B2 → OK
                                            │         │ B: !! the reply is held up
       0.82s                                │ free    │ B: EVAL {get,del} id-B2 → 1
       2.53s                                │         │ B: the hold-up ends
                                            │         │ B: receives OK
                                            │         │ B: receives 1
                                            │         │ B: receives PONG
       5.53s                                │ C 2s    │ C: EVAL {set,get} id-C → OK
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL {get,del} id-C → 1
      17.53s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {set,get} id-A → OK       │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
         1s EVAL {get,pexpireat,get} id-A  │ A 1s    │
              → dropped                    │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ EVAL {set,get} id-B → OK
      2.26s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: deadlock, by partition (waiting)
    schedule: v1.A-try.A-send.B-wait.B-partition.A-step.A-step.A-send.181s.C-try.C-send.B-heal.C-step.C-step.C-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL {set,get} id-A → OK       │ A 2s    │
             reads stock: 10                │         │
                                            │         │ B: !! is cut off from Redis
             sells one, writes stock: 9     │         │
       0.01s                                │ A 1.99s │ B: EVAL {set,get} id-B
                                            │         │   → dropped
       0.02s EVAL {get,del} id-A → 1        │ free    │
        0.5s                                │ free    │ B: EVAL {get,del} id-B
                                            │         │   → dropped
       4.23s                                │ C 2s    │ C: EVAL {set,get} id-C → OK
                                            │         │ C: reads stock: 9
                                            │         │ B: can reach Redis again
       4.53s                                │ C 1.7s  │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL {get,del} id-C → 1
      16.53s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {set,get} id-A → OK       │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ EVAL {set,get} id-B → OK
      2.26s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: deadlock, by stall (waiting)
    schedule: v1.A-try.A-send.B-wait.B-stall.A-step.A-step.A-send.181s.C-try.C-send.C-step.C-step.C-send.B-heal.B-send.B-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL {set,get} id-A → OK       │ A 2s    │
             reads stock: 10                │         │
                                            │         │ B: !! stalls
             sells one, writes stock: 9     │         │
             EVAL {get,del} id-A → 1        │ free    │
       2.22s                                │ C 2s    │ C: EVAL {set,get} id-C → OK
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL {get,del} id-C → 1
                                            │         │ B: resumes
                                            │ free    │ B: EVAL {set,get} id-B → OK
                                            │ free    │ B: EVAL {get,del} id-B → 0
      17.22s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: lost-update, by slow + error-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send.A-step.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {set,get} id-A → OK       │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.01s EVAL {get,pexpireat,get} id-A  │ A 1s    │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
            EVAL {get,del} id-A → 1        │ free    │
            is told: lock was lost         │         │
      3.22s                                │ B 2s    │ EVAL {set,get} id-B → OK
      3.27s                                │ B 1.95s │ reads stock: 10
            sells one, writes stock: 9     │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
