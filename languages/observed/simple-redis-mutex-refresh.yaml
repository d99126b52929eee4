# Written by: go run ./languages write simple-redis-mutex-refresh
version: 3.0.0
runs: 421
stage: 7
limits:
  - unfair, by no fault (waiting)
  - overlap, by clock-jump
  - overlap, by evict
  - overlap, by failover
findings:
  - name: locked-out, by clock-jump
    schedule: v1.A-try.A-send.A-send.clock-jump.B-try.B-send.B-send.B-send.A-send.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.04s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.06s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
      0.07s !! the clock of Redis leaps ahead by more than the TTL
       0.2s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.22s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
      0.23s                                │ B 1.99s │ reads stock: 10 (token 1)
            INCR                           │ B 1.98s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
       0.3s reads stock: 10 (token 2)      │ B 1.92s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#2    │ B 1.91s │
              → nil                        │         │
                                           │         │ write refused: token 1 is old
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
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
      0.05s INCR                           │ A 1.98s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.17s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      0.18s                                │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.23s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
      0.24s EVAL {get,del,publish} 0.#2    │ B 1.93s │
              → nil                        │         │
      0.25s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: late-release, by clock-jump (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.clock-jump.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-step.B-step.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 4s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#4 PX 4000 NX → OK       │         │
            INCR                           │ A 4s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.02s                                │ A 3.99s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.04s                                │ A 3.98s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 4000 NX → nil
      0.64s sells one, writes stock: 9     │ A 3.38s │
            EVAL {get,del,publish} 0.#4    │ free    │
              → nil                        │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#4\"
                                           │         │   }"
      0.65s receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#4\"   │         │
              }"                           │         │
                                           │ B 4s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 4000 NX → OK
            !! the clock of Redis leaps ahead by more than the TTL
      0.87s                                │ free    │ C: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ C 3.99s │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 4000 NX → OK
                                           │ C 3.99s │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.88s                                │         │ C: reads stock: 9 (token 2)
                                           │         │ C: sells one, writes stock: 8
      0.89s                                │ free    │ C: EVAL {get,del,publish} 0.#3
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
       0.9s                                │ B 4s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#5 PX 4000 NX → OK
                                           │         │ B: reads stock: 8 (token 3)
                                           │         │ B: sells one, writes stock: 7
                                           │ B 3.99s │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 4
                                           │ B 3.99s │ B: EVAL {get,del,publish} 0.#2
                                           │         │   → nil
      2.14s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but B's key keeps others out for 2.76s.
  - name: exit, by error-reply (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-error-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │ A 1.99s │
      0.05s                                │ A 1.97s │ SUBSCRIBE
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
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            !! Redis evicts @simple-redis-mutex:lock-lock
      0.15s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      0.17s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │ B 1.98s │ reads stock: 10 (token 1)
      0.18s INCR                           │ B 1.97s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
      0.23s reads stock: 10 (token 2)      │ B 1.92s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
      0.24s EVAL {get,del,publish} 0.#1    │ B 1.91s │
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
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │ A 1.99s │
            checks its context: all well   │         │
            !! Redis evicts @simple-redis-mutex:lock-lock
      0.17s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.19s                                │ B 1.98s │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      0.21s                                │ B 1.96s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.26s                                │ B 1.91s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
      0.28s EVAL {get,del,publish} 0.#1    │ B 1.89s │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: late-release, by evict (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.evict2.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-send.B-send.B-send.B-step.B-step.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.02311700394248728 PX     │         │
              2000 NX → OK                 │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.04s                                │ A 1.97s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.05s                                │ A 1.96s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 2000 NX → nil
      0.36s sells one, writes stock: 9     │ A 1.66s │
            EVAL {get,del,publish}         │ free    │
              0.02311700394248728 → nil    │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\":
                                           │         │   \"0.02311700394248728\" }"
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\":            │         │
              \"0.02311700394248728\" }"   │         │
      0.37s                                │ B 2s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
            !! Redis evicts @simple-redis-mutex:lock-lock
      0.49s                                │ free    │ C: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
       0.5s                                │ C 2s    │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 2000 NX → OK
                                           │ C 1.99s │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
                                           │         │ C: reads stock: 9 (token 2)
                                           │         │ C: sells one, writes stock: 8
      0.52s                                │ free    │ C: EVAL {get,del,publish} 0.#3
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
      0.53s                                │ free    │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 3
                                           │ B 2s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
                                           │ B 1.99s │ B: reads stock: 8 (token 3)
                                           │         │ B: sells one, writes stock: 7
      0.54s                                │ B 1.99s │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 4
                                           │ B 1.98s │ B: EVAL {get,del,publish} 0.#1
                                           │         │   → nil
      2.46s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but B's key keeps others out for 0.06s.
  - name: never-told, by failover
    schedule: v1.A-try.A-send.A-send.A-send.A-step.failover.B-try.B-send.B-send.B-send.B-send.A-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.05s SET                            │ A 1.99s │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.06s reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
      0.07s !! Redis fails over to a replica that never saw these keys
      0.19s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.046275923083353154 PX
                                           │         │   2000 NX → OK
      0.21s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
      0.26s                                │ B 1.94s │ read refused: token 1 is old
            ✗ overlap: A and B are both in their work
                                           │ free    │ EVAL {get,del,publish}
                                           │         │   0.046275923083353154 → nil
                                           │         │ receives message "{ \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\":
                                           │         │   \"0.046275923083353154\" }"
            SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.47s sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#1    │ free    │
              → nil                        │         │
      0.48s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: exit, by failover (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.failover
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.03s reads stock: 10 (token 1)      │ A 1.99s │
      0.05s !! Redis fails over to a replica that never saw these keys

      ! Error: B's process exited early (exit status 1).
  - name: locked-out, by held-reply
    schedule: v1.A-try.A-send.A-held-reply.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            !! the reply is held up        │         │
      2.02s                                │ expired │
      2.25s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.27s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ reads stock: 10 (token 1)
            the hold-up ends               │         │
            receives OK                    │         │
      2.28s INCR                           │ B 1.97s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
      2.33s reads stock: 10 (token 2)      │ B 1.92s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del,publish} 0.#1    │ B 1.92s │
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
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            !! the reply is held up        │         │
      2.04s                                │ expired │
      2.24s the hold-up ends               │         │
            receives OK                    │         │
      2.25s INCR                           │ free    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      2.27s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.28s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      2.29s                                │ B 1.98s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.34s                                │ B 1.93s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            write refused: token 1 is old  │         │
      2.36s EVAL {get,del,publish} 0.#2    │ B 1.92s │
              → nil                        │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by held-reply
    schedule: v1.A-try.A-send.A-held-reply.181s.A-heal.A-send.B-try.B-send.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            !! the reply is held up        │         │
      2.04s                                │ expired │
      2.24s the hold-up ends               │         │
            receives OK                    │         │
      2.25s INCR                           │ free    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      2.27s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.28s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      2.29s                                │ B 1.98s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.34s                                │ B 1.93s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: late-release, by held-reply (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-held-reply.181s.C-try.C-send.C-send.C-send.C-step.C-step.C-send.B-heal.B-send.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 4s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#7 PX 4000 NX → OK       │         │
            INCR                           │ A 3.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.03s reads stock: 10 (token 1)      │         │
      0.05s                                │ A 3.97s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.06s                                │ A 3.96s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 4000 NX → nil
      0.66s sells one, writes stock: 9     │ A 3.36s │
      0.68s EVAL {get,del,publish} 0.#7    │ free    │
              → nil                        │         │
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#7\"
                                           │         │   }"
                                           │ B 4s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.0297988916359766 PX 4000
                                           │         │   NX → OK
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#7\"   │         │
              }"                           │         │
      0.69s                                │ B 3.99s │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
                                           │         │ B: !! the reply is held up
      1.37s                                │ B 3.31s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#6 PX 4000 NX → nil
       2.7s                                │ B 1.98s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 4000 NX → nil
      4.04s                                │ B 0.64s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#5 PX 4000 NX → nil
      4.69s                                │ expired │
      5.12s                                │ free    │ C: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ C 4s    │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 4000 NX → OK
                                           │ C 4s    │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 3
      5.13s                                │         │ C: reads stock: 9 (token 3)
                                           │         │ C: sells one, writes stock: 8
                                           │ free    │ C: EVAL {get,del,publish} 0.#4
                                           │         │   → nil
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#4\"   │         │
              }"                           │         │
                                           │         │ C: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#4\"
                                           │         │   }"
                                           │         │ B: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#4\"
                                           │         │   }"
                                           │         │ B: the hold-up ends
                                           │ B 4s    │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 4000 NX → OK
                                           │         │ B: receives 2
                                           │         │ B: receives nil
      5.14s                                │         │ B: receives nil
                                           │         │ B: receives nil
                                           │         │ B: read refused: token 2 is
                                           │         │   old
                                           │ B 4s    │ B: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 4
                                           │ B 3.99s │ B: EVAL {get,del,publish}
                                           │         │   0.0297988916359766 → nil
      6.37s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but B's key keeps others out for 2.77s.
  - name: locked-out, by lag
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-step.lag.B-try.B-send.B-send.A-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.04s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            sells one, writes stock: 9     │         │
      0.05s !! Redis fails over to a replica that lacks the last write
                                           │ A 1.99s │
      0.06s gets an error: Error, Socket   │ A 1.98s │
              closed unexpectedly          │         │
      0.16s                                │ A 1.88s │ B: SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.17s                                │ A 1.86s │ B: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → nil
                                           │         │ B: gets ErrBusy
            SUBSCRIBE                      │ A 1.86s │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.82s                                │ A 1.22s │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#5 PX 2000 NX → nil
      2.02s                                │ A 0.01s │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#3 PX 2000 NX → nil
      2.04s                                │ expired │
      2.05s                                │ C 2s    │ C: SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#4 PX 2000 NX → OK
                                           │ C 2s    │ C: INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
      2.06s                                │ C 1.99s │ C: read refused: token 1 is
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
      2.07s                                │         │ C: receives message "{
                                           │         │   \"key\":
                                           │         │   \"@simple-redis-mutex:lock-l
                                           │         │   ock\", \"value\": \"0.#4\"
                                           │         │   }"
            ✗ locked-out: the shop refuses the rightful holder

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
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.05s !! Redis fails over to a replica that lacks the last write
                                           │ A 1.97s │

      ! Error: B's process exited early (exit status 1).
  - name: late-release, by lost-reply
    schedule: v1.A-try.A-send.A-lost-reply.B-try.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.8491058928563742 PX 2000 │         │
              NX → OK                      │         │
            !! the reply is lost           │         │
      0.03s gets an error: Error, Socket   │ A 1.99s │
              closed unexpectedly          │         │
      0.05s                                │ A 1.97s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.06s                                │ A 1.96s │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.7054125692830682 PX 2000
                                           │         │   NX → nil
                                           │         │ gets ErrBusy
      0.48s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.54s.
  - name: exit, by lost-reply (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.B-lost-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.08327153264769294 PX     │         │
              2000 NX → OK                 │         │
      0.02s INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.04s                                │ A 1.98s │ SUBSCRIBE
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
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.68s GET                            │ A 1.33s │
              @simple-redis-mutex:lock-loc │         │
              k → dropped ×2               │         │
      2.01s                                │ expired │
            GET                            │ free    │
              @simple-redis-mutex:lock-loc │         │
              k → dropped                  │         │
      2.24s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.25s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
                                           │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.31s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.51s write refused: token 1 is old  │ B 1.74s │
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
              k 0.#2 PX 2000 NX → OK       │         │
      0.03s INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
       0.7s GET                            │ A 1.32s │
              @simple-redis-mutex:lock-loc │         │
              k → dropped ×2               │         │
      2.03s                                │ expired │
      2.04s GET                            │ free    │
              @simple-redis-mutex:lock-loc │         │
              k → dropped                  │         │
      2.26s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      2.27s                                │ B 2s    │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.32s                                │ B 1.95s │ reads stock: 10 (token 2)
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
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#3 PX 2000 NX → OK       │         │
      0.02s INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │ A 1.99s │
                                           │         │ !! is cut off from Redis
            sells one, writes stock: 9     │         │
      0.03s                                │ A 1.98s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → dropped
            EVAL {get,del,publish} 0.#3    │ free    │
              → nil                        │         │
            receives message "{ \"key\":   │         │
              \"@simple-redis-mutex:lock-l │         │
              ock\", \"value\": \"0.#3\"   │         │
              }"                           │         │
      0.69s                                │ free    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → dropped
      1.36s                                │ free    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.021274628156574327 PX
                                           │         │   2000 NX → dropped
      2.03s                                │ free    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → dropped

      ! Error: B's process exited early (exit status 1).
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-send.restart.B-try.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.9940634653721541 PX 2000 │         │
              NX → OK                      │         │
      0.04s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.99s │
      0.05s gets an error: Error, Socket   │ A 1.97s │
              closed unexpectedly          │         │
            SUBSCRIBE                      │ A 1.97s │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.15s                                │ A 1.88s │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.16s                                │ A 1.87s │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.5221195169040873 PX 2000
                                           │         │   NX → nil
                                           │ A 1.86s │ gets ErrBusy
      0.58s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.44s.
  - name: exit, by restart (waiting)
    schedule: v1.A-try.A-send.A-send.A-send.B-wait.restart
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
      0.02s INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
      0.03s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.99s │
      0.05s SUBSCRIBE                      │ A 1.97s │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │

      ! Error: B's process exited early (exit status 1).
  - name: locked-out, by stall
    schedule: v1.A-try.A-send.A-send.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            !! stalls                      │         │
      2.03s                                │ expired │
      2.25s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.26s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
      2.27s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 1
                                           │         │ reads stock: 10 (token 1)
            resumes                        │         │
      2.28s INCR                           │ B 1.98s │
              @simple-redis-mutex:fencing- │         │
              tokens → 2                   │         │
      2.33s reads stock: 10 (token 2)      │ B 1.93s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
      2.34s EVAL {get,del,publish} 0.#2    │ B 1.92s │
              → nil                        │         │
                                           │         │ write refused: token 1 is old
            ✗ locked-out: the shop refuses the rightful holder

      ✗ Breaks: B was healthy and had the lock, but the shop refused its token: a
        client that had lost the lock got a higher one.
  - name: never-told, by stall
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send.A-send.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.02s                                │ expired │
      2.26s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.28s                                │ B 1.98s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.35s                                │ B 1.91s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            resumes                        │         │
            GET                            │ B 1.91s │
              @simple-redis-mutex:lock-loc │         │
              k → 0.#2 ×3                  │         │
      2.57s write refused: token 1 is old  │ B 1.69s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.02s                                │ expired │
      2.26s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.28s                                │ B 1.98s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      2.35s                                │ B 1.91s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: foreign-renew, by slow + clock-jump
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-send.clock-jump.B-try.B-send.B-send.B-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.03s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
       0.7s GET                            │ A 1.32s │
              @simple-redis-mutex:lock-loc │         │
              k → 0.#1                     │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.83s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      0.84s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.89s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
       0.9s PEXPIRE                        │ B 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 2000 → 1                   │         │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's PEXPIRE gave a new TTL to a lock that B held.
  - name: foreign-renew, by slow + evict
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-send.evict2.B-try.B-send.B-send.B-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
      0.02s SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#2 PX 2000 NX → OK       │         │
            INCR                           │ A 1.99s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
      0.03s reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.69s GET                            │ A 1.32s │
              @simple-redis-mutex:lock-loc │         │
              k → 0.#2                     │         │
            !! Redis evicts @simple-redis-mutex:lock-lock
      0.81s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      0.82s                                │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
                                           │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      0.87s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
      0.88s PEXPIRE                        │ B 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 2000 → 1                   │         │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's PEXPIRE gave a new TTL to a lock that B held.
  - name: foreign-renew, by slow + held-reply
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send.B-send.B-send.A-heal.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.#1 PX 2000 NX → OK       │         │
      0.05s INCR                           │ A 1.97s │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
       0.7s GET                            │ A 1.32s │
              @simple-redis-mutex:lock-loc │         │
              k → 0.#1                     │         │
            !! the reply is held up        │         │
      1.36s GET                            │ A 0.66s │
              @simple-redis-mutex:lock-loc │         │
              k → 0.#1                     │         │
      2.03s                                │ expired │
            GET                            │ free    │
              @simple-redis-mutex:lock-loc │         │
              k → nil ×2                   │         │
      2.94s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
                                           │ B 2s    │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#2 PX 2000 NX → OK
      2.95s                                │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
         3s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            the hold-up ends               │         │
            receives 0.#1                  │         │
            receives 0.#1                  │         │
            receives nil                   │         │
            receives nil                   │         │
      3.01s PEXPIRE                        │ B 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 2000 → 1                   │         │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's PEXPIRE gave a new TTL to a lock that B held.
  - name: foreign-renew, by slow + stall
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.next.A-send.A-stall.181s.B-try.B-send.B-send.B-send.A-heal.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.03s SUBSCRIBE                      │ free    │
              @simple-redis-mutex:locks-re │         │
              leases → OK                  │         │
            SET                            │ A 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 0.06718939836534332 PX     │         │
              2000 NX → OK                 │         │
            INCR                           │ A 2s    │
              @simple-redis-mutex:fencing- │         │
              tokens → 1                   │         │
            reads stock: 10 (token 1)      │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.71s GET                            │ A 1.32s │
              @simple-redis-mutex:lock-loc │         │
              k → 0.06718939836534332      │         │
            !! stalls                      │         │
      2.04s                                │ expired │
      2.94s                                │ free    │ SUBSCRIBE
                                           │         │   @simple-redis-mutex:locks-re
                                           │         │   leases → OK
      2.95s                                │ B 1.99s │ SET
                                           │         │   @simple-redis-mutex:lock-loc
                                           │         │   k 0.#1 PX 2000 NX → OK
                                           │ B 1.99s │ INCR
                                           │         │   @simple-redis-mutex:fencing-
                                           │         │   tokens → 2
      3.01s                                │ B 1.94s │ reads stock: 10 (token 2)
            ✗ overlap: A and B are both in their work
            resumes                        │         │
            PEXPIRE                        │ B 2s    │
              @simple-redis-mutex:lock-loc │         │
              k 2000 → 1                   │         │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's PEXPIRE gave a new TTL to a lock that B held.
