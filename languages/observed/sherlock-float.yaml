# Written by: go run ./languages write sherlock-float
version: 0.4.1
runs: 2
findings:
  - name: late-release, by no fault
    schedule: v1.A-try.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.13s EVAL {setnx,expire} uuid-A     │ A no TTL│
              → ERR value is not an        │         │
              integer or out of range      │         │
      0.14s gets an error: value is not an │         │
              integer or out of range      │         │
            ✗ never-granted: the work did not run
      0.56s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out.
      This is not a lock: with no fault and no rival, its work does not run.
  - name: never-granted, by no fault
    schedule: v1.A-try.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.13s EVAL {setnx,expire} uuid-A     │ A no TTL│
              → ERR value is not an        │         │
              integer or out of range      │         │
      0.14s gets an error: value is not an │         │
              integer or out of range      │         │
            ✗ never-granted: the work did not run

      ✗ Breaks: With no fault and no rival, A's work did not run.
      This is not a lock: with no fault and no rival, its work does not run.
