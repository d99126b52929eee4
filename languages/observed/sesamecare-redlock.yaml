# Written by: go run ./languages write sesamecare-redlock
version: 1.4.0
runs: 320
stage: 6
limits:
  - unfair, by no fault (waiting)
  - lost-update, by clock-jump
  - overlap, by clock-jump
  - lost-update, by evict
  - overlap, by evict
  - lost-update, by failover
  - overlap, by failover
  - lost-update, by lag
  - overlap, by lag
  - lost-update, by partition
  - lost-update, by stall
  - lost-update, by slow + held-reply
findings:
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {select,exists,set} 0 → 1 │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.48s EVAL {select,get,set} 0        │ A 0.52s │
              → dropped                    │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {select,exists,set} 0 → 1
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by partition (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-step.B-partition.181s.C-try.C-send.B-heal.B-send.B-send.B-send.B-send.B-step.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.C-step.C-step.C-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL {select,exists,set} 0 → 1 │ A 2s    │
             reads stock: 10                │         │
       0.02s                                │ A 1.98s │ B: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
        0.4s sells one, writes stock: 9     │ A 1.6s  │
             EVAL {select,get,del} 0 → 1    │ free    │
                                            │ B 2s    │ B: EVAL {select,exists,set} 0
                                            │         │   → 1
                                            │         │ B: reads stock: 9
                                            │         │ B: checks its context: all
                                            │         │   well
                                            │         │ B: !! is cut off from Redis
       1.88s                                │ B 0.52s │ B: EVAL {select,get,set} 0
                                            │         │   → dropped
       2.41s                                │ expired │
       2.62s                                │ C 2s    │ C: EVAL {select,exists,set} 0
                                            │         │   → 1
       2.67s                                │ C 1.95s │ C: reads stock: 9
                                            │         │ B: can reach Redis again
       2.87s                                │ C 1.75s │ B: sells one, writes stock: 8
        2.9s                                │ C 1.71s │ B: EVAL {select,get,set} 0
                                            │         │   → 0 ×60
        4.1s                                │ C 2s    │ C: EVAL {select,get,set} 0
                                            │         │   → 1 ×7
      14.36s                                │ C 0.62s │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL {select,get,del} 0 → 1
                                            │ free    │ B: EVAL {select,get,set} 0
                                            │         │   → 0 ×60

      ! Error: B's process hangs: it has not answered finish after 12s.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {select,exists,set} 0 → 1 │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {select,exists,set} 0 → 1
      2.28s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by stall (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-step.B-stall.181s.C-try.C-send.B-heal.B-send.B-send.B-send.B-step.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.C-step.C-step.C-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL {select,exists,set} 0 → 1 │ A 2s    │
             reads stock: 10                │         │
       0.02s                                │ A 1.99s │ B: EVAL {select,exists,set} 0
                                            │         │   → 0 ×2
       0.32s sells one, writes stock: 9     │ A 1.68s │
             EVAL {select,get,del} 0 → 1    │ free    │
       0.33s                                │ B 2s    │ B: EVAL {select,exists,set} 0
                                            │         │   → 1
                                            │         │ B: reads stock: 9
                                            │         │ B: checks its context: all
                                            │         │   well
                                            │         │ B: !! stalls
       2.33s                                │ expired │
       2.54s                                │ C 2s    │ C: EVAL {select,exists,set} 0
                                            │         │   → 1
       2.59s                                │ C 1.95s │ C: reads stock: 9
                                            │         │ B: resumes
                                            │ C 1.95s │ B: EVAL {select,get,set} 0
                                            │         │   → 0 ×2
       2.99s                                │ C 1.55s │ B: sells one, writes stock: 8
       3.02s                                │ C 1.52s │ B: EVAL {select,get,set} 0
                                            │         │   → 0 ×60
       4.02s                                │ C 2s    │ C: EVAL {select,get,set} 0
                                            │         │   → 1 ×8
      15.65s                                │ C 0.73s │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL {select,get,del} 0 → 1
                                            │ free    │ B: EVAL {select,get,set} 0
                                            │         │   → 0 ×56

      ! Error: B's process hangs: it has not answered finish after 12s.
  - name: overlap, by slow + held-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {select,exists,set} 0 → 1 │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.48s EVAL {select,get,set} 0 → 1    │ A 2s    │
            !! the reply is held up        │         │
      3.49s                                │ expired │
       3.7s                                │ B 2s    │ EVAL {select,exists,set} 0 → 1
      3.75s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
