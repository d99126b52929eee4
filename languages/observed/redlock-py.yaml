# Written by: go run ./languages write redlock-py
version: 1.0.8
runs: 624
mistakes:
  - id: keys-left-on-some-servers
    command: SET lock id-A NX PX 2000
    findings:
      - name: late-release, by down
        schedule: v1.A-try.A-send.A-send.down-r3.B-try.B-send.B-send.B-send.B-send.end
        timeline: |2
           time A                              │ R1 R2 R3 │ B
          ─────────────────────────────────────┼──────────┼───────────────────────────────
          0.01s R1: SET lock id-A NX PX 2000   │ A  ·  ·  │
                  → OK                         │          │
          0.02s R2: SET lock id-A NX PX 2000   │ A  A  ·  │
                  → OK                         │          │
                !! R3 goes down, and loses its keys
                                               │ A  A  x  │
                gets an error: Connection      │          │
                  closed by server.            │          │
          0.14s                                │ A  A  x  │ R1: SET lock id-B NX PX 2000
                                               │          │   → nil
          0.15s                                │ A  A  x  │ R2: SET lock id-B NX PX 2000
                                               │          │   → nil
          0.16s                                │ A  A  x  │ R1: EVAL {get,del} id-B → 0
                                               │ A  A  x  │ R2: EVAL {get,del} id-B → 0
          0.42s                                │          │ is refused: the lock is busy
                R3 comes back, empty
                                               │ A  A  ·  │
          1.23s ✗ late-release: nobody is working, yet the lock is taken

          ✗ Breaks: Every call has ended, but A's key keeps others out for 0.78s.
      - name: late-release, by restart
        schedule: v1.A-try.A-send.A-send.restart-r3.B-try.B-send.B-send.B-send.B-send.B-send.B-send.end
  - id: minority-fails-lock
    findings:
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
                gets an error: Connection      │          │
                  closed by server.            │          │
                ✗ never-granted: the work did not run

          ✗ Breaks: Most of the servers were up and free, but A's work did not run.
      - name: false-failure, by down
        schedule: v1.A-try.down-r1.B-try.B-send.B-send
