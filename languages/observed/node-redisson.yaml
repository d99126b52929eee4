# Written by: go run ./languages write node-redisson
version: 1.0.4
runs: 479
mistakes:
  - id: renewal-outlives-call
    command: EVAL {hexists,pexpire} 2000
    findings:
      - name: deadlock, by error-reply
        schedule: v1.A-try.A-send.A-step.A-step.A-error-reply.B-try.B-send.end
        timeline: |2
           time A                              │ Redis   │ B, C
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s EVAL {exists,hexists,hincrby}  │ A 2s    │
                  2000 → nil                   │         │
          0.02s reads stock: 10                │ A 1.98s │
                sells one, writes stock: 9     │         │
          0.05s EVAL {get,hexists,hincrby} 0   │ A 1.95s │
                  → BUSY Redis is busy running │         │
                  a script.                    │         │
                !! Redis did not run that      │         │
                  command                      │         │
                gets an error: ReplyError,     │         │
                  BUSY Redis is busy running a │         │
                  script.                      │         │
          0.26s                                │ A 1.75s │ B: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1746
          0.27s                                │ A 1.74s │ B: is refused: the lock is
                                               │         │   busy
           0.7s                                │ A 1.3s  │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1301
                EVAL {hexists,pexpire} 2000    │ A 2s    │
                  → 1 ×13                      │         │
          1.92s                                │ A 1.45s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1456
          3.13s                                │ A 1.58s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1580
          4.35s                                │ A 1.71s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1706
          5.55s                                │ A 1.84s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1841
          6.76s                                │ A 1.98s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1977
          7.96s                                │ A 1.44s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1439
          9.18s                                │ A 1.56s │ C: EVAL
                                               │         │   {exists,hexists,hincrby}
                                               │         │   2000 → 1563
          9.19s ✗ deadlock: after 8.5s, C is still kept out

          ✗ Breaks: A's key does not expire within 8.5s, though nobody is working.
  - id: renewal-stops-after-error
    command: EVAL {hexists,pexpire} 2000
    findings:
      - name: overlap, by slow + error-reply
        schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
          0.01s EVAL {exists,hexists,hincrby}  │ A 2s    │
                  2000 → nil                   │         │
                reads stock: 10                │ A 1.99s │
                checks that it may go on: yes  │         │
                !! its work is slow            │         │
          0.69s EVAL {hexists,pexpire} 2000    │ A 1.32s │
                  → BUSY Redis is busy running │         │
                  a script.                    │         │
                !! Redis did not run that      │         │
                  command                      │         │
          2.01s                                │ expired │
          3.11s                                │ B 2s    │ EVAL {exists,hexists,hincrby}
                                               │         │   2000 → nil
          3.18s                                │ B 1.93s │ reads stock: 10
                ✗ overlap: A and B are both in their work

          ✗ Breaks: B started work while A still believed that it held the lock.
      - name: lost-update, by slow + error-reply
        schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send.A-step.A-send.A-send.B-step.B-step
  - id: uncaught-redis-error
    command: SUBSCRIBE redisson_lock__channel:{lock}
    findings:
      - name: exit, by error-reply (waiting)
        schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-step.A-send.A-send.B-error-reply
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s EVAL {exists,hexists,hincrby}  │ A 2s    │
                  2000 → nil                   │         │
          0.01s reads stock: 10                │         │
          0.02s                                │ A 1.98s │ EVAL {exists,hexists,hincrby}
                                               │         │   2000 → 1983
          0.04s                                │ A 1.96s │ EVAL {exists,hexists,hincrby}
                                               │         │   2000 → 1963
                sells one, writes stock: 9     │         │
                EVAL {get,hexists,hincrby} 0   │ free    │
                  → 1                          │         │
          0.05s DEL                            │ free    │
                  redisson_unlock_latch:{lock} │         │
                  :uuid-A3 → 1                 │         │
                                               │ free    │ SUBSCRIBE
                                               │         │   redisson_lock__channel:{lock
                                               │         │   }
                                               │         │   → BUSY Redis is busy running
                                               │         │   a script.
                                               │         │ !! Redis did not run that
                                               │         │   command
          0.11s ✗ exit: B's process exits

          ✗ Breaks: B's process exited after a fault that it should have survived.
