# Written by: go run ./languages write node-redisson
version: 1.0.4
runs: 474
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
  - name: deadlock, by error-reply
    schedule: v1.A-try.A-send.A-step.A-step.A-error-reply.B-try.B-send.A-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.01s reads stock: 10                │ A 1.99s │
            sells one, writes stock: 9     │         │
            EVAL {get,hexists,hincrby} 0   │ A 1.99s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      0.02s gets an error: ReplyError,     │ A 1.98s │
              BUSY Redis is busy running a │         │
              script.                      │         │
      0.23s                                │ A 1.78s │ B: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1776
                                           │ A 1.77s │ B: gets ErrBusy
      0.65s                                │ A 1.35s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1351
      0.69s EVAL {hexists,pexpire} 2000    │ A 2s    │
              → 1 ×13                      │         │
      1.87s                                │ A 1.5s  │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1496
      3.07s                                │ A 1.65s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1647
      4.28s                                │ A 1.78s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1781
      5.49s                                │ A 1.93s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1927
      6.69s                                │ A 1.39s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1394
       7.9s                                │ A 1.53s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1527
      9.11s                                │ A 1.65s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1654
            ✗ deadlock: after 8.48s, C is still kept out

      ✗ Breaks: A's key does not run out in 8.48s, though nobody is working.
  - name: exit, by error-reply (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-send.B-error-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            reads stock: 10                │         │
      0.02s                                │ A 1.99s │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → 1987
      0.04s                                │ A 1.97s │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → 1969
            sells one, writes stock: 9     │         │
            EVAL {get,hexists,hincrby} 0   │ free    │
              → 1                          │         │
            DEL                            │ free    │
              redisson_unlock_latch:{lock} │         │
              :uuid-A3 → 1                 │         │
                                           │ free    │ SUBSCRIBE
                                           │         │   redisson_lock__channel:{lock
                                           │         │   }
                                           │         │   → BUSY Redis is busy running
                                           │         │   a script.
                                           │         │ !! Redis did not run that
                                           │         │   command

      ! Error: B's process exited early (exit status 1).
  - name: lost-update, by held-reply
    schedule: v1.A-try.A-held-reply.181s.B-try.B-send.A-heal.A-step.A-step.A-send.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.23s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.24s                                │ B 1.99s │ reads stock: 10
            the hold-up ends               │         │
            receives nil                   │         │
      2.29s reads stock: 10                │ B 1.94s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
      2.31s EVAL {get,hexists,hincrby} 0   │ B 1.92s │
              → nil                        │         │
      2.33s DEL                            │ B 1.9s  │
              redisson_unlock_latch:{lock} │         │
              :uuid-A3 → 0                 │         │
            gets an error: Error, attempt  │         │
              to unlock lock, not locked   │         │
              by current client            │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: overlap, by held-reply
    schedule: v1.A-try.A-held-reply.181s.A-heal.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.22s the hold-up ends               │         │
            receives nil                   │         │
            reads stock: 10                │         │
      2.23s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.29s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.02s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
       0.7s EVAL {hexists,pexpire} 2000    │ A 1.3s  │
              → dropped                    │         │
      2.01s                                │ expired │
      2.24s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.29s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.02s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.02s                                │ expired │
      2.25s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
       2.3s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: lost-update, by slow + error-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send.A-step.A-send.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.01s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s EVAL {hexists,pexpire} 2000    │ A 1.32s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      2.01s                                │ expired │
      3.11s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      3.17s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,hexists,hincrby} 0   │ B 1.94s │
              → nil                        │         │
      3.18s DEL                            │ B 1.93s │
              redisson_unlock_latch:{lock} │         │
              :uuid-A3 → 0                 │         │
            gets an error: Error, attempt  │         │
              to unlock lock, not locked   │         │
              by current client            │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: overlap, by slow + error-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
      0.01s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.68s EVAL {hexists,pexpire} 2000    │ A 1.32s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      2.01s                                │ expired │
      3.11s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      3.17s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
