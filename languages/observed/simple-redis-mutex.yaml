# Written by: go run ./languages write simple-redis-mutex
version: 3.0.0
runs: 438
mistakes:
  - id: token-not-atomic
    command: INCR @simple-redis-mutex:fencing-tokens
    findings:
      - name: locked-out, by clock-jump
        schedule: v1.A-try.A-send.A-send.clock-jump.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.01s SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#1 PX 2000 NX → OK       │         │
                !! the clock of Redis leaps ahead by more than the TTL
          0.12s                                │ free    │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ B 2s    │ SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 1
                                               │         │ reads stock: 10 (token 1)
          0.13s INCR                           │ B 1.98s │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 2                   │         │
          0.18s reads stock: 10 (token 2)      │ B 1.93s │
                ✗ overlap: B and A are both in their work
                sells one, writes stock: 9     │         │
                EVAL {get,del,publish} 0.#1    │ B 1.93s │
                  → nil                        │         │
                                               │         │ write refused: token 1 is old
                ✗ locked-out: the shop refuses the rightful holder

          ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
            client that had lost the lock got a higher one.
      - name: locked-out, by evict
        schedule: v1.A-try.A-send.A-send.evict.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
      - name: locked-out, by held-reply
        schedule: v1.A-try.A-send.A-held-reply.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
      - name: locked-out, by stall
        schedule: v1.A-try.A-send.A-send.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.01s SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#1 PX 2000 NX → OK       │         │
                !! stalls                      │         │
          2.01s                                │ expired │
          2.22s                                │ free    │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ B 2s    │ SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 1
                                               │         │ reads stock: 10 (token 1)
                resumes                        │         │
          2.23s INCR                           │ B 1.99s │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 2                   │         │
          2.29s reads stock: 10 (token 2)      │ B 1.93s │
                ✗ overlap: B and A are both in their work
                sells one, writes stock: 9     │         │
                EVAL {get,del,publish} 0.#1    │ B 1.93s │
                  → nil                        │         │
           2.3s                                │         │ write refused: token 1 is old
                ✗ locked-out: the shop refuses the rightful holder

          ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
            client that had lost the lock got a higher one.
  - id: uncaught-redis-error
    command: SUBSCRIBE @simple-redis-mutex:locks-releases
    findings:
      - name: exit, by error-reply (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-error-reply
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.08968078970662763 PX     │         │
                  2000 NX → OK                 │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
          0.01s reads stock: 10 (token 1)      │         │
          0.02s                                │ A 1.99s │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases
                                               │         │   → BUSY Redis is busy running
                                               │         │   a script.
                                               │         │ !! Redis did not run that
                                               │         │   command
          0.03s ✗ exit: B's process exits

          ✗ Breaks: B's process exited after a fault that it should have survived.
      - name: exit, by failover (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.failover
      - name: exit, by lag (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.lag
      - name: exit, by lost-reply (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-lost-reply
      - name: exit, by restart (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.restart
      - name: exit, by partition (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-partition.A-step.A-step.A-send.181s
  - id: loss-not-reported
    command: EVAL {get,del,publish} 0.5194173439288792
    findings:
      - name: never-told, by clock-jump
        schedule: v1.A-try.A-send.A-send.A-send.A-step.clock-jump.B-try.B-send.B-send.B-send.A-step.A-send
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#1 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
                checks that it may go on: yes  │         │
                !! the clock of Redis leaps ahead by more than the TTL
          0.11s                                │ free    │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ B 2s    │ SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.06526833341925142 PX
                                               │         │   2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
          0.16s                                │ B 1.95s │ reads stock: 10 (token 2)
                ✗ overlap: A and B are both in their work
                write refused: token 1 is old  │         │
                EVAL {get,del,publish} 0.#1    │ B 1.95s │
                  → nil                        │         │
                ✗ never-told: A never learns that it lost the lock

          ✗ Breaks: A lost the lock during its work, but the work was not cancelled and
            the call gave no error.
      - name: never-told, by evict
        schedule: v1.A-try.A-send.A-send.A-send.A-step.evict2.B-try.B-send.B-send.B-send.A-step.A-send
      - name: never-told, by held-reply
        schedule: v1.A-try.A-send.A-held-reply.181s.A-heal.A-send.B-try.B-send.B-send.B-send.A-step.A-step.A-send
      - name: never-told, by slow
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.181s.B-try.B-send.B-send.B-send.A-step.A-send
      - name: never-told, by failover
        schedule: v1.A-try.A-send.A-send.A-send.A-step.failover.B-try.B-send.B-send.B-send.B-send.A-send.A-step.A-send
      - name: never-told, by partition
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-partition.181s.B-try.B-send.B-send.B-send.A-heal.A-step.A-send
      - name: never-told, by stall
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-step.A-send
  - id: token-counter-lost
    command: INCR @simple-redis-mutex:fencing-tokens
    findings:
      - name: locked-out, by lag
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-step.lag.B-try.B-send.B-send.A-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#2 PX 2000 NX → OK       │         │
          0.01s INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
                sells one, writes stock: 9     │         │
                !! Redis fails over to a replica that lacks the last write
                gets an error: Error, Socket   │ A 1.99s │
                  closed unexpectedly          │         │
          0.11s                                │ A 1.89s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.12s                                │ A 1.88s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → nil
                                               │         │ B: is refused: the lock is
                                               │         │   busy
                SUBSCRIBE                      │ A 1.88s │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.74s                                │ A 1.26s │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → nil
          1.94s                                │ A 0.06s │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#5 PX 2000 NX → nil
          2.01s                                │ expired │
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#4 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 1
                                               │         │ C: read refused: token 1 is
                                               │         │   old
                                               │ free    │ C: EVAL {get,del,publish} 0.#4
                                               │         │   → nil
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#4\"   │         │
                  }"                           │         │
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#4\"
                                               │         │   }"
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#4\"
                                               │         │   }"
                ✗ locked-out: the shop refuses the rightful holder

          ✗ Breaks: C was healthy and had the lock, but the shop refused its token, which
            is equal to an earlier one.
  - id: late-release-by-held-reply
    findings:
      - name: late-release, by held-reply (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-held-reply.181s.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-heal.B-send.B-send.B-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.01s SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#5 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
          0.02s                                │ A 1.99s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.03s                                │ A 1.98s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#6 PX 2000 NX → nil
          0.33s sells one, writes stock: 9     │ A 1.68s │
                EVAL {get,del,publish} 0.#5    │ free    │
                  → nil                        │         │
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#5\"   │         │
                  }"                           │         │
          0.34s                                │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#5\"
                                               │         │   }"
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                                               │ B 2s    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
                                               │         │ B: !! the reply is held up
          0.67s                                │ B 1.66s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → nil
          1.34s                                │ B 1s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → nil
          2.01s                                │ B 0.33s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#7 PX 2000 NX → nil
          2.34s                                │ expired │
          2.56s                                │ free    │ C: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#8 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 3
                                               │         │ C: reads stock: 9 (token 3)
                                               │         │ C: sells one, writes stock: 8
                                               │ free    │ C: EVAL {get,del,publish} 0.#8
                                               │         │   → nil
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#8\"
                                               │         │   }"
          2.57s receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#8\"   │         │
                  }"                           │         │
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#8\"
                                               │         │   }"
                                               │         │ B: the hold-up ends
                                               │         │ B: receives 2
                                               │         │ B: receives nil
                                               │         │ B: receives nil
                                               │         │ B: receives nil
                                               │         │ B: read refused: token 2 is
                                               │         │   old
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#4 PX 2000 NX → OK
                                               │ B 2s    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 4
                                               │ B 2s    │ B: EVAL {get,del,publish} 0.#1
                                               │         │   → nil
          3.44s ✗ late-release: nobody is working, yet the lock is taken

          ✗ Breaks: Every call has ended, but B's key keeps others out for 1.13s.
  - id: late-release-by-clock-jump
    findings:
      - name: late-release, by clock-jump (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.clock-jump.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-step.B-step.B-send.B-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#2 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
          0.01s reads stock: 10 (token 1)      │         │
          0.02s                                │ A 1.99s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.03s                                │ A 1.98s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#4 PX 2000 NX → nil
          0.33s sells one, writes stock: 9     │ A 1.68s │
                EVAL {get,del,publish} 0.#2    │ free    │
                  → nil                        │         │
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#2\"
                                               │         │   }"
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#2\"   │         │
                  }"                           │         │
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                !! the clock of Redis leaps ahead by more than the TTL
          0.43s                                │ free    │ C: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#5 PX 2000 NX → OK
          0.44s                                │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
                                               │         │ C: reads stock: 9 (token 2)
                                               │         │ C: sells one, writes stock: 8
                                               │ free    │ C: EVAL {get,del,publish} 0.#5
                                               │         │   → nil
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#5\"   │         │
                  }"                           │         │
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#5\"
                                               │         │   }"
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#5\"
                                               │         │   }"
                                               │ free    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 3
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → OK
                                               │         │ B: reads stock: 8 (token 3)
                                               │         │ B: sells one, writes stock: 7
                                               │ B 2s    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 4
                                               │ B 2s    │ B: EVAL {get,del,publish} 0.#1
                                               │         │   → nil
          1.29s ✗ late-release: nobody is working, yet the lock is taken

          ✗ Breaks: Every call has ended, but B's key keeps others out for 1.15s.
  - id: late-release-by-evict
    findings:
      - name: late-release, by evict (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.evict2.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-step.B-step.B-send.B-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#5 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
          0.01s                                │ A 1.99s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.03s                                │ A 1.98s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → nil
          0.33s sells one, writes stock: 9     │ A 1.68s │
                EVAL {get,del,publish} 0.#5    │ free    │
                  → nil                        │         │
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#5\"   │         │
                  }"                           │         │
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#5\"
                                               │         │   }"
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                !! Redis evicts @simple-redis-mutex:lock-lock
          0.44s                                │ free    │ C: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#4 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
                                               │         │ C: reads stock: 9 (token 2)
                                               │         │ C: sells one, writes stock: 8
                                               │ free    │ C: EVAL {get,del,publish} 0.#4
                                               │         │   → nil
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#4\"
                                               │         │   }"
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#4\"   │         │
                  }"                           │         │
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#4\"
                                               │         │   }"
                                               │ free    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 3
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → OK
                                               │         │ B: reads stock: 8 (token 3)
                                               │         │ B: sells one, writes stock: 7
                                               │ B 2s    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 4
                                               │ B 2s    │ B: EVAL {get,del,publish} 0.#1
                                               │         │   → nil
          1.25s ✗ late-release: nobody is working, yet the lock is taken

          ✗ Breaks: Every call has ended, but B's key keeps others out for 1.19s.
