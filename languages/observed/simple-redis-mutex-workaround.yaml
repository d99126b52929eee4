# Written by: go run ./languages write simple-redis-mutex-workaround
version: 3.0.0
runs: 447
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
                SET                            │ A 2s    │
                  @simple-redis-mutex:lock-loc │         │
                  k 0.06729757387788338 PX     │         │
                  2000 NX → OK                 │         │
                !! the clock of Redis leaps ahead by more than the TTL
          0.11s                                │ free    │ SUBSCRIBE
                                               │         │   @simple-redis-mutex:locks-re
                                               │         │   leases → OK
                                               │ B 2s    │ SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                                               │ B 2s    │ INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 1
                                               │         │ reads stock: 10 (token 1)
          0.12s INCR                           │ B 1.99s │
                  @simple-redis-mutex:fencing- │         │
                  tokens → 2                   │         │
          0.17s reads stock: 10 (token 2)      │ B 1.94s │
                ✗ overlap: B and A are both in their work
                sells one, writes stock: 9     │         │
                EVAL {get,del,publish}         │ B 1.93s │
                  0.06729757387788338 → nil    │         │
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
  - id: loss-not-reported
    command: EVAL {get,del,publish} 0.12556061367108828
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
                  k 0.#4 PX 2000 NX → OK       │         │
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
                                               │         │   k 0.#5 PX 2000 NX → nil
                                               │         │ B: is refused: the lock is
                                               │         │   busy
                SUBSCRIBE                      │ A 1.88s │
                  @simple-redis-mutex:locks-re │         │
                  leases → OK                  │         │
          0.74s                                │ A 1.27s │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#2 PX 2000 NX → nil
          1.94s                                │ A 0.06s │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#3 PX 2000 NX → nil
          2.01s                                │ expired │
                                               │ C 2s    │ C: SET
                                               │         │   @simple-redis-mutex:lock-loc
                                               │         │   k 0.#1 PX 2000 NX → OK
                                               │ C 2s    │ C: INCR
                                               │         │   @simple-redis-mutex:fencing-
                                               │         │   tokens → 1
                                               │         │ C: read refused: token 1 is
                                               │         │   old
                                               │ free    │ C: EVAL {get,del,publish} 0.#1
                                               │         │   → nil
                                               │         │ B: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#1\"
                                               │         │   }"
                                               │         │ C: receives message "{
                                               │         │   \"key\":
                                               │         │   \"@simple-redis-mutex:lock-l
                                               │         │   ock\", \"value\": \"0.#1\"
                                               │         │   }"
                receives message "{ \"key\":   │         │
                  \"@simple-redis-mutex:lock-l │         │
                  ock\", \"value\": \"0.#1\"   │         │
                  }"                           │         │
                ✗ locked-out: the shop refuses the rightful holder

          ✗ Breaks: C was healthy and had the lock, but the shop refused its token, which
            is equal to an earlier one.
      - name: locked-out, by failover (waiting)
        schedule: v1.A-try.A-send.A-send.A-send.B-wait.failover.A-step.A-step.A-send.A-send.end
