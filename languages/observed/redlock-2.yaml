# Written by: go run ./languages write redlock-2
version: 5.0.0-beta.2
runs: 393
stage: 6
limits:
  - unfair, by no fault (waiting)
  - lost-update, by stall
doubts:
  - 'v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.down-r1.B-send.C-try.C-send: timing spoiled every attempt, with TTLs from 2s to 16s: the machine is too busy, a try waits for the lock, or the lock ignores LOCKLAB_TTL_MS'
  - 'v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.down-r1.B-send.C-try.C-send: timing spoiled every attempt, with TTLs from 2s to 16s: the machine is too busy, a try waits for the lock, or the lock ignores LOCKLAB_TTL_MS'
findings:
  - name: hang, by no fault
    schedule: v1.A-try.A-send.B-try.B-send.B-send
    timeline: |2
       time A                              │ R1 R2   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
      0.03s                                │ A  ·    │ R1: EVAL {exists,set} id-B → 0
                                           │ A  B    │ R2: EVAL {exists,set} id-B → 1

      ! Error: B's process hangs: it has not answered try after 12s.
  - name: deadlock, by crash (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-crash.B-send.B-send.C-try.C-send.C-send.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 0
                                            │ A  A    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 0
       0.17s sells one, writes stock: 9     │         │
       0.18s R1: EVAL {get,del} id-A → 1    │ ·  A    │
       0.19s !! crashes                     │         │
                                            │ B  A    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 1
                                            │ B  A    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 0
       0.49s                                │ B  A    │ C: R1: EVAL {exists,set} id-C
                                            │         │   → 0
                                            │ B  A    │ C: R2: EVAL {exists,set} id-C
                                            │         │   → 0
       0.51s                                │ B  A    │ C: R1: EVAL {get,del} id-C → 0
                                            │ B  A    │ C: R2: EVAL {get,del} id-C → 0
                                            │         │ C: gets ErrBusy
      12.51s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by error-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-error-reply.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
       0.01s reads stock: 10                │         │
                                            │ A  A    │ R1: EVAL {exists,set} id-B
                                            │         │   → BUSY Redis is busy running
                                            │         │   a script.
                                            │         │ !! R1 did not run that command
       0.02s                                │ A  A    │ R2: EVAL {exists,set} id-B
                                            │         │   → 0 ×2
       0.18s                                │ A  A    │ R1: EVAL {exists,set} id-B
                                            │         │   → 0 ×2
       0.38s sells one, writes stock: 9     │         │
             R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
                                            │ ·  B    │ R2: EVAL {exists,set} id-B → 1
      12.68s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by held-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-held-reply.A-step.A-step.A-send.A-send.181s.B-heal.C-try.C-send.C-send.C-step.C-step.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 0
                                            │         │ B: !! the reply is held up
                                            │         │   (R1)
             sells one, writes stock: 9     │         │
       0.03s R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
                                            │ ·  B    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 1
       2.24s                                │ ·  ·    │ B: the hold-up ends (R1)
                                            │         │ B: R1: receives 0
       5.25s                                │ C  ·    │ C: R1: EVAL {exists,set} id-C
                                            │         │   → 1
                                            │ C  C    │ C: R2: EVAL {exists,set} id-C
                                            │         │   → 1
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL {get,del} id-C → 1
                                            │ ·  ·    │ C: R2: EVAL {get,del} id-C → 1
      17.25s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by lag (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-send.B-send.lag-r2.C-try.C-send.C-send.C-send.C-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
       0.01s reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 0
                                            │ A  A    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 0
       0.18s sells one, writes stock: 9     │         │
       0.19s R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
                                            │ B  ·    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 1
             !! R2 fails over to a replica that lacks the last write
                                            │ B  A    │
        0.3s                                │ B  A    │ C: R1: EVAL {exists,set} id-C
                                            │         │   → 0
                                            │ B  A    │ C: R2: EVAL {exists,set} id-C
                                            │         │   → 0
       0.31s                                │ B  A    │ C: R1: EVAL {get,del} id-C → 0
                                            │ B  A    │ C: R2: EVAL {get,del} id-C → 0
       0.32s                                │         │ C: gets ErrBusy
       0.53s                                │ B  A    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 0
      12.83s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by lost-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-lost-reply.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ R1: EVAL {exists,set} id-B → 0
                                            │ A  A    │ R2: EVAL {exists,set} id-B → 0
                                            │         │ !! the reply is lost (R2)
       0.36s                                │ A  A    │ R2: EVAL {exists,set} id-B
                                            │         │   → 0 ×2
       0.62s                                │ A  A    │ R1: EVAL {exists,set} id-B
                                            │         │   → 0 ×2
       0.87s sells one, writes stock: 9     │         │
       0.88s R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
                                            │ ·  B    │ R2: EVAL {exists,set} id-B → 1
      13.18s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by partition (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-partition-r2.A-step.A-step.A-send.A-send.181s.C-try.C-send.C-send.B-heal.C-step.C-step.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 0
                                            │         │ B: !! is cut off from R2
             sells one, writes stock: 9     │         │
                                            │ A  A    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → dropped
       0.03s R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
       4.24s                                │ C  ·    │ C: R1: EVAL {exists,set} id-C
                                            │         │   → 1
       4.25s                                │ C  C    │ C: R2: EVAL {exists,set} id-C
                                            │         │   → 1
                                            │         │ C: reads stock: 9
                                            │         │ B: can reach R2 again
       4.55s                                │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL {get,del} id-C → 1
                                            │ ·  ·    │ C: R2: EVAL {get,del} id-C → 1
       5.89s                                │ ·  B    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 1
      16.55s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by restart (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.restart-r2.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ R1: EVAL {exists,set} id-B → 0
             !! R2 restarts: it keeps its keys, and forgets its scripts
       0.27s                                │ A  A    │ R2: EVAL {exists,set} id-B
                                            │         │   → 0 ×2
       0.41s                                │ A  A    │ R1: EVAL {exists,set} id-B
                                            │         │   → 0 ×2
       0.69s sells one, writes stock: 9     │         │
             R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
                                            │ ·  B    │ R2: EVAL {exists,set} id-B → 1
      12.99s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ R1 R2   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
            R2: EVAL {exists,set} id-A → 1 │ A  A    │
      0.02s reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.23s                                │ B  ·    │ R1: EVAL {exists,set} id-B → 1
                                           │ B  B    │ R2: EVAL {exists,set} id-B → 1
      2.28s                                │         │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: deadlock, by stall (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-stall.A-step.A-step.A-send.A-send.181s.C-try.C-send.C-send.C-step.C-step.C-send.C-send.B-heal.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
             R2: EVAL {exists,set} id-A → 1 │ A  A    │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL {exists,set} id-B
                                            │         │   → 0
                                            │         │ B: !! stalls
             sells one, writes stock: 9     │         │
             R1: EVAL {get,del} id-A → 1    │ ·  A    │
             R2: EVAL {get,del} id-A → 1    │ ·  ·    │
       2.24s                                │ C  ·    │ C: R1: EVAL {exists,set} id-C
                                            │         │   → 1
                                            │ C  C    │ C: R2: EVAL {exists,set} id-C
                                            │         │   → 1
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL {get,del} id-C → 1
                                            │ ·  ·    │ C: R2: EVAL {get,del} id-C → 1
                                            │         │ B: resumes
                                            │ ·  B    │ B: R2: EVAL {exists,set} id-B
                                            │         │   → 1
      14.54s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: false-failure, by stall (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-stall.B-send.B-send.181s
    timeline: |2
       time A                              │ R1 R2   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s R1: EVAL {exists,set} id-A → 1 │ A  ·    │
            R2: EVAL {exists,set} id-A → 1 │ A  A    │
      0.01s reads stock: 10                │         │
                                           │ A  A    │ R1: EVAL {exists,set} id-B → 0
      0.02s                                │ A  A    │ R2: EVAL {exists,set} id-B → 0
      0.13s checks its context: all well   │         │
            !! stalls                      │         │
                                           │ A  A    │ R1: EVAL {exists,set} id-B
                                           │         │   → 0 ×12
                                           │ A  A    │ R2: EVAL {exists,set} id-B
                                           │         │   → 0 ×12
      2.01s                                │ expired │
      2.07s                                │ B  ·    │ R1: EVAL {exists,set} id-B → 1
                                           │ B  B    │ R2: EVAL {exists,set} id-B → 1
                                           │         │ reads stock: 10
            ✗ false-failure: B is told to stop for no reason

      ✗ Breaks: B got the lock, and no fault or rival harmed it, yet its work's
        context ended.
