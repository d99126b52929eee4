# Written by: go run ./languages write simple-redis-mutex
version: 3.0.0
runs: 384
stage: 7
limits:
  - unfair, by no fault (waiting)
  - overlap, by clock-jump
  - overlap, by evict
  - overlap, by failover
doubts:
  - 'v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.evict2.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-step.B-step.B-send.B-send.B-send.end: late-release was seen once, but not in two more runs'
findings:
  - name: locked-out, by clock-jump
    schedule: v1.A-try.A-send.A-send.clock-jump.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.13s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ reads stock: 10 (token 1)
      0.15s INCR                           │ B 1.98s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
       0.2s reads stock: 10 (token 2)      │ B 1.93s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#1    │ B 1.93s │
              → nil                        │         │
      0.21s                                │ B 1.92s │ write refused: token 1 is old
            ✗ locked-out: the shop refuses the rightful holder

      ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
        client that had lost the lock got a higher one.
  - name: never-told, by clock-jump
    schedule: v1.A-try.A-send.A-send.A-send.A-step.clock-jump.B-try.B-send.B-send.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.03s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.04s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.06s reads stock: 10 (token 1)      │ A 1.98s │
            checks its context: all well   │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.19s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.21s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      0.22s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.27s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
            EVAL {get,del,publish} 0.#2    │ B 1.93s │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: late-release, by clock-jump (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.clock-jump.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-step.B-step.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.006614939020173294 PX    │         │
              2000 NX → OK                 │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.03s                                │ A 1.99s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.05s                                │ A 1.98s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → nil
      0.35s sells one, writes stock: 9     │ A 1.68s │
            EVAL {get,del,publish}         │ free    │
              0.006614939020173294 → nil   │         │
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\":            │         │
              \"0.006614939020173294\" }"  │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\":
                                           │         │   \"0.006614939020173294\" }"
                                           │ B 2s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 2000 NX → OK
            !! the clock of Redis leaps ahead by more than the TTL
      0.47s                                │ free    │ C: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.48s                                │ C 2s    │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      0.49s                                │ C 1.99s │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
                                           │         │ C: reads stock: 9 (token 2)
                                           │         │ C: sells one, writes stock: 8
                                           │ free    │ C: EVAL {get,del,publish} 0.#1
                                           │         │   → nil
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#1\"   │         │
              }"                           │         │
                                           │         │ C: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#1\"
                                           │         │   }"
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#1\"
                                           │         │   }"
                                           │ free    │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 3
                                           │ B 2s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 2000 NX → OK
                                           │         │ B: reads stock: 8 (token 3)
                                           │         │ B: sells one, writes stock: 7
       0.5s                                │ B 2s    │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 4
                                           │ B 1.99s │ B: EVAL {get,del,publish} 0.#4
                                           │         │   → nil
      2.43s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but B's key keeps others out for 0.06s.
  - name: exit, by error-reply (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-error-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.01s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.0016912523192105233 PX   │         │
              2000 NX → OK                 │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.03s                                │ A 1.98s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases
                                           │         │   → BUSY Redis is busy running
                                           │         │   a script.
                                           │         │ !! Redis did not run that
                                           │         │   command

      ! Error: B's process exited early (exit status 1).
  - name: locked-out, by evict
    schedule: v1.A-try.A-send.A-send.evict.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
      0.04s !! Redis evicts @simple-redis-mutex:lock-lock
      0.15s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.16s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ reads stock: 10 (token 1)
      0.17s INCR                           │ B 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
      0.22s reads stock: 10 (token 2)      │ B 1.93s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#1    │ B 1.93s │
              → nil                        │         │
                                           │         │ write refused: token 1 is old
            ✗ locked-out: the shop refuses the rightful holder

      ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
        client that had lost the lock got a higher one.
  - name: never-told, by evict
    schedule: v1.A-try.A-send.A-send.A-send.A-step.evict2.B-try.B-send.B-send.B-send.A-step.A-send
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
            reads stock: 10 (token 1)      │ A 1.99s │
            checks its context: all well   │         │
      0.02s !! Redis evicts @simple-redis-mutex:lock-lock
      0.13s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.018761620259075684 PX
                                           │         │   2000 NX → OK
      0.14s                                │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.19s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
       0.2s EVAL {get,del,publish} 0.#1    │ B 1.93s │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by failover
    schedule: v1.A-try.A-send.A-send.A-send.A-step.failover.B-try.B-send.B-send.B-send.B-send.A-send.A-step.A-send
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
            checks its context: all well   │         │
      0.02s !! Redis fails over to a replica that never saw these keys
      0.13s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      0.14s                                │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
      0.19s                                │ B 1.95s │ read refused: token 1 is old
            ✗ overlap: A and B are both in their work
                                           │ free    │ EVAL {get,del,publish} 0.#2
                                           │         │   → nil
                                           │         │ receives message "{ \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#2\"
                                           │         │   }"
            SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.39s sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#1    │ free    │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: exit, by failover (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.failover
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
      0.03s INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │ A 1.99s │
      0.04s !! Redis fails over to a replica that never saw these keys

      ! Error: B's process exited early (exit status 1).
  - name: locked-out, by held-reply
    schedule: v1.A-try.A-send.A-held-reply.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            !! the reply is held up        │         │
      2.02s                                │ expired │
      2.24s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.25s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.08468623156461708 PX
                                           │         │   2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ reads stock: 10 (token 1)
            the hold-up ends               │ B 1.99s │
            receives OK                    │         │
      2.26s INCR                           │ B 1.98s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
      2.31s reads stock: 10 (token 2)      │ B 1.93s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
      2.32s EVAL {get,del,publish} 0.#1    │ B 1.92s │
              → nil                        │         │
                                           │         │ write refused: token 1 is old
            ✗ locked-out: the shop refuses the rightful holder

      ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
        client that had lost the lock got a higher one.
  - name: never-told, by held-reply
    schedule: v1.A-try.A-send.A-held-reply.181s.A-heal.A-send.B-try.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            !! the reply is held up        │         │
      2.02s                                │ expired │
      2.22s the hold-up ends               │         │
            receives OK                    │         │
      2.23s INCR                           │ free    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      2.24s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.25s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.26s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.31s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
      2.32s EVAL {get,del,publish} 0.#1    │ B 1.93s │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by held-reply
    schedule: v1.A-try.A-send.A-held-reply.181s.A-heal.A-send.B-try.B-send.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            !! the reply is held up        │         │
      2.02s                                │ expired │
      2.22s the hold-up ends               │         │
            receives OK                    │         │
      2.23s INCR                           │ free    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      2.24s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.25s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.26s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.31s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: late-release, by held-reply (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-held-reply.181s.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-heal.B-send.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 4s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.015226346021447457 PX    │         │
              4000 NX → OK                 │         │
            INCR                           │ A 3.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.05s                                │ A 3.98s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.06s                                │ A 3.97s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 4000 NX → nil
      0.66s sells one, writes stock: 9     │ A 3.37s │
            EVAL {get,del,publish}         │ free    │
              0.015226346021447457 → nil   │         │
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\":            │         │
              \"0.015226346021447457\" }"  │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\":
                                           │         │   \"0.015226346021447457\" }"
      0.67s                                │ B 4s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.08932397592056174 PX
                                           │         │   4000 NX → OK
                                           │ B 3.99s │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
                                           │         │ B: !! the reply is held up
      1.37s                                │ B 3.29s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 4000 NX → nil
      2.71s                                │ B 1.96s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 4000 NX → nil
      4.05s                                │ B 0.62s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#6 PX 4000 NX → nil
      4.67s                                │ expired │
      5.11s                                │ free    │ C: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ C 4s    │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#5 PX 4000 NX → OK
      5.12s                                │ C 3.99s │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 3
                                           │         │ C: reads stock: 9 (token 3)
                                           │         │ C: sells one, writes stock: 8
      5.13s                                │ free    │ C: EVAL {get,del,publish} 0.#5
                                           │         │   → nil
                                           │         │ C: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#5\"
                                           │         │   }"
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#5\"   │         │
              }"                           │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#5\"
                                           │         │   }"
                                           │         │ B: the hold-up ends
                                           │ B 4s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 4000 NX → OK
                                           │         │ B: receives 2
                                           │         │ B: receives nil
                                           │         │ B: receives nil
                                           │         │ B: receives nil
                                           │ B 4s    │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 4
                                           │         │ B: read refused: token 2 is
                                           │         │   old
      5.14s                                │ B 3.98s │ B: EVAL {get,del,publish}
                                           │         │   0.08932397592056174 → nil
      6.37s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but B's key keeps others out for 2.76s.
  - name: locked-out, by lag
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-step.lag.B-try.B-send.B-send.A-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
      0.03s INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            sells one, writes stock: 9     │         │
            !! Redis fails over to a replica that lacks the last write
      0.05s gets an error: Error, Socket   │ A 1.97s │
              closed unexpectedly          │         │
      0.15s                                │ A 1.87s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.16s                                │ A 1.86s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → nil
                                           │         │ B: gets ErrBusy
            SUBSCRIBE                      │ A 1.86s │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
       0.8s                                │ A 1.22s │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 2000 NX → nil
      2.02s                                │ expired │
                                           │ C 2s    │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 2000 NX → OK
                                           │ C 2s    │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ C: read refused: token 1 is
                                           │         │   old
      2.03s                                │ free    │ C: EVAL {get,del,publish} 0.#3
                                           │         │   → nil
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#3\"   │         │
              }"                           │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#3\"
                                           │         │   }"
                                           │         │ C: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#3\"
                                           │         │   }"
      2.04s ✗ locked-out: the shop refuses the rightful holder

      ✗ Breaks: C was healthy and had the lock, but the shop refused its token, which
        is equal to an earlier one.
  - name: exit, by lag (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.lag
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.048171858572737314 PX    │         │
              2000 NX → OK                 │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.04s !! Redis fails over to a replica that lacks the last write
                                           │ A 1.98s │

      ! Error: B's process exited early (exit status 1).
  - name: late-release, by lost-reply
    schedule: v1.A-try.A-send.A-lost-reply.B-try.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 1.99s │
              @simple-redis-mutex:lock-loc │         │
              k 0.17859280873971484 PX     │         │
              2000 NX → OK                 │         │
            !! the reply is lost           │         │
      0.03s gets an error: Error, Socket   │         │
              closed unexpectedly          │         │
      0.04s                                │ A 1.97s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.06s                                │ A 1.95s │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.0582922874073859 PX 2000
                                           │         │   NX → nil
                                           │         │ gets ErrBusy
      0.47s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.54s.
  - name: exit, by lost-reply (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-lost-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.03s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
      0.04s INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │ A 1.99s │
      0.06s                                │ A 1.98s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │         │ !! the reply is lost

      ! Error: B's process exited early (exit status 1).
  - name: never-told, by partition
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-partition.181s.B-try.B-send.B-send.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
      0.03s INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      2.02s                                │ expired │
      2.25s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.26s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.32s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.52s write refused: token 1 is old  │ B 1.74s │
            EVAL {get,del,publish} 0.#1    │ B 1.74s │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-partition.181s.B-try.B-send.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.03s reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      2.03s                                │ expired │
      2.24s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.25s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.26s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.31s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: exit, by partition (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-partition.A-step.A-step.A-send.181s
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 1.99s │
              @simple-redis-mutex:lock-loc │         │
              k 0.#3 PX 2000 NX → OK       │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.03s reads stock: 10 (token 1)      │ A 1.98s │
      0.08s                                │ A 1.94s │ !! is cut off from Redis
            sells one, writes stock: 9     │         │
                                           │ A 1.93s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → dropped
            EVAL {get,del,publish} 0.#3    │ free    │
              → nil                        │         │
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#3\"   │         │
              }"                           │         │
      0.71s                                │ free    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → dropped
      1.38s                                │ free    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 2000 NX → dropped
      2.05s                                │ free    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → dropped

      ! Error: B's process exited early (exit status 1).
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-send.restart.B-try.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.3886781997438906 PX 2000 │         │
              NX → OK                      │         │
            !! Redis restarts: it keeps its keys, and forgets its scripts
      0.03s gets an error: Error, Socket   │ A 1.99s │
              closed unexpectedly          │         │
            SUBSCRIBE                      │ A 1.99s │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.13s                                │ A 1.89s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.14s                                │ A 1.88s │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.6720667627912151 PX 2000
                                           │         │   NX → nil
                                           │ A 1.87s │ gets ErrBusy
      0.56s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.45s.
  - name: exit, by restart (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.restart
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.03s reads stock: 10 (token 1)      │ A 1.99s │
      0.04s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.98s │
      0.07s SUBSCRIBE                      │ A 1.95s │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │

      ! Error: B's process exited early (exit status 1).
  - name: never-told, by slow
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.181s.B-try.B-send.B-send.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
      0.03s INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      2.03s                                │ expired │
      2.26s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.31s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
      2.33s EVAL {get,del,publish} 0.#2    │ B 1.92s │
              → nil                        │         │
      2.34s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by slow
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.181s.B-try.B-send.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
      0.03s INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      2.03s                                │ expired │
      2.26s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.31s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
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
              k 0.#2 PX 2000 NX → OK       │         │
      0.02s !! stalls                      │ A 1.99s │
      2.01s                                │ expired │
      2.25s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      2.26s                                │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ reads stock: 10 (token 1)
            resumes                        │         │
      2.27s INCR                           │ B 1.98s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
      2.33s reads stock: 10 (token 2)      │ B 1.93s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#2    │ B 1.92s │
              → nil                        │         │
                                           │         │ write refused: token 1 is old
            ✗ locked-out: the shop refuses the rightful holder

      ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
        client that had lost the lock got a higher one.
  - name: never-told, by stall
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.02s                                │ expired │
      2.24s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
       2.3s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            resumes                        │         │
       2.5s write refused: token 1 is old  │ B 1.74s │
            EVAL {get,del,publish} 0.#2    │ B 1.74s │
              → nil                        │         │
      2.51s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
      0.04s INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.04s                                │ expired │
      2.27s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      2.28s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.33s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
