# Written by: go run ./languages write node
version: 5.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✗]
runs: 329
mistakes:
  - id: uncaught-redis-error
    command: EVAL {get,pexpire} uuid-A
    findings:
      - name: exit, by slow + error-reply
        schedule: v1.A-try.A-send.A-step.A-slow.next.A-error-reply
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
             0s SET mutex:lock uuid-A PX 2000  │ A 2s    │
                  NX → OK                      │         │
          0.01s reads stock: 10                │ A 1.99s │
                checks that it may go on: yes  │         │
                !! its work is slow            │         │
          1.63s EVAL {get,pexpire} uuid-A      │ A 0.38s │
                  → BUSY Redis is busy running │         │
                  a script.                    │         │
                !! Redis did not run that      │         │
                  command                      │         │
          1.65s ✗ exit: A's process exits

          ✗ Breaks: A's process exited after a fault that it should have survived.
  - id: loss-not-reported
    command: EVAL {get,del} uuid-A
    findings:
      - name: never-told, by clock-jump
        schedule: v1.A-try.A-send.A-step.clock-jump.B-try.B-send.A-step.A-send
        timeline: |2
           time A                              │ Redis   │ B
          ─────────────────────────────────────┼─────────┼───────────────────────────────
          0.01s SET mutex:lock uuid-A PX 2000  │ A 2s    │
                  NX → OK                      │         │
                reads stock: 10                │         │
                checks that it may go on: yes  │         │
                !! the clock of Redis leaps ahead by more than the TTL
          0.11s                                │ B 2s    │ SET mutex:lock uuid-B PX 2000
                                               │         │   NX → OK
          0.17s                                │ B 1.94s │ reads stock: 10
                ✗ overlap: A and B are both in their work
                sells one, writes stock: 9     │         │
          0.19s EVAL {get,del} uuid-A → 0      │ B 1.92s │
                ✗ never-told: A never learns that it lost the lock

          ✗ Breaks: A lost the lock during its work, but the work was not cancelled and
            the call gave no error.
      - name: never-told, by evict
        schedule: v1.A-try.A-send.A-step.evict.B-try.B-send.A-step.A-send
      - name: never-told, by failover
        schedule: v1.A-try.A-send.A-step.failover.B-try.B-send.A-step.A-send
      - name: never-told, by held-reply
        schedule: v1.A-try.A-held-reply.181s.A-heal.B-try.B-send.A-step.A-step.A-send
      - name: never-told, by partition (waiting)
        schedule: v1.A-try.A-send.B-wait.B-send.B-send.A-step.A-partition.B-send.B-send.181s.A-heal.A-step.A-send.A-send
