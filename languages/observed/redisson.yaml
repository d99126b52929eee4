# Written by: go run ./languages write redisson
version: 4.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✗]
runs: 421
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
  - late-release, by lost-reply
  - lost-update, by partition
  - lost-update, by stall
findings:
  - name: lost-update, by held-reply
    schedule: v1.A-try.A-held-reply.181s.B-try.B-send.A-heal.A-step.A-step.A-send.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.05s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            !! the reply is held up        │         │
      2.06s                                │ expired │
      2.29s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
                                           │ B 1.99s │ reads stock: 10
            the hold-up ends               │         │
            receives nil                   │         │
      2.35s reads stock: 10                │ B 1.94s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
      2.36s EVAL {get,hexists,hincrby} 0   │ B 1.93s │
              → nil                        │         │
      2.37s DEL                            │ B 1.92s │
              redisson_unlock_latch:{lock} │         │
              :id-A2 → 0                   │         │
            gets an error:                 │         │
              java.lang.IllegalMonitorStat │         │
              eException, attempt to       │         │
              unlock lock, not locked by   │         │
              current thread by node id,   │         │
              uuid-A thread-i…             │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: overlap, by held-reply
    schedule: v1.A-try.A-held-reply.181s.A-heal.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.04s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            !! the reply is held up        │         │
      2.05s                                │ expired │
      2.25s the hold-up ends               │         │
            receives nil                   │         │
      2.27s reads stock: 10                │         │
      2.33s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.41s                                │ B 1.92s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.09s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.13s reads stock: 10                │ A 1.97s │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.83s EVAL {hexists,pexpire} 2000    │ A 1.27s │
              → dropped                    │         │
       2.1s                                │ expired │
      2.42s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
       2.5s                                │ B 1.92s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.A-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.08s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.11s reads stock: 10                │ A 1.97s │
            sells one, writes stock: 9     │         │
      0.13s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.95s │
      0.35s                                │ A 1.73s │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → 1728
      0.37s                                │ A 1.72s │ gets ErrBusy
      0.83s EVAL {hexists,pexpire} 2000    │ A 2s    │
              → [1] ×4                     │         │
      3.17s gets an error:                 │ A 1.7s  │
              org.redisson.client.RedisRes │         │
              ponseTimeoutException, Redis │         │
              server response timeout      │         │
              (3000 ms) occurred after 0   │         │
              of 4 retry a…                │         │
      3.85s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.02s.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.07s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.09s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.08s                                │ expired │
      2.35s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.42s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
