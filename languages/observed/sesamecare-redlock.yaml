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
         0s EVAL Protected 0 → 1           │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.49s EVAL Protected 0 → dropped     │ A 0.52s │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL Protected 0 → 1
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by partition (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-step.B-partition.181s.C-try.C-send.B-heal.B-send.B-step.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.C-step.C-step.C-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
       0.01s EVAL Protected 0 → 1           │ A 2s    │
             reads stock: 10                │ A 1.99s │
       0.02s                                │ A 1.98s │ B: EVAL Protected 0 → 0 ×2
       0.52s sells one, writes stock: 9     │ A 1.49s │
             EVAL Protected 0 → 1           │ free    │
       0.53s                                │ B 2s    │ B: EVAL Protected 0 → 1
                                            │         │ B: reads stock: 9
                                            │         │ B: checks its context: all
                                            │         │   well
                                            │         │ B: !! is cut off from Redis
          2s                                │ B 0.53s │ B: EVAL Protected 0 → dropped
       2.53s                                │ expired │
       2.75s                                │ C 2s    │ C: EVAL Protected 0 → 1
        2.8s                                │ C 1.95s │ C: reads stock: 9
                                            │         │ B: can reach Redis again
          3s                                │ C 1.74s │ B: sells one, writes stock: 8
       3.04s                                │ C 1.71s │ B: EVAL Protected 0 → 0 ×60
       4.22s                                │ C 2s    │ C: EVAL Protected 0 → 1 ×8
      15.92s                                │ C 0.66s │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL Protected 0 → 1
                                            │ free    │ B: EVAL Protected 0 → 0 ×58

      ! Error: B's process hangs: it has not answered finish after 12s.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL Protected 0 → 1           │ A 1.99s │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.02s                                │ expired │
      2.23s                                │ B 2s    │ EVAL Protected 0 → 1
      2.28s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: hang, by stall (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.B-send.B-step.B-stall.181s.C-try.C-send.B-heal.B-send.B-send.B-send.B-step.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.B-send.C-step.C-step.C-send.end
    timeline: |2
        time A                              │ Redis   │ B, C
      ──────────────────────────────────────┼─────────┼───────────────────────────────
          0s EVAL Protected 0 → 1           │ A 2s    │
       0.01s reads stock: 10                │ A 1.99s │
                                            │ A 1.99s │ B: EVAL Protected 0 → 0 ×2
       0.51s sells one, writes stock: 9     │ A 1.49s │
             EVAL Protected 0 → 1           │ free    │
                                            │ B 2s    │ B: EVAL Protected 0 → 1
                                            │         │ B: reads stock: 9
                                            │         │ B: checks its context: all
                                            │         │   well
                                            │         │ B: !! stalls
       2.52s                                │ expired │
       2.73s                                │ C 2s    │ C: EVAL Protected 0 → 1
       2.78s                                │ C 1.95s │ C: reads stock: 9
                                            │         │ B: resumes
                                            │ C 1.95s │ B: EVAL Protected 0 → 0 ×2
       3.14s                                │ C 1.58s │ B: sells one, writes stock: 8
       3.21s                                │ C 1.52s │ B: EVAL Protected 0 → 0 ×60
       4.21s                                │ C 2s    │ C: EVAL Protected 0 → 1 ×8
      14.91s                                │ C 1.65s │ C: sells one, writes stock: 8
                                            │ free    │ C: EVAL Protected 0 → 1
                                            │ free    │ B: EVAL Protected 0 → 0 ×62

      ! Error: B's process hangs: it has not answered finish after 12s.
  - name: overlap, by slow + held-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL Protected 0 → 1           │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.48s EVAL Protected 0 → 1           │ A 2s    │
            !! the reply is held up        │         │
      3.49s                                │ expired │
       3.7s                                │ B 2s    │ EVAL Protected 0 → 1
      3.75s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
