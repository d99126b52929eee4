# Written by: go run ./languages write redlock
version: 5.0.0-beta.2
runs: 331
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
         0s EVAL {exists,set} id-A → 1     │ A 2s    │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.48s EVAL {get,set} id-A → dropped  │ A 0.52s │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {exists,set} id-B → 1
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: false-failure, by partition (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-partition.B-send.B-send.181s
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,set} id-A → 1     │ A 2s    │
            reads stock: 10                │         │
      0.02s                                │ A 1.99s │ EVAL {exists,set} id-B → 0 ×2
       0.4s checks its context: all well   │ A 1.6s  │
            !! is cut off from Redis       │         │
      0.41s                                │ A 1.6s  │ EVAL {exists,set} id-B → 0 ×9
      1.48s EVAL {get,set} id-A → dropped  │ A 0.53s │
      2.02s                                │ expired │
      2.19s                                │ B 2s    │ EVAL {exists,set} id-B → 1
                                           │         │ reads stock: 10
            ✗ false-failure: B is told to stop for no reason

      ✗ Breaks: B got the lock, and no fault or rival harmed it, yet its work's
        context ended.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,set} id-A → 1     │ A 2s    │
      0.01s reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {exists,set} id-B → 1
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: false-failure, by stall (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-stall.B-send.B-send.181s
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,set} id-A → 1     │ A 2s    │
      0.01s reads stock: 10                │ A 1.99s │
      0.02s                                │ A 1.99s │ EVAL {exists,set} id-B → 0 ×2
       0.5s checks its context: all well   │ A 1.5s  │
            !! stalls                      │         │
                                           │ A 1.5s  │ EVAL {exists,set} id-B → 0 ×7
      2.01s                                │ expired │
      2.02s                                │ B 2s    │ EVAL {exists,set} id-B → 1
                                           │         │ reads stock: 10
            ✗ false-failure: B is told to stop for no reason

      ✗ Breaks: B got the lock, and no fault or rival harmed it, yet its work's
        context ended.
  - name: overlap, by slow + held-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,set} id-A → 1     │ A 2s    │
      0.01s reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.48s EVAL {get,set} id-A → 1        │ A 2s    │
            !! the reply is held up        │         │
      3.49s                                │ expired │
       3.7s                                │ B 2s    │ EVAL {exists,set} id-B → 1
      3.75s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
