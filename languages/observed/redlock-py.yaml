# Written by: go run ./languages write redlock-py
version: 1.0.8
runs: 624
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
      0.01s !! R1 goes down, and loses its keys
                                           │ x  ·  ·  │
      0.11s                                │ x  B  ·  │ R2: SET lock id-B NX PX 2000
                                           │          │   → OK
      0.12s                                │ x  B  B  │ R3: SET lock id-B NX PX 2000
                                           │          │   → OK
                                           │          │ gets an error: Error while
                                           │          │   reading from 127.0.0.1:37607
                                           │          │   , (104, 'Connection reset by
                                           │          │   peer')
            ✗ false-failure: B's call fails for no reason

      ✗ Breaks: B got the lock, and no fault or rival harmed it, yet its call failed.
  - name: late-release, by down
    schedule: v1.A-try.A-send.A-send.down-r3.B-try.B-send.B-send.B-send.B-send.end
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
      0.01s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
              → OK                         │          │
            R2: SET lock id-A NX PX 2000   │ A  A  ·  │
              → OK                         │          │
            !! R3 goes down, and loses its keys
                                           │ A  A  x  │
            gets an error: Connection      │          │
              closed by server.            │          │
      0.12s                                │ A  A  x  │ R1: SET lock id-B NX PX 2000
                                           │          │   → nil
                                           │ A  A  x  │ R2: SET lock id-B NX PX 2000
                                           │          │   → nil
      0.13s                                │ A  A  x  │ R1: EVAL {get,del} id-B → 0
                                           │ A  A  x  │ R2: EVAL {get,del} id-B → 0
      0.34s                                │          │ gets ErrBusy
            R3 comes back, empty
                                           │ A  A  ·  │
      1.15s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 0.85s.
  - name: never-granted, by down
    schedule: v1.down-r1.A-try.A-send.A-send
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
         0s !! R1 goes down, and loses its keys
                                           │ x  ·  ·  │
      0.01s R2: SET lock id-A NX PX 2000   │ x  A  ·  │
              → OK                         │          │
            R3: SET lock id-A NX PX 2000   │ x  A  A  │
              → OK                         │          │
            gets an error: Connection      │          │
              closed by server.            │          │
            ✗ never-granted: the work did not run

      ✗ Breaks: Most of the servers were up and free, but A's work did not run.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-send.restart-r3.B-try.B-send.B-send.B-send.B-send.B-send.B-send.end
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
         0s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
              → OK                         │          │
      0.01s R2: SET lock id-A NX PX 2000   │ A  A  ·  │
              → OK                         │          │
            !! R3 restarts: it keeps its keys, and forgets its scripts
            gets an error: Connection      │          │
              closed by server.            │          │
      0.11s                                │ A  A  ·  │ R1: SET lock id-B NX PX 2000
                                           │          │   → nil
                                           │ A  A  ·  │ R2: SET lock id-B NX PX 2000
                                           │          │   → nil
                                           │ A  A  B  │ R3: SET lock id-B NX PX 2000
                                           │          │   → OK
      0.12s                                │ A  A  B  │ R1: EVAL {get,del} id-B → 0
                                           │ A  A  B  │ R2: EVAL {get,del} id-B → 0
                                           │ A  A  ·  │ R3: EVAL {get,del} id-B → 1
      0.32s                                │          │ gets ErrBusy
      0.93s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.07s.
  - name: lost-update, by slow
    schedule: v1.A-try.A-send.A-send.A-send.A-step.A-slow.181s.B-try.B-send.B-send.B-send.A-step.A-send.A-send.A-send.B-step.B-step
    timeline: |2
       time A                              │ R1 R2 R3 │ B
      ─────────────────────────────────────┼──────────┼───────────────────────────────
      0.01s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
              → OK                         │          │
            R2: SET lock id-A NX PX 2000   │ A  A  ·  │
              → OK                         │          │
            R3: SET lock id-A NX PX 2000   │ A  A  A  │
              → OK                         │          │
            reads stock: 10                │          │
            checks its context: all well   │          │
            !! its work is slow            │          │
      1.98s is told: lock was lost         │          │
      2.01s                                │ expired  │
      2.23s                                │ B  ·  ·  │ R1: SET lock id-B NX PX 2000
                                           │          │   → OK
                                           │ B  B  ·  │ R2: SET lock id-B NX PX 2000
                                           │          │   → OK
                                           │ B  B  B  │ R3: SET lock id-B NX PX 2000
                                           │          │   → OK
      2.28s                                │          │ reads stock: 10
            sells one, writes stock: 9     │          │
            R1: EVAL {get,del} id-A → 0    │ B  B  B  │
            R2: EVAL {get,del} id-A → 0    │ B  B  B  │
            R3: EVAL {get,del} id-A → 0    │ B  B  B  │
                                           │          │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
