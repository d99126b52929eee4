# Written by: go run ./languages write python-redis-lock
version: 4.0.1
runs: 457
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
    schedule: v1.A-try.A-send.A-held-reply.181s.B-try.B-send.B-send.A-heal.A-step.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s GET lock:lock → nil            │ free    │
      0.01s SET lock:lock id-A NX EX 2     │ A 2s    │
              → OK                         │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.22s                                │ free    │ GET lock:lock → nil
                                           │ B 2s    │ SET lock:lock id-B NX EX 2
                                           │         │   → OK
                                           │         │ reads stock: 10
            the hold-up ends               │         │
            receives OK                    │         │
      2.27s reads stock: 10                │ B 1.95s │
            ✗ overlap: B and A are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del,lpush} id-A → 1  │ B 1.95s │
            gets an error: Lock(lock:lock) │         │
              is not acquired or it        │         │
              already expired.             │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: overlap, by held-reply
    schedule: v1.A-try.A-send.A-held-reply.181s.A-heal.B-try.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s GET lock:lock → nil            │ free    │
            SET lock:lock id-A NX EX 2     │ A 1.99s │
              → OK                         │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.23s the hold-up ends               │         │
            receives OK                    │         │
            reads stock: 10                │         │
                                           │ free    │ GET lock:lock → nil
                                           │ B 2s    │ SET lock:lock id-B NX EX 2
                                           │         │   → OK
      2.28s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by partition
    schedule: v1.A-try.A-send.A-send.A-step.A-partition.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s GET lock:lock → nil            │ free    │
            SET lock:lock id-A NX EX 2     │ A 2s    │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      1.35s EVAL {get,ttl,expire} id-A     │ A 0.66s │
              → dropped                    │         │
      2.02s                                │ expired │
      2.23s                                │ free    │ GET lock:lock → nil
                                           │ B 2s    │ SET lock:lock id-B NX EX 2
                                           │         │   → OK
      2.28s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: overlap, by stall
    schedule: v1.A-try.A-send.A-send.A-step.A-stall.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s GET lock:lock → nil            │ free    │
      0.01s SET lock:lock id-A NX EX 2     │ A 2s    │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ free    │ GET lock:lock → nil
                                           │ B 2s    │ SET lock:lock id-B NX EX 2
                                           │         │   → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
  - name: lost-update, by slow + error-reply
    schedule: v1.A-try.A-send.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send.B-send.A-step.A-send.B-step.B-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s GET lock:lock → nil            │ free    │
      0.01s SET lock:lock id-A NX EX 2     │ A 2s    │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.34s EVAL {get,ttl,expire} id-A     │ A 0.66s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      2.01s                                │ expired │
      3.76s                                │ free    │ GET lock:lock → nil
                                           │ B 2s    │ SET lock:lock id-B NX EX 2
                                           │         │   → OK
      3.81s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      3.82s EVAL {get,del,lpush} id-A → 1  │ B 1.95s │
            gets an error: Lock(lock:lock) │         │
              is not acquired or it        │         │
              already expired.             │         │
                                           │         │ sells one, writes stock: 9
            ✗ lost-update: 2 sold, stock fell by 1

      ✗ Breaks: B wrote over another client's sale, so one item was sold twice.
  - name: overlap, by slow + error-reply
    schedule: v1.A-try.A-send.A-send.A-step.A-slow.next.A-error-reply.181s.B-try.B-send.B-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s GET lock:lock → nil            │ free    │
      0.01s SET lock:lock id-A NX EX 2     │ A 2s    │
              → OK                         │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      1.34s EVAL {get,ttl,expire} id-A     │ A 0.66s │
              → BUSY Redis is busy running │         │
              a script.                    │         │
            !! Redis did not run that      │         │
              command                      │         │
      2.01s                                │ expired │
      3.76s                                │ free    │ GET lock:lock → nil
                                           │ B 2s    │ SET lock:lock id-B NX EX 2
                                           │         │   → OK
      3.81s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work

      ✗ Breaks: B started work while A still believed that it held the lock.
