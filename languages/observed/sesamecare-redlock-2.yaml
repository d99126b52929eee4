# Written by: go run ./languages write sesamecare-redlock-2
version: 1.4.0
runs: 396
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
      0.02s R1: EVAL Protected 0 → 1       │ A  ·    │
      0.03s                                │ A  ·    │ R1: EVAL Protected 0 → 0
                                           │ A  B    │ R2: EVAL Protected 0 → 1

      ! Error: B's process hangs: it has not answered try after 12s.
  - name: deadlock, by crash (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-crash.B-send.B-send.C-try.C-send.C-send.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL Protected 0 → 1       │ A  ·    │
             R2: EVAL Protected 0 → 1       │ A  A    │
       0.02s reads stock: 10                │         │
       0.03s                                │ A  A    │ B: R1: EVAL Protected 0 → 0
                                            │ A  A    │ B: R2: EVAL Protected 0 → 0
       0.16s sells one, writes stock: 9     │         │
       0.17s R1: EVAL Protected 0 → 1       │ ·  A    │
       0.19s !! crashes                     │         │
                                            │ B  A    │ B: R1: EVAL Protected 0 → 1
                                            │ B  A    │ B: R2: EVAL Protected 0 → 0
       0.51s                                │ B  A    │ C: R1: EVAL Protected 0 → 0 ×2
       0.52s                                │ B  A    │ C: R2: EVAL Protected 0 → 0 ×2
       0.53s                                │         │ C: gets ErrBusy
      12.53s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by error-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-error-reply.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
       time A                              │ R1 R2   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s R1: EVAL Protected 0 → 1       │ A  ·    │
            R2: EVAL Protected 0 → 1       │ A  A    │
      0.01s reads stock: 10                │         │
      0.02s                                │ A  A    │ R1: EVAL Protected 0
                                           │         │   → BUSY Redis is busy running
                                           │         │   a script.
                                           │         │ !! R1 did not run that command
                                           │ A  A    │ R2: EVAL Protected 0 → 0 ×2
      0.31s                                │ A  A    │ R1: EVAL Protected 0 → 0 ×2
      0.59s sells one, writes stock: 9     │         │
       0.6s R1: EVAL Protected 0 → 1       │ ·  A    │
            R2: EVAL Protected 0 → 1       │ ·  ·    │
                                           │ ·  B    │ R2: EVAL Protected 0 → 1
      12.9s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by held-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-held-reply.A-step.A-step.A-send.A-send.181s.B-heal.C-try.C-send.C-send.C-step.C-step.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL Protected 0 → 1       │ A  ·    │
             R2: EVAL Protected 0 → 1       │ A  A    │
       0.02s reads stock: 10                │         │
                                            │ A  A    │ B: R1: EVAL Protected 0 → 0
                                            │         │ B: !! the reply is held up
                                            │         │   (R1)
             sells one, writes stock: 9     │         │
       0.04s R1: EVAL Protected 0 → 1       │ ·  A    │
             R2: EVAL Protected 0 → 1       │ ·  ·    │
                                            │ ·  B    │ B: R2: EVAL Protected 0 → 1
       2.25s                                │ ·  ·    │ B: the hold-up ends (R1)
                                            │         │ B: R1: receives 0
       5.27s                                │ C  ·    │ C: R1: EVAL Protected 0 → 1
                                            │ C  C    │ C: R2: EVAL Protected 0 → 1
       5.28s                                │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL Protected 0 → 1
                                            │ ·  ·    │ C: R2: EVAL Protected 0 → 1
      17.29s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by lag (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-send.B-send.lag-r2.C-try.C-send.C-send.C-send.C-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL Protected 0 → 1       │ A  ·    │
             R2: EVAL Protected 0 → 1       │ A  A    │
       0.03s reads stock: 10                │         │
       0.05s                                │ A  A    │ B: R1: EVAL Protected 0 → 0
       0.06s                                │ A  A    │ B: R2: EVAL Protected 0 → 0
       0.35s sells one, writes stock: 9     │         │
       0.36s R1: EVAL Protected 0 → 1       │ ·  A    │
             R2: EVAL Protected 0 → 1       │ ·  ·    │
                                            │ B  ·    │ B: R1: EVAL Protected 0 → 1
             !! R2 fails over to a replica that lacks the last write
                                            │ B  A    │
       0.47s                                │ B  A    │ C: R1: EVAL Protected 0 → 0 ×2
                                            │ B  A    │ C: R2: EVAL Protected 0 → 0 ×2
       0.48s                                │         │ C: gets ErrBusy
       0.58s                                │ B  A    │ B: R2: EVAL Protected 0 → 0
      12.89s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by lost-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-lost-reply.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL Protected 0 → 1       │ A  ·    │
             R2: EVAL Protected 0 → 1       │ A  A    │
             reads stock: 10                │         │
       0.03s                                │ A  A    │ R1: EVAL Protected 0 → 0
                                            │ A  A    │ R2: EVAL Protected 0 → 0
                                            │         │ !! the reply is lost (R2)
       0.26s                                │ A  A    │ R2: EVAL Protected 0 → 0 ×2
       0.56s                                │ A  A    │ R1: EVAL Protected 0 → 0 ×2
       0.83s sells one, writes stock: 9     │         │
             R1: EVAL Protected 0 → 1       │ ·  A    │
             R2: EVAL Protected 0 → 1       │ ·  ·    │
       0.84s                                │ ·  B    │ R2: EVAL Protected 0 → 1
      13.14s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by partition (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-partition-r1.A-step.A-step.A-send.A-send.181s.C-try.C-send.C-send.B-heal.B-send.C-step.C-step.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.03s R1: EVAL Protected 0 → 1       │ A  ·    │
             R2: EVAL Protected 0 → 1       │ A  A    │
             reads stock: 10                │         │
       0.04s                                │         │ B: !! is cut off from R1
             sells one, writes stock: 9     │         │
                                            │ A  A    │ B: R1: EVAL Protected 0
                                            │         │   → dropped
       0.05s R1: EVAL Protected 0 → 1       │ ·  A    │
             R2: EVAL Protected 0 → 1       │ ·  ·    │
       0.06s                                │ ·  B    │ B: R2: EVAL Protected 0 → 1
       3.27s                                │ C  ·    │ C: R1: EVAL Protected 0 → 1
                                            │ C  C    │ C: R2: EVAL Protected 0 → 1
        3.3s                                │         │ C: reads stock: 9
                                            │         │ B: can reach R1 again
       3.66s                                │ C  C    │ B: R1: EVAL Protected 0 → 0
       3.96s                                │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL Protected 0 → 1
                                            │ ·  ·    │ C: R2: EVAL Protected 0 → 1
      15.96s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by restart (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.restart-r2.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.03s R1: EVAL Protected 0 → 1       │ A  ·    │
             R2: EVAL Protected 0 → 1       │ A  A    │
             reads stock: 10                │         │
       0.05s                                │ A  A    │ R1: EVAL Protected 0 → 0
             !! R2 restarts: it keeps its keys, and forgets its scripts
       0.33s                                │ A  A    │ R2: EVAL Protected 0 → 0 ×2
       0.45s                                │ A  A    │ R1: EVAL Protected 0 → 0 ×2
       0.75s sells one, writes stock: 9     │         │
       0.76s R1: EVAL Protected 0 → 1       │ ·  A    │
             R2: EVAL Protected 0 → 1       │ ·  ·    │
                                            │ ·  B    │ R2: EVAL Protected 0 → 1
      13.07s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ R1 R2   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.04s R1: EVAL Protected 0 → 1       │ A  ·    │
      0.05s R2: EVAL Protected 0 → 1       │ A  A    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.05s                                │ expired │
      2.27s                                │ B  ·    │ R1: EVAL Protected 0 → 1
                                           │ B  B    │ R2: EVAL Protected 0 → 1
      2.32s                                │         │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: deadlock, by stall (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-stall.A-step.A-step.A-send.A-send.181s.C-try.C-send.C-send.C-step.C-step.C-send.C-send.B-heal.B-send.end
    timeline: |2
       time A                              │ R1 R2   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.02s R1: EVAL Protected 0 → 1       │ A  ·    │
      0.03s R2: EVAL Protected 0 → 1       │ A  A    │
            reads stock: 10                │         │
      0.04s                                │ A  A    │ B: R1: EVAL Protected 0 → 0
                                           │         │ B: !! stalls
            sells one, writes stock: 9     │         │
      0.05s R1: EVAL Protected 0 → 1       │ ·  A    │
            R2: EVAL Protected 0 → 1       │ ·  ·    │
      2.28s                                │ C  ·    │ C: R1: EVAL Protected 0 → 1
                                           │ C  C    │ C: R2: EVAL Protected 0 → 1
                                           │         │ C: reads stock: 9
                                           │         │ C: sells one, writes stock: 8
      2.29s                                │ ·  C    │ C: R1: EVAL Protected 0 → 1
                                           │ ·  ·    │ C: R2: EVAL Protected 0 → 1
                                           │         │ B: resumes
       2.3s                                │ ·  B    │ B: R2: EVAL Protected 0 → 1
      14.6s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
