# Written by: go run ./languages write simple-redis-mutex-refresh
version: 3.0.0
runs: 482
mistakes:
  - id: token-not-atomic
    command: INCR @simple-redis-mutex:fencing-tokens
    findings:
      - name: locked-out, by clock-jump
        schedule: v1.A-try.A-send.A-send.clock-jump.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
          0.01s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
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
          0.14s INCR                           │ B 1.99s │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 2                   │         │
          0.19s reads stock: 10 (token 2)      │ B 1.93s │
                ✗ overlap: B and A are both in their work
                sells one, writes stock: 9     │         │
                EVAL {get,del,publish} 0.#1    │ B 1.93s │
                  → nil                        │         │
           0.2s                                │         │ write refused: token 1 is old
                ✗ locked-out: the shop refuses the rightful holder

          ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
            client that had lost the lock got a higher one.
      - name: locked-out, by evict
        schedule: v1.A-try.A-send.A-send.evict.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
      - name: locked-out, by held-reply
        schedule: v1.A-try.A-send.A-held-reply.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
      - name: locked-out, by stall
        schedule: v1.A-try.A-send.A-send.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
  - id: uncaught-redis-error
    command: SUBSCRIBE @simple-redis-mutex:locks-releases
    findings:
      - name: exit, by error-reply (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-error-reply
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
          0.01s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#1 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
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
  - id: renewal-not-atomic
    command: PEXPIRE @simple-redis-mutex:lock-lock 2000
    findings:
      - name: foreign-renew, by slow + clock-jump
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-send.clock-jump.B-try.B-send.B-send.B-send.A-send
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
          0.01s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#1 PX 2000 NX → OK       │         │
                INCR                           │ A 1.99s │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
                checks that it may go on: yes  │         │
                !! its work is slow            │         │
          0.68s GET                            │ A 1.32s │
                  @simple-redis-mutex:lock-loc │         │
                  k → 0.#1                     │         │
                !! the clock of Redis leaps ahead by more than the TTL
          0.79s                                │ free    │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ B 2s    │ SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.039756150209962815 PX
                                               │         │   2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
          0.84s                                │ B 1.95s │ reads stock: 10 (token 2)
                ✗ overlap: A and B are both in their work
                PEXPIRE                        │ B 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 2000 → 1                   │         │
                ✗ foreign-renew: A renewed B's lock

          ✗ Breaks: A's PEXPIRE gave a new TTL to a lock that B held.
      - name: foreign-renew, by slow + evict
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-send.evict2.B-try.B-send.B-send.B-send.A-send
      - name: foreign-renew, by slow + held-reply
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send.B-send.B-send.A-heal.A-send
      - name: foreign-renew, by slow + stall
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-send.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
          0.01s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#2 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
                checks that it may go on: yes  │         │
                !! its work is slow            │         │
          0.68s GET                            │ A 1.33s │
                  @simple-redis-mutex:lock-loc │         │
                  k → 0.#2                     │         │
                !! stalls                      │         │
          2.02s                                │ expired │
           2.9s                                │ free    │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ B 2s    │ SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
          2.95s                                │ B 1.95s │ reads stock: 10 (token 2)
                ✗ overlap: A and B are both in their work
                resumes                        │         │
                PEXPIRE                        │ B 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 2000 → 1                   │         │
                ✗ foreign-renew: A renewed B's lock

          ✗ Breaks: A's PEXPIRE gave a new TTL to a lock that B held.
  - id: loss-not-reported
    command: EVAL {get,del,publish} 0.9980479962190283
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
                  k 0.#2 PX 2000 NX → OK       │         │
          0.01s INCR                           │ A 2s    │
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
                                               │         │   k 0.#1 PX 2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
          0.16s                                │ B 1.95s │ reads stock: 10 (token 2)
                ✗ overlap: A and B are both in their work
                write refused: token 1 is old  │         │
                EVAL {get,del,publish} 0.#2    │ B 1.95s │
                  → nil                        │         │
                ✗ never-told: A never learns that it lost the lock

          ✗ Breaks: A lost the lock during its work, but the work was not cancelled and
            the call gave no error.
      - name: never-told, by evict
        schedule: v1.A-try.A-send.A-send.A-send.A-step.evict2.B-try.B-send.B-send.B-send.A-step.A-send
      - name: never-told, by held-reply
        schedule: v1.A-try.A-send.A-held-reply.181s.A-heal.A-send.B-try.B-send.B-send.B-send.A-step.A-step.A-send
      - name: never-told, by failover
        schedule: v1.A-try.A-send.A-send.A-send.A-step.failover.B-try.B-send.B-send.B-send.B-send.A-send.A-step.A-send
      - name: never-told, by partition
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-partition.181s.B-try.B-send.B-send.B-send.A-heal.A-step.A-send
      - name: never-told, by stall
        schedule: v1.A-try.A-send.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-send.A-send.A-step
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
                  k 0.#5 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
                sells one, writes stock: 9     │         │
          0.01s !! Redis fails over to a replica that lacks the last write
                gets an error: Error, Socket   │         │
                  closed unexpectedly          │         │
          0.11s                                │ A 1.89s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.12s                                │ A 1.88s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#4 PX 2000 NX → nil
                                               │         │ B: is refused: the lock is
                                               │         │   busy
                SUBSCRIBE                      │ A 1.88s │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.74s                                │ A 1.26s │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → nil
          1.95s                                │ A 0.06s │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → nil
          2.01s                                │ expired │
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 1
                                               │         │ C: read refused: token 1 is
                                               │         │   old
                                               │ free    │ C: EVAL {get,del,publish} 0.#2
                                               │         │   → nil
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#2\"   │         │
                  }"                           │         │
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#2\"
                                               │         │   }"
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#2\"
                                               │         │   }"
                ✗ locked-out: the shop refuses the rightful holder

          ✗ Breaks: C was healthy and had the lock, but the shop refused its token, which
            is equal to an earlier one.
  - id: late-release-by-clock-jump
    findings:
      - name: late-release, by clock-jump (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.clock-jump.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-send.B-step.B-step.B-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.01s SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#3 PX 2000 NX → OK       │         │
                INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
          0.02s                                │ A 1.99s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.03s                                │ A 1.97s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → nil
          0.33s sells one, writes stock: 9     │ A 1.67s │
          0.34s EVAL {get,del,publish} 0.#3    │ free    │
                  → nil                        │         │
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#3\"   │         │
                  }"                           │         │
          0.35s                                │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#3\"
                                               │         │   }"
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#4 PX 2000 NX → OK
                !! the clock of Redis leaps ahead by more than the TTL
          0.46s                                │ free    │ C: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
                                               │         │ C: reads stock: 9 (token 2)
                                               │         │ C: sells one, writes stock: 8
                                               │ free    │ C: EVAL {get,del,publish} 0.#2
                                               │         │   → nil
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#2\"
                                               │         │   }"
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#2\"   │         │
                  }"                           │         │
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#2\"
                                               │         │   }"
          0.47s                                │ free    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 3
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.07352867949613806 PX
                                               │         │   2000 NX → OK
                                               │ B 2s    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 4
                                               │         │ B: reads stock: 8 (token 3)
                                               │         │ B: sells one, writes stock: 7
                                               │ B 2s    │ B: EVAL {get,del,publish} 0.#4
                                               │         │   → nil
          1.28s ✗ late-release: nobody is working, yet the lock is taken

          ✗ Breaks: Every call has ended, but B's key keeps others out for 1.18s.
  - id: late-release-by-evict
    findings:
      - name: late-release, by evict (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.evict2.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-send.B-step.B-step.B-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SUBSCRIBE                      │ free    │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.#4 PX 2000 NX → OK       │         │
          0.01s INCR                           │ A 2s    │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 1                   │         │
                reads stock: 10 (token 1)      │         │
          0.02s                                │ A 1.99s │ B: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
          0.03s                                │ A 1.98s │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → nil
          0.33s sells one, writes stock: 9     │ A 1.68s │
                EVAL {get,del,publish} 0.#4    │ free    │
                  → nil                        │         │
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#4\"
                                               │         │   }"
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#4\"   │         │
                  }"                           │         │
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#5 PX 2000 NX → OK
                !! Redis evicts @simple-redis-mutex:lock-lock
          0.44s                                │ free    │ C: SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 2
                                               │         │ C: reads stock: 9 (token 2)
                                               │         │ C: sells one, writes stock: 8
                                               │ free    │ C: EVAL {get,del,publish} 0.#3
                                               │         │   → nil
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#3\"
                                               │         │   }"
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#3\"   │         │
                  }"                           │         │
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#3\"
                                               │         │   }"
                                               │ free    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 3
                                               │ B 2s    │ B: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                                               │         │ B: reads stock: 8 (token 3)
                                               │         │ B: sells one, writes stock: 7
                                               │ B 2s    │ B: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 4
                                               │ B 1.99s │ B: EVAL {get,del,publish} 0.#5
                                               │         │   → nil
          1.25s ✗ late-release: nobody is working, yet the lock is taken

          ✗ Breaks: Every call has ended, but B's key keeps others out for 1.19s.
