# The rules of the exercises. The types in ../puzzle.go explain each field, and en.yaml has their words.

puzzles:
  - {name: mailer, level: 5, fault: cancel, breaks: late-release, line: 'context.WithTimeout(ctx,'}
  - {name: billing, level: 5, fault: crash, breaks: deadlock, line: 'tx.PExpire('}
  - {name: inventory, level: 5, fault: stall, breaks: foreign-delete, line: 'tx.Del('}
  - {name: backup, level: 6, fault: partition, breaks: overlap, line: 'continue // a failure'}
  - {name: payroll, level: 6, fault: slow, breaks: late-release, line: 'if holder and holder ~='}
  - {name: reports, level: 6, fault: stall, breaks: foreign-delete, line: 'SetXX('}
  - {name: tickets, level: 5, fault: lost-reply, breaks: late-release, line: "redis.call('exists'"}
  - {name: coupons, level: 6, fault: failover, breaks: locked-out, also: lost-update, line: "redis.call('incr'"}

apps:
  - {name: counter, day: &usual {stock: 10, orders: &tea [{customer: ann, item: tea}, {customer: bob, item: tea}]}}
  - {name: members, day: *usual}
  - {name: ledger, day: *usual}
  - {name: bundles, day: {stock: 10, orders: [{customer: ann, item: tea, with: cup}, {customer: bob, item: cup, with: tea}]}}
  - {name: parcels, stalls: true, day: *usual}
  - {name: warehouse, stalls: true, day: {stock: 10, orders: *tea, slowwire: true}}
  - {name: lastone, stalls: true, day: {stock: 1, orders: *tea, slowwire: true, noredis: true}}
