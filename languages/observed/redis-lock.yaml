# Written by: go run ./languages write redis-lock
version: 1.0.0
runs: 298
stage: 4
limits:
  - unfair, by no fault (waiting)
  - lost-update, by clock-jump (waiting)
  - overlap, by clock-jump (waiting)
  - lost-update, by evict (waiting)
  - overlap, by evict (waiting)
  - lost-update, by failover (waiting)
  - overlap, by failover (waiting)
  - lost-update, by held-reply (waiting)
  - overlap, by held-reply (waiting)
  - lost-update, by lag (waiting)
  - overlap, by lag (waiting)
  - lost-update, by partition (waiting)
  - overlap, by partition (waiting)
  - lost-update, by slow (waiting)
  - overlap, by slow (waiting)
  - lost-update, by stall (waiting)
  - overlap, by stall (waiting)
findings:
  - name: foreign-delete, by clock-jump (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.clock-jump.B-wait.B-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728525128 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.11s                                │ B 2s    │ SET lock.lock 1798728525232 PX
                                           │         │   2000 NX → OK
                                           │         │ reads stock: 9
      0.12s DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by clock-jump (waiting)
    schedule: v1.A-wait.A-send.A-step.clock-jump.B-wait.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728532698 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.11s                                │ B 2s    │ SET lock.lock 1798728532802 PX
                                           │         │   2000 NX → OK
      0.17s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock
      0.18s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: foreign-delete, by evict (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.evict.B-wait.B-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728530305 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            !! Redis evicts lock.lock
      0.11s                                │ B 2s    │ SET lock.lock 1798728530409 PX
                                           │         │   2000 NX → OK
                                           │         │ reads stock: 9
      0.12s DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by evict (waiting)
    schedule: v1.A-wait.A-send.A-step.evict.B-wait.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728533531 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis evicts lock.lock
      0.11s                                │ B 2s    │ SET lock.lock 1798728533634 PX
                                           │         │   2000 NX → OK
      0.16s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: foreign-delete, by failover (waiting)
    schedule: v1.A-wait.A-send.A-step.failover.B-wait.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728531243 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
      0.01s !! Redis fails over to a replica that never saw these keys
      0.11s                                │ B 2s    │ SET lock.lock 1798728531353 PX
                                           │         │   2000 NX → OK
      0.16s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      0.17s DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by failover (waiting)
    schedule: v1.A-wait.A-send.A-step.failover.B-wait.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728529011 PX │ A 2s    │
              2000 NX → OK                 │         │
      0.01s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! Redis fails over to a replica that never saw these keys
      0.12s                                │ B 2s    │ SET lock.lock 1798728529125 PX
                                           │         │   2000 NX → OK
      0.17s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: never-told, by held-reply (waiting)
    schedule: v1.A-wait.A-held-reply.181s.A-heal.B-wait.B-send.A-step.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728528150 PX │ A 2s    │
              2000 NX → OK                 │         │
            !! the reply is held up        │         │
      2.01s                                │ expired │
      2.21s the hold-up ends               │         │
            receives OK                    │         │
            reads stock: 10                │         │
      2.22s                                │ B 2s    │ SET lock.lock 1798728530364 PX
                                           │         │   2000 NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: foreign-delete, by lag (waiting)
    schedule: v1.A-wait.A-send.A-step.lag.B-wait.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock.lock 1798728532389 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis fails over to a replica that lacks the last write
      0.11s                                │ B 2s    │ SET lock.lock 1798728532491 PX
                                           │         │   2000 NX → OK
      0.16s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by partition (waiting)
    schedule: v1.A-wait.A-send.A-step.A-partition.181s.B-wait.B-send.A-heal.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728530185 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock.lock 1798728532408 PX
                                           │         │   2000 NX → OK
      2.28s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.48s sells one, writes stock: 9     │ B 1.75s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by slow (waiting)
    schedule: v1.A-wait.A-send.A-step.A-slow.181s.B-wait.B-send.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728529029 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock.lock 1798728531242 PX
                                           │         │   2000 NX → OK
      2.27s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: foreign-delete, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-step.A-stall.181s.B-wait.B-send.A-heal.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET lock.lock 1798728531534 PX │ A 2s    │
              2000 NX → OK                 │         │
      0.01s reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            !! stalls                      │ A 1.99s │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock.lock 1798728533751 PX
                                           │         │   2000 NX → OK
                                           │         │ reads stock: 9
            resumes                        │         │
      2.23s DEL lock.lock → 1              │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by stall (waiting)
    schedule: v1.A-wait.A-send.A-step.A-stall.181s.B-wait.B-send.A-heal.A-step
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.01s SET lock.lock 1798728524217 PX │ A 2s    │
              2000 NX → OK                 │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.01s                                │ expired │
      2.22s                                │ B 2s    │ SET lock.lock 1798728526431 PX
                                           │         │   2000 NX → OK
      2.28s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            resumes                        │         │
      2.48s sells one, writes stock: 9     │ B 1.74s │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
