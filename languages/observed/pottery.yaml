# Written by: go run ./languages write pottery
version: 3.0.1
runs: 317
stage: 5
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
  - lost-update, by partition
  - overlap, by partition
  - lost-update, by slow
  - overlap, by slow
  - lost-update, by stall
  - overlap, by stall
findings:
  - name: late-release, by restart
    schedule: v1.A-try.A-send.A-step.A-step.restart.B-try.B-send.B-send.end
    timeline: |2
       time A                              │ Redis   │ B
      ─────────────────────────────────────┼─────────┼───────────────────────────────
         0s SET redlock:lock uuid-A NX PX  │ A 2s    │
              2000 → OK                    │         │
      0.01s reads stock: 10                │         │
            sells one, writes stock: 9     │         │
            !! Redis restarts: it keeps its keys, and forgets its scripts
            gets an error:                 │         │
              ('redlock:lock',             │         │
              frozenset({<redis.client.Red │         │
              is(<redis.connection.Connect │         │
              ionPool(<redis.connection.Co │         │
              nnection(host=127.0…         │         │
      0.11s                                │ A 1.89s │ SET redlock:lock uuid-B NX PX
                                           │         │   2000 → nil
      0.12s                                │ A 1.88s │ EVAL {get,del} uuid-B → 0
                                           │         │ gets ErrBusy
      0.61s ✗ late-release: nobody is working, yet the lock is taken

      ✗ Breaks: Every call has ended, but A's key keeps others out for 1.39s.
