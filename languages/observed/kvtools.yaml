# Written by: go run ./languages write kvtools
version: 1.2.1
runs: 383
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
doubts:
  - 'v1.A-wait.A-send.A-step.A-step.A-send.A-again.A-send.A-send.A-send.A-send.A-send.A-send.A-step: move 13, "A-step": real processes cannot make it now'
findings:
  - name: false-failure, by no fault (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send
    timeline: |
      time A                               │ Redis   │ B
      ─────────────────────────────────────┼─────────┼────────────────────────────────
        0s SET lock  EX 2 NX → OK          │ A 2s    │
           reads stock: 10                 │         │
           sells one, writes stock: 9      │         │
           EVAL {exists,get,set} cad       │ A 2s    │
             → ERR user_script:10:         │         │
             Expected value but found      │         │
             T_END at character 1 script:  │         │
             65f43c533d0e984d8c37910d2ef95 │         │
             2b2b8ab5adf, on @…            │         │
           gets an error: ERR              │         │
             user_script:10, Expected      │         │
             value but found T_END at      │         │
             character 1 script,           │         │
             65f43c533d0e984d8c37910d2ef95 │         │
             2b2b8ab5adf, on @…            │         │
           ✗ false-failure: A's call fails for no reason

      ✗ Breaks: A got the lock, and no fault or rival harmed it, yet its call failed.
  - name: late-release, by no fault (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            EVAL {exists,get,set} cad      │ A 2s    │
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

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1s.
  - name: hang, by clock-jump (second-call)
    schedule: v1.A-wait.A-send.B-wait.clock-jump.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            !! the clock of Redis leaps ahead by more than the TTL
       0.1s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.15s                                │ B 1.95s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 1.95s │ EVAL {exists,get,set} cad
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
      0.36s                                │ B 1.75s │ calls Do a second time
                                           │ B 1.75s │ SET lock  EX 2 NX → nil ×2
                                           │ B 1.75s │ GET lock
                                           │ B 1.75s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      1.03s sells one, writes stock: 9     │ B 1.08s │
            EVAL {exists,get,set} cas      │ B 1.08s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.11s                                │ expired │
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
      0.01s                                │ A 1.99s │ SET lock  EX 2 NX → nil
      0.03s                                │ A 1.97s │ GET lock
                                           │         │   → BUSY Redis is busy running
                                           │         │   a script.
                                           │         │ !! Redis did not run that
                                           │         │   command
      0.04s                                │ A 1.96s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.05s                                │ A 1.95s │ SET lock  EX 2 NX → nil ×4
      0.08s sells one, writes stock: 9     │ A 1.92s │
            EVAL {exists,get,set} cad      │ A 1.92s │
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
      0.29s                                │ A 1.72s │ SET lock  EX 2 NX → nil ×157
         2s                                │ A 2s    │ SET lock  EX 2 NX → OK
            ✗ foreign-renew: B renewed A's lock

      ✗ Breaks: B's SET gave a new TTL to a lock that A held.
  - name: hang, by evict (second-call)
    schedule: v1.A-wait.A-send.B-wait.evict.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            !! Redis evicts lock
      0.11s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.16s                                │ B 1.95s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 1.95s │ EVAL {exists,get,set} cad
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
      0.36s                                │ B 1.75s │ calls Do a second time
                                           │ B 1.75s │ SET lock  EX 2 NX → nil ×2
                                           │ B 1.75s │ GET lock
                                           │ B 1.75s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      1.03s sells one, writes stock: 9     │ B 1.08s │
            EVAL {exists,get,set} cas      │ B 1.08s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.11s                                │ expired │
                                           │         │ receives [pmessage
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
            EVAL {exists,get,set} cad      │ A 2s    │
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
         1s ✗ late-release: nobody is working, yet the lock is taken
            calls Do a second time         │ A 1s    │
            SET lock  EX 2 NX → nil        │ A 1s    │
      1.01s !! Redis fails over to a replica that never saw these keys
      1.11s                                │ B 2s    │ SET lock  EX 2 NX → OK
                                           │         │ reads stock: 9
      1.12s GET lock                       │ B 1.99s │
      1.13s PSUBSCRIBE __keyspace*:lock    │ B 1.98s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
      1.14s SET lock  EX 2 NX → nil ×6     │ B 1.97s │
      1.19s                                │ B 1.91s │ sells one, writes stock: 8
                                           │ B 1.91s │ EVAL {exists,get,set} cad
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
      1.39s SET lock  EX 2 NX → nil ×160   │ B 1.71s │
      3.12s SET lock  EX 2 NX → OK         │ B 2s    │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's SET gave a new TTL to a lock that B held.
  - name: hang, by failover (second-call)
    schedule: v1.A-wait.A-send.B-wait.failover.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            !! Redis fails over to a replica that never saw these keys
       0.1s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.15s                                │ B 1.95s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 1.95s │ EVAL {exists,get,set} cad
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
      0.35s                                │ B 1.75s │ calls Do a second time
                                           │ B 1.75s │ SET lock  EX 2 NX → nil ×2
      0.36s                                │ B 1.75s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
                                           │ B 1.75s │ GET lock
      1.02s sells one, writes stock: 9     │ B 1.08s │
            EVAL {exists,get,set} cas      │ B 1.08s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.11s                                │ expired │
                                           │         │ receives [pmessage
                                           │         │   __keyspace*:lock
                                           │         │   __keyspace@0__:lock expired]

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: foreign-renew, by lag (second-call)
    schedule: v1.A-wait.A-send.A-step.A-step.A-send.A-again.A-send.A-send.lag.B-wait.B-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.B-step.B-step.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            EVAL {exists,get,set} cad      │ A 2s    │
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
            PSUBSCRIBE __keyspace*:lock    │ A 0.99s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
            !! Redis fails over to a replica that lacks the last write
      1.11s                                │ B 2s    │ SET lock  EX 2 NX → OK
                                           │         │ reads stock: 9
      1.12s PSUBSCRIBE __keyspace*:lock    │ B 1.99s │
              → [psubscribe                │         │
              __keyspace*:lock 1]          │         │
      1.13s GET lock                       │ B 1.98s │
      1.14s SET lock  EX 2 NX → nil ×5     │ B 1.97s │
      1.19s                                │ B 1.92s │ sells one, writes stock: 8
                                           │ B 1.92s │ EVAL {exists,get,set} cad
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
      1.39s SET lock  EX 2 NX → nil ×159   │ B 1.72s │
      3.11s SET lock  EX 2 NX → OK         │ B 2s    │
            ✗ foreign-renew: A renewed B's lock

      ✗ Breaks: A's SET gave a new TTL to a lock that B held.
  - name: hang, by lag (second-call)
    schedule: v1.A-wait.A-send.B-wait.lag.B-send.B-step.B-step.B-send.B-again.B-send.B-send.B-send.B-send.A-step.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            !! Redis fails over to a replica that lacks the last write
       0.1s                                │ B 2s    │ SET lock  EX 2 NX → OK
      0.16s                                │ B 1.95s │ reads stock: 10
                                           │         │ sells one, writes stock: 9
                                           │ B 1.95s │ EVAL {exists,get,set} cad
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
      0.36s                                │ B 1.75s │ calls Do a second time
                                           │ B 1.75s │ SET lock  EX 2 NX → nil ×2
                                           │ B 1.75s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
                                           │ B 1.75s │ GET lock
      1.02s sells one, writes stock: 9     │ B 1.08s │
            EVAL {exists,get,set} cas      │ B 1.08s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
      2.11s                                │ expired │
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
      0.01s                                │ A 1.99s │ SET lock  EX 2 NX → nil
      0.02s                                │ A 1.98s │ GET lock
      0.03s                                │ A 1.97s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
                                           │         │ !! the reply is lost
      0.05s                                │ A 1.95s │ SET lock  EX 2 NX → nil ×4
      0.07s                                │ A 1.94s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
       0.1s sells one, writes stock: 9     │ A 1.9s  │
            EVAL {exists,get,set} cad      │ A 1.9s  │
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
       0.3s                                │ A 1.7s  │ SET lock  EX 2 NX → nil ×156
      2.01s                                │ A 2s    │ SET lock  EX 2 NX → OK
            ✗ foreign-renew: B renewed A's lock

      ✗ Breaks: B's SET gave a new TTL to a lock that A held.
  - name: foreign-renew, by partition (waiting)
    schedule: v1.A-wait.A-partition.181s.B-wait.B-send.A-heal.A-send.A-send.A-send.A-send.A-send.A-send.B-step.B-step.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s !! is cut off from Redis       │ free    │
            SET lock  EX 2 NX → dropped    │ free    │
      4.23s                                │ B 2s    │ SET lock  EX 2 NX → OK
                                           │         │ reads stock: 10
            can reach Redis again          │         │
      4.28s SET lock  EX 2 NX → nil ×6     │ B 1.95s │
      4.33s                                │ B 1.89s │ sells one, writes stock: 9
                                           │ B 1.89s │ EVAL {exists,get,set} cad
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
      4.53s SET lock  EX 2 NX → nil ×160   │ B 1.69s │
      6.23s SET lock  EX 2 NX → OK         │ B 2s    │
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
      0.67s EVAL {exists,get,set} cas      │ A 1.33s │
              → dropped                    │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock  EX 2 NX → OK
      2.26s                                │ B 1.95s │ reads stock: 10
            can reach Redis again          │         │
      2.29s EVAL {exists,get,set} cas      │ B 1.92s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.88s                                │ B 1.33s │ EVAL {exists,get,set} cas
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
      0.01s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
      0.03s                                │ A 1.99s │ SET lock  EX 2 NX → nil
            !! Redis restarts: it keeps its keys, and forgets its scripts
      0.13s                                │ A 1.89s │ PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.14s                                │ A 1.88s │ GET lock
      0.15s                                │ A 1.87s │ SET lock  EX 2 NX → nil ×4
      0.18s sells one, writes stock: 9     │ A 1.83s │
            EVAL {exists,get,set} cad      │ A 1.83s │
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
      0.38s                                │ A 1.63s │ SET lock  EX 2 NX → nil ×150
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
      0.01s                                │ A 1.99s │ B: SET lock  EX 2 NX → nil ×2
      0.02s                                │ A 1.98s │ B: GET lock
      0.03s                                │ A 1.97s │ B: PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.34s checks its context: all well   │ A 1.66s │
            !! Redis restarts: it keeps its keys, and forgets its scripts
      0.44s                                │ A 1.56s │ B: PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.46s                                │ A 1.54s │ B: SET lock  EX 2 NX → nil ×4
       0.5s                                │ A 1.5s  │ C: SET lock  EX 2 NX → nil ×2
      0.51s                                │ A 1.49s │ C: PSUBSCRIBE __keyspace*:lock
                                           │         │   → [psubscribe
                                           │         │   __keyspace*:lock 1]
      0.52s                                │ A 1.48s │ C: GET lock
      0.67s EVAL {exists,get,set} cas      │ A 1.33s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
      0.83s sells one, writes stock: 9     │ A 1.17s │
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
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s EVAL {exists,get,set} cas      │ A 1.33s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.01s                                │ expired │

      ! Error: A's process hangs: it has not answered finish after 12s.
  - name: hang, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-stall.181s.B-wait.B-send.A-heal.A-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock  EX 2 NX → OK         │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.21s                                │ B 2s    │ SET lock  EX 2 NX → OK
      2.26s                                │ B 1.95s │ reads stock: 10
            resumes                        │         │
            EVAL {exists,get,set} cas      │ B 1.95s │
              → ERR user_script:10:        │         │
              Expected value but found     │         │
              T_END at character 1 script: │         │
              65f43c533d0e984d8c37910d2ef9 │         │
              52b2b8ab5adf, on @…          │         │
            is told: lock was lost         │         │
            sells one, writes stock: 9     │         │
      2.88s                                │ B 1.33s │ EVAL {exists,get,set} cas
                                           │         │   → ERR user_script:10:
                                           │         │   Expected value but found
                                           │         │   T_END at character 1 script:
                                           │         │   65f43c533d0e984d8c37910d2ef9
                                           │         │   52b2b8ab5adf, on @…
                                           │         │ is told: lock was lost
      4.22s                                │ expired │

      ! Error: A's process hangs: it has not answered finish after 12s.
