# Written by: go run ./languages write shedlock
version: 7.10.1
runs: 165
stage: 3
limits:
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
  - overlap, by partition
  - lost-update, by slow
  - overlap, by slow
  - lost-update, by stall
  - overlap, by stall
findings:
  - name: foreign-delete, by clock-jump
    schedule: v1.A-try.A-send.A-step.A-step.clock-jump.B-try.B-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.18s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:28.31 │         │
              6Z@vm:uuid-A NX PX 1997 → OK │         │
            reads stock: 10                │ A 1.99s │
            sells one, writes stock: 9     │         │
      0.19s !! the clock of Redis leaps ahead by more than the TTL
      0.44s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:28.60
                                           │         │   3Z@vm:uuid-B NX PX 1997 → OK
      0.45s                                │ B 1.99s │ reads stock: 9
            DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by clock-jump
    schedule: v1.A-try.A-send.A-step.clock-jump.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.18s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:29.09 │         │
              0Z@vm:uuid-A NX PX 1999 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.48s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:29.36
                                           │         │   4Z@vm:uuid-B NX PX 1999 → OK
      0.54s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      0.55s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: foreign-delete, by evict
    schedule: v1.A-try.A-send.A-step.A-step.evict.B-try.B-send.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.25s SET job-lock:default:lock      │ A 1.99s │
              ADDED:2026-12-30T07:52:28.35 │         │
              5Z@vm:uuid-A NX PX 1999 → OK │         │
            reads stock: 10                │         │
            sells one, writes stock: 9     │         │
      0.26s !! Redis evicts job-lock:default:lock
      0.57s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:28.70
                                           │         │   8Z@vm:uuid-B NX PX 1999 → OK
                                           │ B 1.99s │ reads stock: 9
      0.59s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by evict
    schedule: v1.A-try.A-send.A-step.evict.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.12s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:29.74 │         │
              0Z@vm:uuid-A NX PX 1999 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis evicts job-lock:default:lock
       0.5s                                │ B 1.98s │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:29.97
                                           │         │   7Z@vm:uuid-B NX PX 1985 → OK
      0.57s                                │ B 1.92s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      0.58s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock
      0.59s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: foreign-delete, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.16s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:31.71 │         │
              2Z@vm:uuid-A NX PX 1999 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      2.16s                                │ expired │
      2.66s                                │ B 1.99s │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:34.07
                                           │         │   3Z@vm:uuid-B NX PX 1999 → OK
      2.71s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.91s sells one, writes stock: 9     │ B 1.74s │
      2.92s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
       0.2s SET job-lock:default:lock      │ A 1.99s │
              ADDED:2026-12-30T07:52:27.70 │         │
              2Z@vm:uuid-A NX PX 1994 → OK │         │
      0.21s reads stock: 10                │         │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
       2.2s                                │ expired │
      2.68s                                │ B 1.99s │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:30.13
                                           │         │   2Z@vm:uuid-B NX PX 1995 → OK
      2.73s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.93s sells one, writes stock: 9     │ B 1.74s │
      2.94s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock
      2.95s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.19s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:29.05 │         │
              0Z@vm:uuid-A NX PX 1995 → OK │         │
            reads stock: 10                │ A 1.99s │
            sells one, writes stock: 9     │         │
      0.21s !! Redis restarts: it keeps its keys, and forgets its scripts
                                           │ A 1.98s │
            gets an error:                 │ A 1.97s │
              net.javacrumbs.shedlock.supp │         │
              ort.LockException, Can not   │         │
              remove node                  │         │
      0.49s                                │ A 1.69s │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:29.35
                                           │         │   3Z@vm:uuid-B NX PX 1997
                                           │         │   → nil
       0.5s                                │         │ gets ErrBusy
      1.15s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.04s.
  - name: foreign-delete, by slow
    schedule: v1.A-try.A-send.A-step.A-slow.181s.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.18s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:31.11 │         │
              2Z@vm:uuid-A NX PX 1999 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      2.18s                                │ expired │
      2.59s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:33.50
                                           │         │   4Z@vm:uuid-B NX PX 1994 → OK
      2.64s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      2.65s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by slow
    schedule: v1.A-try.A-send.A-step.A-slow.181s.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.18s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:31.11 │         │
              2Z@vm:uuid-A NX PX 1999 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      2.18s                                │ expired │
      2.59s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:33.50
                                           │         │   4Z@vm:uuid-B NX PX 1994 → OK
      2.64s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      2.65s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
  - name: foreign-delete, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.19s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:31.68 │         │
              3Z@vm:uuid-A NX PX 1993 → OK │         │
       0.2s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! stalls                      │         │
       2.2s                                │ expired │
      2.75s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:34.08
                                           │         │   5Z@vm:uuid-B NX PX 1995 → OK
       2.8s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            resumes                        │         │
         3s sells one, writes stock: 9     │ B 1.74s │
      3.01s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock

      ✗ Breaks: A's DEL removed B's lock while B was still working.
  - name: never-told, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.19s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T07:52:31.68 │         │
              3Z@vm:uuid-A NX PX 1993 → OK │         │
       0.2s reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! stalls                      │         │
       2.2s                                │ expired │
      2.75s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T07:52:34.08
                                           │         │   5Z@vm:uuid-B NX PX 1995 → OK
       2.8s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            resumes                        │         │
         3s sells one, writes stock: 9     │ B 1.74s │
      3.01s DEL job-lock:default:lock → 1  │ free    │
            ✗ foreign-delete: A deleted B's lock
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A's DEL removed B's lock while B was still working; and A lost the
        lock during its work, but its context never ended and its call returned nil.
