# Written by: go run ./languages write sesamecare-redlock-2
version: 1.4.0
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
      0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
              → 1                          │         │
      0.02s                                │ A  ·    │ R1: EVAL {select,exists,set} 0
                                           │         │   → 0
                                           │ A  B    │ R2: EVAL {select,exists,set} 0
                                           │         │   → 1

      ! Error: B's process hangs: it has not answered try after 12s.
  - name: deadlock, by crash (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-crash.B-send.B-send.C-try.C-send.C-send.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
                                            │ A  A    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 0
       0.28s sells one, writes stock: 9     │         │
       0.29s R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
       0.31s !! crashes                     │         │
                                            │ B  A    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 1
                                            │ B  A    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 0
       0.63s                                │ B  A    │ C: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
                                            │ B  A    │ C: R2: EVAL
                                            │         │   {select,exists,set} 0 → 0
       0.64s                                │ B  A    │ C: R1: EVAL {select,get,del} 0
                                            │         │   → 0
                                            │ B  A    │ C: R2: EVAL {select,get,del} 0
                                            │         │   → 0
                                            │         │ C: gets ErrBusy
      12.64s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by error-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-error-reply.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ R1: EVAL {select,exists,set} 0
                                            │         │   → BUSY Redis is busy running
                                            │         │   a script.
                                            │         │ !! R1 did not run that command
                                            │ A  A    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.31s                                │ A  A    │ R1: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.43s sells one, writes stock: 9     │         │
             R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
                                            │ ·  B    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 1
      12.73s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by held-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-held-reply.A-step.A-step.A-send.A-send.181s.B-heal.C-try.C-send.C-send.C-step.C-step.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
             reads stock: 10                │         │
       0.02s                                │ A  A    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
                                            │         │ B: !! the reply is held up
                                            │         │   (R1)
             sells one, writes stock: 9     │         │
             R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
       0.03s                                │ ·  B    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 1
       2.24s                                │ ·  ·    │ B: the hold-up ends (R1)
                                            │         │ B: R1: receives 0
       5.25s                                │ C  ·    │ C: R1: EVAL
                                            │         │   {select,exists,set} 0 → 1
                                            │ C  C    │ C: R2: EVAL
                                            │         │   {select,exists,set} 0 → 1
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL {select,get,del} 0
                                            │         │   → 1
                                            │ ·  ·    │ C: R2: EVAL {select,get,del} 0
                                            │         │   → 1
      17.25s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by lag (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-send.B-send.lag-r2.C-try.C-send.C-send.C-send.C-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
       0.02s reads stock: 10                │         │
       0.03s                                │ A  A    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
                                            │ A  A    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 0
        0.2s sells one, writes stock: 9     │         │
       0.21s R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
       0.22s                                │ B  ·    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 1
             !! R2 fails over to a replica that lacks the last write
                                            │ B  A    │
       0.33s                                │ B  A    │ C: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
                                            │ B  A    │ C: R2: EVAL
                                            │         │   {select,exists,set} 0 → 0
       0.35s                                │ B  A    │ C: R1: EVAL {select,get,del} 0
                                            │         │   → 0
                                            │ B  A    │ C: R2: EVAL {select,get,del} 0
                                            │         │   → 0
                                            │         │ C: gets ErrBusy
       0.46s                                │ B  A    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 0
      12.76s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by lost-reply (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-lost-reply.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.02s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
             reads stock: 10                │         │
       0.04s                                │ A  A    │ R1: EVAL {select,exists,set} 0
                                            │         │   → 0
                                            │ A  A    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 0
                                            │         │ !! the reply is lost (R2)
       0.26s                                │ A  A    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.47s                                │ A  A    │ R1: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.68s sells one, writes stock: 9     │         │
             R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
       0.69s                                │ ·  B    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 1
      12.99s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by partition (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-partition-r1.A-step.A-step.A-send.A-send.181s.C-try.C-send.C-send.B-heal.B-send.C-step.C-step.C-send.C-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.02s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
       0.03s reads stock: 10                │         │
       0.04s                                │         │ B: !! is cut off from R1
             sells one, writes stock: 9     │         │
                                            │ A  A    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0
                                            │         │   → dropped
             R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
       0.05s                                │ ·  B    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 1
       4.26s                                │ C  ·    │ C: R1: EVAL
                                            │         │   {select,exists,set} 0 → 1
                                            │ C  C    │ C: R2: EVAL
                                            │         │   {select,exists,set} 0 → 1
                                            │         │ C: reads stock: 9
                                            │         │ B: can reach R1 again
       4.47s                                │ C  C    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
       4.77s                                │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL {select,get,del} 0
                                            │         │   → 1
                                            │ ·  ·    │ C: R2: EVAL {select,get,del} 0
                                            │         │   → 1
      16.77s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: deadlock, by restart (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.restart-r2.B-send.B-send.B-send.B-send.A-step.A-step.A-send.A-send.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
       0.02s R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
       0.03s reads stock: 10                │         │
                                            │ A  A    │ R1: EVAL {select,exists,set} 0
                                            │         │   → 0
             !! R2 restarts: it keeps its keys, and forgets its scripts
       0.38s                                │ A  A    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.63s                                │ A  A    │ R1: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.81s sells one, writes stock: 9     │         │
             R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
       0.82s                                │ ·  B    │ R2: EVAL {select,exists,set} 0
                                            │         │   → 1
      13.12s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ R1 R2   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s R1: EVAL {select,exists,set} 0 │ A  ·    │
              → 1                          │         │
            R2: EVAL {select,exists,set} 0 │ A  A    │
              → 1                          │         │
      0.02s reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.23s                                │ B  ·    │ R1: EVAL {select,exists,set} 0
                                           │         │   → 1
                                           │ B  B    │ R2: EVAL {select,exists,set} 0
                                           │         │   → 1
      2.28s                                │         │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: deadlock, by stall (waiting)
    schedule: v1.A-try.A-send.A-send.B-wait.B-send.B-stall.A-step.A-step.A-send.A-send.181s.C-try.C-send.C-send.C-step.C-step.C-send.C-send.B-heal.B-send.end
    timeline: |2
        time A                              │ R1 R2   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.03s R1: EVAL {select,exists,set} 0 │ A  ·    │
               → 1                          │         │
             R2: EVAL {select,exists,set} 0 │ A  A    │
               → 1                          │         │
       0.04s reads stock: 10                │         │
       0.05s                                │ A  A    │ B: R1: EVAL
                                            │         │   {select,exists,set} 0 → 0
                                            │         │ B: !! stalls
             sells one, writes stock: 9     │         │
             R1: EVAL {select,get,del} 0    │ ·  A    │
               → 1                          │         │
             R2: EVAL {select,get,del} 0    │ ·  ·    │
               → 1                          │         │
       2.26s                                │ C  ·    │ C: R1: EVAL
                                            │         │   {select,exists,set} 0 → 1
       2.27s                                │ C  C    │ C: R2: EVAL
                                            │         │   {select,exists,set} 0 → 1
                                            │         │ C: reads stock: 9
                                            │         │ C: sells one, writes stock: 8
                                            │ ·  C    │ C: R1: EVAL {select,get,del} 0
                                            │         │   → 1
                                            │ ·  ·    │ C: R2: EVAL {select,get,del} 0
                                            │         │   → 1
                                            │         │ B: resumes
                                            │ ·  B    │ B: R2: EVAL
                                            │         │   {select,exists,set} 0 → 1
      14.57s ✗ deadlock: after 12s, B is still kept out

      ✗ Breaks: B does not get the lock, though it is free.
