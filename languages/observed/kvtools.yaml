# Written by: go run ./languages write kvtools
version: 1.2.1
runs: 391
stage: 5
limits:
  - unfair, by no fault (waiting)
  - lost-update, by clock-jump (waiting)
  - overlap, by clock-jump (waiting)
  - lost-update, by evict (waiting)
  - overlap, by evict (waiting)
  - lost-update, by failover (waiting)
  - overlap, by failover (waiting)
  - lost-update, by held-reply (waiting)
  - overlap, by held-reply (waiting)
  - lost-update, by lag (waiting)
  - overlap, by lag (waiting)
  - overlap, by partition (waiting)
  - overlap, by stall (waiting)
findings:
  - name: false-failure, by no fault (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SET lock  EX 2 NX → OK         │ A 1.99s │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
      0.04s EVAL This cad                  │ A 1.97s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            ✗ false-failure: A's call fails for no reason

      ✗ Breaks: A got the lock, and no fault or rival harmed it, yet its call failed.
  - name: late-release, by no fault (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock  EX 2 NX → OK         │ A 1.99s │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
      0.02s EVAL This cad                  │ A 1.99s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            ✗ false-failure: A's call fails for no reason
      1.04s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 0.97s.
  - name: hang, by clock-jump (second-call)
    schedule: v1.A-wait.A-send.B-wait.clock-jump.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.12s                                │ B 1.99s │ SET lock  EX 2 NX → OK
      0.17s                                │ B 1.94s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 1.93s │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      0.37s                                │ B 1.73s │ calls Do a second time
      0.38s                                │ B 1.72s │ SET lock  EX 2 NX → nil ×2
      0.39s                                │ B 1.72s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
                                           │ B 1.72s │ GET lock
      1.06s sells one, writes stock: 9     │ B 1.04s │
            EVAL This cas                  │ B 1.04s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.12s                                │ expired │
                                           │         │ receives [pmessage
                                           │         │   __keyspace*:lock
                                           │         │   __keyspace@0__:lock expired]

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: foreign-renew, by error-reply (waiting)
    schedule: v1.A-wait.A-send.B-wait.B-send.B-error-reply.B-send.B-send.B-send.B-send.B-send.A-step.A-step.A-send.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
      0.02s                                │ A 1.98s │ SET lock  EX 2 NX → nil
      0.03s                                │ A 1.97s │ GET lock
                                           │         │   → BUSY Redis is busy running
                                           │         │   a script.
                                           │         │ !! Redis did not run that
                                           │         │   command
      0.05s                                │ A 1.95s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.06s                                │ A 1.94s │ SET lock  EX 2 NX → nil ×4
      0.11s sells one, writes stock: 9     │ A 1.89s │
            EVAL This cad                  │ A 1.89s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            ✗ false-failure: A's call fails for no reason
      0.31s                                │ A 1.69s │ SET lock  EX 2 NX → nil ×120
      2.01s                                │ A 2s    │ SET lock  EX 2 NX → OK
            ✗ foreign-renew: B renewed A's lock

      ✗ Breaks: B's SET gave a new TTL to a lock that A held.
  - name: hang, by evict (second-call)
    schedule: v1.A-wait.A-send.B-wait.evict.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
      0.02s !! Redis evicts lock
      0.12s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.17s                                │ B 1.95s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 1.95s │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      0.18s                                │ B 1.94s │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      0.38s                                │ B 1.74s │ calls Do a second time
      0.39s                                │ B 1.73s │ SET lock  EX 2 NX → nil ×2
      0.41s                                │ B 1.71s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
                                           │ B 1.71s │ GET lock
      1.08s sells one, writes stock: 9     │ B 1.04s │
            EVAL This cas                  │ B 1.04s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.13s                                │ expired │
      2.14s                                │         │ receives [pmessage
                                           │         │   __keyspace*:lock
                                           │         │   __keyspace@0__:lock expired]

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: foreign-renew, by failover (second-call)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send.A-again.A-send.failover.B-wait.B-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.B-step.B-step.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            EVAL This cad                  │ A 2s    │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            ✗ false-failure: A's call fails for no reason
      1.01s ✗ late-release: nobody is working, yet the lock is taken
            calls Do a second time         │ A 0.99s │
            SET lock  EX 2 NX → nil        │ A 0.99s │
      1.03s !! Redis fails over to a replica that never saw these keys
      1.13s                                │ B 2s    │ SET lock  EX 2 NX → OK
                                           │         │ reads stock: 9
      1.14s PSUBSCRIBE __keyspace*:lock    │ B 1.99s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
      1.16s GET lock                       │ B 1.97s │
      1.18s SET lock  EX 2 NX → nil ×6     │ B 1.96s │
      1.26s                                │ B 1.87s │ sells one, writes stock: 8
                                           │ B 1.87s │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      1.47s SET lock  EX 2 NX → nil ×128   │ B 1.66s │
      3.14s SET lock  EX 2 NX → OK         │ B 2s    │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's SET gave a new TTL to a lock that B held.
  - name: hang, by failover (second-call)
    schedule: v1.A-wait.A-send.B-wait.failover.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SET lock  EX 2 NX → OK         │ A 1.99s │
            reads stock: 10                │         │
            !! Redis fails over to a replica that never saw these keys
      0.12s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.18s                                │ B 1.95s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
      0.19s                                │ B 1.94s │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      0.39s                                │ B 1.74s │ calls Do a second time
                                           │ B 1.73s │ SET lock  EX 2 NX → nil ×2
      0.42s                                │ B 1.71s │ GET lock
                                           │ B 1.71s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      1.09s sells one, writes stock: 9     │ B 1.04s │
            EVAL This cas                  │ B 1.04s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.13s                                │ expired │
                                           │         │ receives [pmessage
                                           │         │   __keyspace*:lock
                                           │         │   __keyspace@0__:lock expired]

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by held-reply (second-call)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send.A-again.A-send.A-send.A-send.A-send.A-send.A-send.A-held-reply.181s.B-wait.B-send.A-heal.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            EVAL This cad                  │ A 1.99s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      1.03s calls Do a second time         │ A 0.97s │
      1.04s SET lock  EX 2 NX → nil ×2     │ A 0.97s │
      1.06s PSUBSCRIBE __keyspace*:lock    │ A 0.95s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
            GET lock                       │ A 0.94s │
      2.02s                                │ expired │
            receives [pmessage             │         │
              __keyspace*:lock             │         │
              __keyspace@0__:lock expired] │         │
            GET lock → nil                 │ free    │
      2.03s SET lock  EX 2 NX → OK         │ A 2s    │
      2.05s receives [pmessage             │ A 1.98s │
              __keyspace*:lock             │         │
              __keyspace@0__:lock set]     │         │
            receives [pmessage             │         │
              __keyspace*:lock             │         │
              __keyspace@0__:lock expire]  │         │
            reads stock: 9                 │         │
            GET lock                       │ A 1.98s │
            !! the reply is held up        │         │
       2.7s EVAL This cas                  │ A 1.33s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
      4.03s                                │ expired │
      4.04s receives [pmessage             │         │
              __keyspace*:lock             │         │
              __keyspace@0__:lock expired] │         │
      4.27s                                │ B 2s    │ SET lock  EX 2 NX → OK
            receives [pmessage             │         │
              __keyspace*:lock             │         │
              __keyspace@0__:lock set]     │         │
            receives [pmessage             │         │
              __keyspace*:lock             │         │
              __keyspace@0__:lock expire]  │         │
      4.32s                                │ B 1.95s │ reads stock: 9
            the hold-up ends               │         │
            stops, and sells nothing       │         │
            receives                       │         │
      4.94s                                │ B 1.33s │ EVAL This cas
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ is told: lock was lost
      6.28s                                │ expired │
      6.29s receives [pmessage             │         │
              __keyspace*:lock             │         │
              __keyspace@0__:lock expired] │         │

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: foreign-renew, by lag (second-call)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send.A-again.A-send.A-send.lag.B-wait.B-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.B-step.B-step.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            EVAL This cad                  │ A 2s    │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            ✗ false-failure: A's call fails for no reason
      1.03s ✗ late-release: nobody is working, yet the lock is taken
            calls Do a second time         │ A 0.97s │
            SET lock  EX 2 NX → nil        │ A 0.97s │
      1.04s PSUBSCRIBE __keyspace*:lock    │ A 0.97s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
            !! Redis fails over to a replica that lacks the last write
      1.14s                                │ B 2s    │ SET lock  EX 2 NX → OK
                                           │         │ reads stock: 9
      1.15s PSUBSCRIBE __keyspace*:lock    │ B 1.98s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
      1.17s GET lock                       │ B 1.97s │
      1.18s SET lock  EX 2 NX → nil ×5     │ B 1.96s │
      1.25s                                │ B 1.89s │ sells one, writes stock: 8
                                           │ B 1.89s │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      1.46s SET lock  EX 2 NX → nil ×111   │ B 1.68s │
      3.15s SET lock  EX 2 NX → OK         │ B 2s    │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's SET gave a new TTL to a lock that B held.
  - name: hang, by lag (second-call)
    schedule: v1.A-wait.A-send.B-wait.lag.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
      0.02s !! Redis fails over to a replica that lacks the last write
      0.12s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.18s                                │ B 1.94s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
      0.19s                                │ B 1.93s │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
      0.39s                                │ B 1.73s │ calls Do a second time
       0.4s                                │ B 1.72s │ SET lock  EX 2 NX → nil ×2
      0.41s                                │ B 1.71s │ GET lock
                                           │ B 1.71s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      1.08s sells one, writes stock: 9     │ B 1.04s │
            EVAL This cas                  │ B 1.04s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.13s                                │ expired │
                                           │         │ receives [pmessage
                                           │         │   __keyspace*:lock
                                           │         │   __keyspace@0__:lock expired]

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: foreign-renew, by lost-reply (waiting)
    schedule: v1.A-wait.A-send.B-wait.B-send.B-send.B-lost-reply.B-send.B-send.B-send.B-send.B-send.A-step.A-step.A-send.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
      0.02s                                │ A 1.98s │ SET lock  EX 2 NX → nil
      0.03s                                │ A 1.97s │ GET lock
      0.05s                                │ A 1.95s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
                                           │         │ !! the reply is lost
      0.06s                                │ A 1.94s │ SET lock  EX 2 NX → nil ×4
      0.08s                                │ A 1.92s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.12s sells one, writes stock: 9     │ A 1.88s │
            EVAL This cad                  │ A 1.88s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            ✗ false-failure: A's call fails for no reason
      0.34s                                │ A 1.66s │ SET lock  EX 2 NX → nil ×115
      2.01s                                │ A 2s    │ SET lock  EX 2 NX → OK
            ✗ foreign-renew: B renewed A's lock

      ✗ Breaks: B's SET gave a new TTL to a lock that A held.
  - name: foreign-renew, by partition (waiting)
    schedule: v1.A-wait.A-partition.181s.B-wait.B-send.B-step.B-step.B-send.A-heal.A-send.A-send.A-send.A-send.A-send.A-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s !! is cut off from Redis       │ free    │
      0.01s SET lock  EX 2 NX → dropped    │ free    │
      3.22s                                │ B 2s    │ SET lock  EX 2 NX → OK
                                           │         │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 2s    │ EVAL This cad
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ gets an error: ERR
                                           │         │   user_script:10, Expected
                                           │         │   value but found T_END at
                                           │         │   character 1 script,
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
            ✗ false-failure: B's call fails for no reason
      3.43s can reach Redis again          │ B 1.8s  │
      3.48s SET lock  EX 2 NX → nil ×131   │ B 1.74s │
      5.23s SET lock  EX 2 NX → OK         │ B 2s    │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's SET gave a new TTL to a lock that B held.
  - name: hang, by partition (waiting)
    schedule: v1.A-wait.A-send.A-step.A-partition.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.67s EVAL This cas → dropped        │ A 1.33s │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock  EX 2 NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            can reach Redis again          │         │
      2.29s EVAL This cas                  │ B 1.92s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.88s                                │ B 1.33s │ EVAL This cas
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ is told: lock was lost
      4.22s                                │ expired │

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: foreign-renew, by restart (waiting)
    schedule: v1.A-wait.A-send.B-wait.B-send.restart.B-send.B-send.B-send.B-send.B-send.B-send.A-step.A-step.A-send.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
      0.01s reads stock: 10                │         │
      0.02s                                │ A 1.99s │ SET lock  EX 2 NX → nil
            !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.98s │
      0.12s                                │ A 1.88s │ GET lock
      0.14s                                │ A 1.86s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.17s                                │ A 1.83s │ SET lock  EX 2 NX → nil ×4
      0.22s sells one, writes stock: 9     │ A 1.79s │
      0.23s EVAL This cad                  │ A 1.78s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            gets an error: ERR             │         │
              user_script:10, Expected     │         │
              value but found T_END at     │         │
              character 1 script,          │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      0.43s                                │ A 1.58s │ SET lock  EX 2 NX → nil ×113
      2.02s                                │ A 2s    │ SET lock  EX 2 NX → OK
            ✗ foreign-renew: B renewed A's lock

      ✗ Breaks: B's SET gave a new TTL to a lock that A held.
  - name: hang, by restart (waiting)
    schedule: v1.A-wait.A-send.B-wait.B-send.B-send.B-send.B-send.A-step.restart.B-send.B-send.B-send.B-send.B-send.C-wait.C-send.C-send.C-send.C-send.A-step
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
      0.02s                                │ A 1.98s │ B: SET lock  EX 2 NX → nil ×2
      0.04s                                │ A 1.96s │ B: GET lock
      0.06s                                │ A 1.94s │ B: PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.37s checks its context: all well   │ A 1.63s │
            !! Redis restarts: it keeps its keys, and forgets its scripts
      0.48s                                │ A 1.53s │ B: PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.49s                                │ A 1.51s │ B: SET lock  EX 2 NX → nil ×4
      0.56s                                │ A 1.44s │ C: SET lock  EX 2 NX → nil ×2
      0.58s                                │ A 1.42s │ C: PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
       0.6s                                │ A 1.41s │ C: GET lock
      0.69s EVAL This cas                  │ A 1.31s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
      0.91s sells one, writes stock: 9     │ A 1.09s │
      2.01s                                │ expired │
                                           │         │ C: receives [pmessage
                                           │         │   __keyspace*:lock
                                           │         │   __keyspace@0__:lock expired]

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by slow (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.next.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SET lock  EX 2 NX → OK         │ A 1.99s │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s EVAL This cas                  │ A 1.33s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.02s                                │ expired │

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-stall.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.02s                                │ expired │
      2.23s                                │ B 2s    │ SET lock  EX 2 NX → OK
      2.28s                                │ B 1.95s │ reads stock: 10
            resumes                        │         │
      2.29s receives NOSCRIPT No matching  │         │
              script. Please use EVAL.     │         │
       2.3s EVAL This cas                  │ B 1.93s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
       2.9s                                │ B 1.33s │ EVAL This cas
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ is told: lock was lost
      4.25s                                │ expired │

      ! Error: A's process hangs: it has not answered finish after 12s.
