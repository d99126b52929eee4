# Written by: go run ./languages write redlock-py
version: 1.0.8
runs: 628
stage: 6
limits:
  - unfair, by no fault (waiting)
  - late-release, by lost-reply
  - lost-update, by partition
  - lost-update, by stall
findings:
  - name: false-failure, by down
    schedule: v1.A-try.down-r1.B-try.B-send.B-send
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
      0.03s !! R1 goes down, and loses its keys
                                           │ x  ·  ·  │
      0.15s                                │ x  B  ·  │ R2: SET lock id-B NX PX 2000
                                           │          │   → OK
      0.16s                                │ x  B  B  │ R3: SET lock id-B NX PX 2000
                                           │          │   → OK
                                           │          │ gets an error: Connection
                                           │          │   closed by server.
            ✗ false-failure: B's call fails for no reason

      ✗ Breaks: B got the lock, and no fault or rival harmed it, yet its call failed.
  - name: late-release, by down
    schedule: v1.A-try.A-send.A-send.down-r3.B-try.B-send.B-send.B-send.B-send.end
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
      0.03s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
              → OK                         │          │
      0.04s R2: SET lock id-A NX PX 2000   │ A  A  ·  │
              → OK                         │          │
            !! R3 goes down, and loses its keys
                                           │ A  A  x  │
            gets an error: Connection      │          │
              closed by server.            │          │
      0.17s                                │ A  A  x  │ R1: SET lock id-B NX PX 2000
                                           │          │   → nil
      0.19s                                │ A  A  x  │ R2: SET lock id-B NX PX 2000
                                           │          │   → nil
                                           │ A  A  x  │ R1: EVAL {get,del} id-B → 0
       0.2s                                │ A  A  x  │ R2: EVAL {get,del} id-B → 0
      0.45s                                │          │ gets ErrBusy
            R3 comes back, empty
                                           │ A  A  ·  │
      1.33s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 0.7s.
  - name: never-granted, by down
    schedule: v1.down-r1.A-try.A-send.A-send
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
         0s !! R1 goes down, and loses its keys
                                           │ x  ·  ·  │
      0.02s R2: SET lock id-A NX PX 2000   │ x  A  ·  │
              → OK                         │          │
            R3: SET lock id-A NX PX 2000   │ x  A  A  │
              → OK                         │          │
            gets an error: Error while     │          │
              reading from 127.0.0.1:41649 │          │
              , (104, 'Connection reset by │          │
              peer')                       │          │
            ✗ never-granted: the work did not run

      ✗ Breaks: Most of the servers were up and free, but A's work did not run.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-send.restart-r3.B-try.B-send.B-send.B-send.B-send.B-send.B-send.end
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
      0.05s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
              → OK                         │          │
      0.06s R2: SET lock id-A NX PX 2000   │ A  A  ·  │
              → OK                         │          │
      0.09s !! R3 restarts: it keeps its keys, and forgets its scripts
            gets an error: Connection      │          │
              closed by server.            │          │
      0.29s                                │ A  A  ·  │ R1: SET lock id-B NX PX 2000
                                           │          │   → nil
      0.35s                                │ A  A  ·  │ R2: SET lock id-B NX PX 2000
                                           │          │   → nil
      0.38s                                │ A  A  B  │ R3: SET lock id-B NX PX 2000
                                           │          │   → OK
                                           │ A  A  B  │ R1: EVAL {get,del} id-B → 0
      0.39s                                │ A  A  B  │ R2: EVAL {get,del} id-B → 0
                                           │ A  A  ·  │ R3: EVAL {get,del} id-B → 1
       0.6s                                │          │ gets ErrBusy
      1.27s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 0.77s.
  - name: lost-update, by slow
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.181s.B-try.B-send.B-send.B-send.A-step.A-send.A-send.A-send.B-step.B-step
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
      0.06s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
              → OK                         │          │
      0.09s R2: SET lock id-A NX PX 2000   │ A  A  ·  │
              → OK                         │          │
      0.11s R3: SET lock id-A NX PX 2000   │ A  A  A  │
              → OK                         │          │
      0.13s reads stock: 10                │          │
            checks its context: all well   │          │
            !! its work is slow            │          │
      1.98s is told: lock was lost         │          │
       2.1s                                │ expired  │
      2.36s                                │ B  ·  ·  │ R1: SET lock id-B NX PX 2000
                                           │          │   → OK
      2.37s                                │ B  B  ·  │ R2: SET lock id-B NX PX 2000
                                           │          │   → OK
                                           │ B  B  B  │ R3: SET lock id-B NX PX 2000
                                           │          │   → OK
      2.43s                                │          │ reads stock: 10
            sells one, writes stock: 9     │          │
            R1: EVAL {get,del} id-A → 0    │ B  B  B  │
            R2: EVAL {get,del} id-A → 0    │ B  B  B  │
      2.44s R3: EVAL {get,del} id-A → 0    │ B  B  B  │
                                           │          │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
