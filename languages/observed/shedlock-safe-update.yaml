# Written by: go run ./languages write shedlock-safe-update
version: 7.10.1
runs: 151
stage: 5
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
  - name: never-told, by clock-jump
    schedule: v1.A-try.A-send.A-step.clock-jump.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.15s SET job-lock:default:lock      │ A 1.99s │
              ADDED:2026-12-30T08:51:48.67 │         │
              7Z@vm:uuid-A NX PX 1996 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! the clock of Redis leaps ahead by more than the TTL
      0.42s                                │ B 1.99s │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T08:51:48.92
                                           │         │   8Z@vm:uuid-B NX PX 1996 → OK
      0.48s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del}                 │ B 1.93s │
              ADDED:2026-12-30T08:51:48.67 │         │
              7Z@vm:uuid-A → 0             │         │
      0.49s ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by evict
    schedule: v1.A-try.A-send.A-step.evict.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.15s SET job-lock:default:lock      │ A 1.99s │
              ADDED:2026-12-30T08:51:44.06 │         │
              8Z@vm:uuid-A NX PX 1995 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! Redis evicts job-lock:default:lock
      0.47s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T08:51:44.31
                                           │         │   5Z@vm:uuid-B NX PX 1998 → OK
      0.52s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
      0.54s EVAL {get,del}                 │ B 1.93s │
              ADDED:2026-12-30T08:51:44.06 │         │
              8Z@vm:uuid-A → 0             │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by partition
    schedule: v1.A-try.A-send.A-step.A-partition.181s.B-try.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.14s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T08:51:48.60 │         │
              0Z@vm:uuid-A NX PX 1998 → OK │         │
            reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! is cut off from Redis       │         │
      2.14s                                │ expired │
      2.41s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T08:51:50.94
                                           │         │   6Z@vm:uuid-B NX PX 1999 → OK
      2.46s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            can reach Redis again          │         │
      2.67s sells one, writes stock: 9     │ B 1.74s │
            EVAL {get,del}                 │ B 1.74s │
              ADDED:2026-12-30T08:51:48.60 │         │
              0Z@vm:uuid-A → 0             │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.16s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T08:51:43.49 │         │
              0Z@vm:uuid-A NX PX 1997 → OK │         │
      0.17s reads stock: 10                │ A 1.99s │
            sells one, writes stock: 9     │         │
            !! Redis restarts: it keeps its keys, and forgets its scripts
      0.18s gets an error:                 │ A 1.98s │
              net.javacrumbs.shedlock.supp │         │
              ort.LockException, Can not   │         │
              remove node                  │         │
      0.44s                                │ A 1.72s │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T08:51:43.75
                                           │         │   9Z@vm:uuid-B NX PX 1993
                                           │         │   → nil
                                           │         │ gets ErrBusy
      1.08s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.08s.
  - name: never-told, by slow
    schedule: v1.A-try.A-send.A-step.A-slow.181s.B-try.B-send.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.21s SET job-lock:default:lock      │ A 1.99s │
              ADDED:2026-12-30T08:51:47.07 │         │
              7Z@vm:uuid-A NX PX 1995 → OK │         │
            reads stock: 10                │         │
            checks its context: all well   │         │
            !! its work is slow            │         │
      2.21s                                │ expired │
      2.54s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T08:51:49.49
                                           │         │   1Z@vm:uuid-B NX PX 1999 → OK
       2.6s                                │ B 1.95s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            sells one, writes stock: 9     │         │
            EVAL {get,del}                 │ B 1.94s │
              ADDED:2026-12-30T08:51:47.07 │         │
              7Z@vm:uuid-A → 0             │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
  - name: never-told, by stall
    schedule: v1.A-try.A-send.A-step.A-stall.181s.B-try.B-send.A-heal.A-step.A-send
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
      0.13s SET job-lock:default:lock      │ A 2s    │
              ADDED:2026-12-30T08:51:44.77 │         │
              9Z@vm:uuid-A NX PX 1998 → OK │         │
            reads stock: 10                │ A 1.99s │
            checks its context: all well   │         │
            !! stalls                      │         │
      2.13s                                │ expired │
      2.49s                                │ B 2s    │ SET job-lock:default:lock
                                           │         │   ADDED:2026-12-30T08:51:47.12
                                           │         │   0Z@vm:uuid-B NX PX 1998 → OK
      2.55s                                │ B 1.94s │ reads stock: 10
            ✗ overlap: A and B are both in their work
            resumes                        │         │
      2.75s sells one, writes stock: 9     │ B 1.74s │
      2.76s EVAL {get,del}                 │ B 1.73s │
              ADDED:2026-12-30T08:51:44.77 │         │
              9Z@vm:uuid-A → 0             │         │
            ✗ never-told: A never learns that it lost the lock

      ✗ Breaks: A lost the lock during its work, but its context never ended and its
        call returned nil.
