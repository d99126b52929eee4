# Written by: go run ./languages write node-redisson
version: 1.0.4
runs: 479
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
    schedule: v1.A-try.A-send.A-step.A-step.A-error-reply.B-try.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            EVAL {get,hexists,hincrby} 0   │ A 2s    │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
            gets an error: ReplyError,     │         │
              BUSY Redis is busy running a │         │
              script.                      │         │
      0.21s                                │ A 1.79s │ B: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1791
      0.22s                                │ A 1.78s │ B: gets ErrBusy
      0.64s                                │ A 1.36s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1360
      0.67s EVAL {hexists,pexpire} 2000    │ A 2s    │
              → 1 ×13                      │         │
      1.85s                                │ A 1.5s  │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1497
      3.07s                                │ A 1.62s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1627
      4.28s                                │ A 1.75s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1747
      5.48s                                │ A 1.88s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1883
      6.68s                                │ A 1.35s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1348
      7.88s                                │ A 1.48s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1482
      9.09s                                │ A 1.61s │ C: EVAL
                                           │         │   {exists,hexists,hincrby}
                                           │         │   2000 → 1613
            ✗ deadlock: after 8.46s, C is still kept out

      ✗ Breaks: A's key does not run out in 8.46s, though nobody is working.
  - name: exit, by error-reply (waiting)
    schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-send.B-error-reply
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            reads stock: 10                │         │
      0.02s                                │ A 1.99s │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → 1988
      0.03s                                │ A 1.98s │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → 1976
            sells one, writes stock: 9     │         │
      0.04s EVAL {get,hexists,hincrby} 0   │ free    │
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
                                           │         │ reads stock: 10
            the hold-up ends               │         │
            receives nil                   │         │
      2.29s reads stock: 10                │ B 1.94s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,hexists,hincrby} 0   │ B 1.94s │
              → nil                        │         │
       2.3s DEL                            │ B 1.92s │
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
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.21s the hold-up ends               │         │
            receives nil                   │         │
      2.22s reads stock: 10                │         │
                                           │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.67s EVAL {hexists,pexpire} 2000    │ A 1.33s │
              → dropped                    │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: lost-update, by slow + error-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send.A-step.A-send.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s EVAL {exists,hexists,hincrby}  │ A 2s    │
              2000 → nil                   │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s EVAL {hexists,pexpire} 2000    │ A 1.33s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      2.01s                                │ expired │
      3.09s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      3.14s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,hexists,hincrby} 0   │ B 1.94s │
              → nil                        │         │
      3.16s DEL                            │ B 1.93s │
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
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.67s EVAL {hexists,pexpire} 2000    │ A 1.33s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      2.01s                                │ expired │
      3.09s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                           │         │   2000 → nil
      3.14s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
