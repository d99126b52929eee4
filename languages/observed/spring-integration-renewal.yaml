# Written by: go run ./languages write spring-integration-renewal
version: 7.2.1
runs: 370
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
  - lost-update, by slow + held-reply
doubts:
  - 'v1.A-try.A-send.A-step.A-step.A-send.A-again.A-send.A-step: move 8, "A-step": real processes cannot make it now'
findings:
  - name: deadlock, by error-reply
    schedule: v1.A-try.A-send.A-step.A-step.A-error-reply.B-try.B-send.A-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.15s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.16s reads stock: 10                │ A 1.99s │
            sells one, writes stock: 9     │         │
      0.17s DELEX locks:lock IFEQ uuid-A   │ A 1.98s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
            gets an error:                 │         │
              org.springframework.dao.Inva │         │
              lidDataAccessApiUsageExcepti │         │
              on, BUSY Redis is busy       │         │
              running a script.            │         │
       0.3s                                │ A 1.85s │ B: EVAL {get,pexpire,set}
                                           │         │   uuid-B → nil
                                           │         │ B: gets ErrBusy
            SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK ×14         │         │
      1.11s                                │ A 1.86s │ C: EVAL {get,pexpire,set}
                                           │         │   uuid-C → nil ×8
      9.59s ✗ deadlock: after 8.49s, C is still kept out

      ✗ Breaks: A's key does not run out in 8.49s, though nobody is working.
  - name: deadlock, by lag (waiting)
    schedule: v1.A-try.A-send.B-wait.lag.A-step.A-step.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
       0.2s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.23s reads stock: 10                │ A 1.98s │
      0.27s SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK             │         │
      0.35s !! Redis fails over to a replica that lacks the last write
                                           │ A 1.85s │
      0.36s                                │         │ B: gets an error:
                                           │         │   org.springframework.dao.Cann
                                           │         │   otAcquireLockException,
                                           │         │   Failed to lock mutex at
                                           │         │   locks:lock
      0.45s sells one, writes stock: 9     │ A 1.75s │
      0.47s gets an error:                 │ A 1.74s │
              org.springframework.data.red │         │
              is.RedisConnectionFailureExc │         │
              eption, Unexpected end of    │         │
              stream.                      │         │
      0.95s SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK ×14         │         │
      1.32s                                │ A 1.62s │ C: EVAL {get,pexpire,set}
                                           │         │   uuid-C → nil ×8
      9.78s ✗ deadlock: after 8.47s, C is still kept out

      ✗ Breaks: A's key does not run out in 8.47s, though nobody is working.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send.A-heal
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.16s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.18s reads stock: 10                │ A 1.98s │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      0.21s SET locks:lock uuid-A IFEQ     │ A 1.95s │
              uuid-A EX 2 → dropped        │         │
      2.16s                                │ expired │
      2.58s                                │ B 2s    │ EVAL {get,pexpire,set} uuid-B
                                           │         │   → 1
      2.65s can reach Redis again          │ B 1.93s │
      2.66s                                │ B 1.92s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: deadlock, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.end
    timeline: |2
       time A                              │ Redis   │ B, C
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.22s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.25s reads stock: 10                │ A 1.97s │
            sells one, writes stock: 9     │         │
      0.27s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.95s │
      0.28s gets an error:                 │ A 1.94s │
              org.springframework.data.red │         │
              is.RedisConnectionFailureExc │         │
              eption, Unexpected end of    │         │
              stream.                      │         │
      0.59s                                │ A 1.63s │ B: EVAL {get,pexpire,set}
                                           │         │   uuid-B → nil
            SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK             │         │
                                           │         │ B: gets ErrBusy
      1.27s SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK             │         │
       1.5s ✗ late-release: nobody is working, yet the lock is taken
      1.52s                                │ A 1.75s │ C: EVAL {get,pexpire,set}
                                           │         │   uuid-C → nil ×8
      1.94s SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK ×12         │         │
      9.96s ✗ deadlock: after 8.46s, C is still kept out

      ✗ Breaks: A's key does not run out in 8.46s, though nobody is working.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.22s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.25s reads stock: 10                │ A 1.97s │
            sells one, writes stock: 9     │         │
      0.27s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.95s │
      0.28s gets an error:                 │ A 1.94s │
              org.springframework.data.red │         │
              is.RedisConnectionFailureExc │         │
              eption, Unexpected end of    │         │
              stream.                      │         │
      0.59s                                │ A 1.63s │ EVAL {get,pexpire,set} uuid-B
                                           │         │   → nil
            SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK             │         │
                                           │         │ gets ErrBusy
      1.27s SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK             │         │
       1.5s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.77s.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.15s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.16s reads stock: 10                │ A 1.98s │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.15s                                │ expired │
       2.5s                                │ B 2s    │ EVAL {get,pexpire,set} uuid-B
                                           │         │   → 1
      2.56s                                │ B 2s    │ SET locks:lock uuid-B IFEQ
                                           │         │   uuid-B EX 2 → OK
      2.58s                                │ B 1.99s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by slow + held-reply
    schedule: v1.A-try.A-send.A-step.A-slow.next.A-held-reply.181s.B-try.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.15s EVAL {get,pexpire,set} uuid-A  │ A 2s    │
              → 1                          │         │
      0.16s reads stock: 10                │ A 1.98s │
            checks its context: all well   │         │
            !! its work is slow            │         │
      0.19s SET locks:lock uuid-A IFEQ     │ A 2s    │
              uuid-A EX 2 → OK             │         │
            !! the reply is held up        │         │
      2.19s                                │ expired │
      2.68s                                │ B 2s    │ EVAL {get,pexpire,set} uuid-B
                                           │         │   → 1
      2.76s                                │ B 1.91s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
