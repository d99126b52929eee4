# Released lock libraries: how to start each, its limits, and its defects.
# The texts are Markdown, for docs/bugs.md and docs/reference/libraries.md.
#
# A variant is one way to use a library.
#   args     what follows the language's own command: python, node, `java -jar locks.jar`, or
#            languages/go/target/adapter. Paths start at the repository's root.
#   nodes    how many servers it is given, if more than one
#   permits  how many it is given, if it is a semaphore
#   read_write true if it is a read-write lock
#   brief    true if its audit plays only briefStories, of observe.go
#   server   why it needs a real Redis, if it does
#   only     "try" or "wait", if it cannot do the other
#   column   its heading, if it is in the table of scenarios
#   unaudited  true if no audit of it is recorded
#   workaround true if it is only there to try out a defect's workaround
#   ci       true if `go run ./languages check` takes it: its column, and the audit if it has defects
#
# An adapter keeps the library's defaults but for the TTL; `setup` names any other setting. It says
# `lost` on any signal that the library gives. It sends no commands of its own to find that out.
#
# A limit is no bug: the library states it, or it follows from the design.
#
# `also` has each other mistake that the audit names, with what bears it out in the library's source.
#
# A defect is behaviour that goes against the library's manual or its purpose, and that the manual
# does not warn of.
#   at       the file in the released package, and the line
#   same_as  the defect of another library that this one shares, and whose words it takes
#   mistake  the entry of the catalogue that its cause is, by our reading of the source. The audit is
#            never given this.
#   workaround
#            how to avoid it, and a variant that does so. The audit of that variant must not find the
#            mistake, nor any that the defect's own variant lacks.
#   report   a thread in the library's tracker, and what it says. None of them is ours.
#   reproduction
#            a program that shows it without locklab. Add HOST:PORT to `run`. It exits 0 if the
#            defect showed, 3 if it did not, and with another code if it could not run. It needs its
#            language's adapters to be built; for Go, `go -C languages/go build -o target/ ./...`.
#   audit    the finding that shows it, by its name in the variant's file in observed/. The audit is
#            never given this. A schedule is played for the page in place of the finding's own.
#   missed   why no finding shows it, if none does

libraries:
  # Java

  - name: Spring Integration
    version: 7.2.1
    language: java
    package: org.springframework.integration:spring-integration-redis
    variants:
      - {name: spring-integration-renewal, what: "`RedisLockRegistry`, with `setRenewalTaskScheduler`", args: [spring-integration-renewal]}
      - {name: spring-integration, workaround: true, args: [spring-integration]}
    limits:
      - Without a scheduler for renewals, a lock expires during long work.
      - A holder learns of a lost lock only when `unlock` throws.
    defects:
      - id: spring-integration-failed-unlock
        title: After an unlock that fails, the lock is renewed without end
        harm: >-
          If Redis answers one `unlock` with an error, the thread leaves but the renewals go on. No other process gets
          the lock until this one ends, or takes and releases the same lock again. A second `unlock` is refused.
        at: {file: org/springframework/integration/redis/util/RedisLockRegistry.java, line: 698}
        cause: "`removeLockKey` stops the renewals only after the delete has succeeded."
        reproduction:
          file: languages/java/src/main/java/bugs/SpringIntegrationFailedUnlock.java
          run: java -cp languages/java/target/locks.jar bugs.SpringIntegrationFailedUnlock
        audit: {variant: spring-integration-renewal, finding: "deadlock, by error-reply"}
        mistake: renewal-outlives-call
        workaround:
          variant: spring-integration
          how: Set no scheduler, and give the registry an expiry that is longer than the work.

  - name: ShedLock
    version: 7.10.1
    language: java
    package: net.javacrumbs.shedlock:shedlock-provider-redis-spring
    variants:
      - {name: shedlock, what: "`RedisLockProvider`", args: [shedlock], only: try, ci: true}
      - {name: shedlock-safe-update, what: "`RedisLockProvider`, with `safeUpdate(true)`", args: [shedlock-safe-update], only: try}
    limits:
      - If a task runs longer than `lockAtMostFor`, several processes may hold the lock.
      - The lock may be lost when the Redis master fails.
    also:
      loss-not-reported: The safe unlock ignores its script's answer.
    defects:
      - id: shedlock-late-unlock
        title: By default, an unlock can delete the next holder's lock
        harm: >-
          If an unlock reaches Redis after its key has expired, it frees whoever holds the lock by then. Two tasks then
          run together. The manual warns of a task that runs too long, but this also happens when every task is in time.
        at: {file: net/javacrumbs/shedlock/provider/redis/support/InternalRedisLockProvider.java, line: 114}
        cause: The unlock is a plain `DEL`, with no check of the owner. The safe script beside it is off by default.
        report:
          url: https://github.com/lukas-krecan/ShedLock/pull/2584
          says: A merged change that makes the unlock check the owner. In this version the check is an option.
        reproduction:
          file: languages/java/src/main/java/bugs/ShedLockLateUnlock.java
          run: java -cp languages/java/target/locks.jar bugs.ShedLockLateUnlock
        audit:
          variant: shedlock
          finding: "foreign-delete, by stall"
          schedule: v1.A-try.A-send.A-step.A-step.A-stall.181s.B-try.B-send.A-heal.A-send
        mistake: release-without-owner-check
        workaround:
          variant: shedlock-safe-update
          how: Build the provider with `safeUpdate(true)`. Its Javadoc describes this case.

  - name: Redisson
    version: 4.8.0
    language: java
    package: org.redisson:redisson
    setup: It has two Netty threads and one idle connection, for a quick start.
    variants:
      - {name: redisson, what: "`getLock`, with its watchdog", args: [redisson], column: RLock, ci: true}
      - {name: redisson-lease, what: "`getLock`, with a lease time", args: [redisson-lease], column: lease, unaudited: true}
      - {name: redisson-fair, what: "`getFairLock`", args: [redisson-fair], column: fair, unaudited: true}
      - {name: redisson-fenced, what: "`getFencedLock`, with its token", args: [redisson-fenced], column: fenced, unaudited: true}
      - {name: redisson-spin, what: "`getSpinLock`", args: [redisson-spin], column: spin, unaudited: true}
      - {name: redisson-write, what: "`getReadWriteLock(…).writeLock()`", args: [redisson-write], column: write, unaudited: true}
      - {name: redisson-read-write, what: "`getReadWriteLock`, with its watchdog", args: [redisson-read-write], read_write: true, brief: true, server: miniredis cannot run the script that renews a read lock.}
      - {name: redisson-semaphore, what: "`getSemaphore`, with 2 permits", args: [redisson-semaphore], permits: 2, brief: true}
      - {name: redisson-expirable-semaphore, what: "`getPermitExpirableSemaphore`, with 2 permits and a lease time", args: [redisson-expirable-semaphore], permits: 2, brief: true}
    limits:
      - A lease time turns the watchdog off.
      - Only the fenced lock protects against a frozen holder, and only the fair lock promises an order.
    also:
      permit-leaks: The semaphore is one counter. It records no holder, so nothing returns a dead holder's permit.
      writer-starves: The read lock's script looks only at the lock's mode, and a waiting writer leaves no mark.

  # Python

  - name: sherlock
    version: 0.4.1
    language: python
    package: sherlock
    setup: Its `timeout` is infinite, so that a wait does not give up after 10 s.
    variants:
      - {name: sherlock, what: "`RedisLock`, with whole seconds", args: [languages/python/with_sherlock.py]}
      - {name: sherlock-no-expiry, what: "`RedisLock`, with `expire=None`", args: [languages/python/with_sherlock.py, None]}
      - {name: sherlock-float, what: "`RedisLock`, with `expire=1.5`", args: [languages/python/with_sherlock.py, "1.5"]}
    limits:
      - A lock expires during long work, unless the work calls `renew`.
    defects:
      - id: sherlock-no-expiry
        title: A lock that should never expire keeps nobody out
        harm: With `expire=None`, as in the README's first example, every caller gets the lock at once.
        at: {file: sherlock/lock.py, line: 416}
        cause: >-
          The script compares the text "-1" with the number -1. In Lua they always differ, so it runs `EXPIRE` with -1,
          which deletes the new key.
        report:
          url: https://github.com/py-sherlock/sherlock/pull/37
          says: A change from 2019 that describes the same harm. It was merged, but this version has the defect.
        reproduction:
          file: languages/python/bugs/sherlock_no_expiry.py
          run: languages/python/.venv/bin/python languages/python/bugs/sherlock_no_expiry.py
        audit: {variant: sherlock-no-expiry, finding: "overlap, by no fault"}
        mistake: acquire-leaves-no-key
        workaround:
          variant: sherlock
          how: Give `expire` an `int`.
      - id: sherlock-float-expiry
        title: An expiry that is a float leaves a key that never expires
        harm: >-
          The manual gives `expire` the type `float`. With 1.5, or even 60.0, `acquire` throws, and the lock then stays
          taken until someone deletes its key by hand.
        at: {file: sherlock/lock.py, line: 417}
        cause: The script sets the key, and then `EXPIRE` refuses the float. Redis does not undo a script that fails.
        reproduction:
          file: languages/python/bugs/sherlock_float_expiry.py
          run: languages/python/.venv/bin/python languages/python/bugs/sherlock_float_expiry.py
        audit: {variant: sherlock-float, finding: "late-release, by no fault"}
        mistake: command-always-fails
        workaround:
          variant: sherlock
          how: Give `expire` an `int`.

  - name: python-redis-lock
    version: 4.0.1
    language: python
    package: python-redis-lock
    variants:
      - {name: python-redis-lock, what: "`Lock`, with `auto_renewal=True`", args: [languages/python/with_python_redis_lock.py], ci: true}
      - {name: python-redis-lock-workaround, workaround: true, args: [languages/python/with_python_redis_lock.py, workaround]}
    limits:
      - By default `expire` is `None`, and a crash then leaves the lock taken for ever.
    defects:
      - id: python-redis-lock-failed-renewal
        title: One error ends the renewals
        harm: >-
          If Redis answers one renewal with an error, the lock expires while its holder works, though Redis is well
          again. The holder learns of it only when `release` throws.
        at: {file: redis_lock/__init__.py, line: 284}
        cause: The renewing thread catches no exception, so the first one ends it.
        reproduction:
          file: languages/python/bugs/python_redis_lock_failed_renewal.py
          run: languages/python/.venv/bin/python languages/python/bugs/python_redis_lock_failed_renewal.py
        audit: {variant: python-redis-lock, finding: "overlap, by slow + error-reply"}
        mistake: renewal-stops-after-error
        workaround:
          variant: python-redis-lock-workaround
          how: >-
            In a subclass, catch `RedisError` in `extend`, and set `_lock_renewal_interval` to a quarter of `expire`, so
            that there is time for more tries.

  - name: aioredlock
    version: 0.7.3
    language: python
    package: aioredlock
    setup: An acquire has one try, or tries without end. Renewals keep the default of three.
    variants:
      - {name: aioredlock, what: "`Aioredlock`, with its watchdog", args: [languages/python/with_aioredlock.py]}
      - {name: aioredlock-workaround, workaround: true, args: [languages/python/with_aioredlock.py, workaround]}
    limits:
      - "`lock.valid` has no timer, so it stays true when the key expires. A maintainer [says so](https://github.com/joanvila/aioredlock/issues/46)."
    also:
      loss-not-reported: The script that releases answers OK if the key is missing.
    defects:
      - id: aioredlock-retakes
        title: The watchdog takes a lost lock back, and says nothing
        harm: >-
          If the key is lost, a rival can take the lock, work and release it. The next renewal then makes the key again.
          `lock.valid` stays true and the release succeeds, so the holder never learns that its data may have changed.
        at: {file: aioredlock/algorithm.py, line: 171}
        cause: A renewal runs the same script as an acquire, and that script accepts a missing key.
        reproduction:
          file: languages/python/bugs/aioredlock_retakes.py
          run: languages/python/.venv/bin/python languages/python/bugs/aioredlock_retakes.py
        audit: {variant: aioredlock, finding: "never-told, by stall"}
        mistake: renewal-recreates-key
        workaround:
          variant: aioredlock-workaround
          how: >-
            Pass a `lock_timeout` that is longer than the work, which turns the watchdog off, and do not call `extend`.

  - name: redlock-py
    version: 1.0.8
    language: python
    package: redlock-py
    setup: An acquire has one try, or tries without end.
    variants:
      - {name: redlock-py, what: "`Redlock`, on three servers", args: [languages/python/with_redlock_py.py], nodes: 3}
      - {name: redlock-py-workaround, workaround: true, args: [languages/python/with_redlock_py.py, workaround], nodes: 3}
    limits:
      - Nothing renews a lock. It is good for the `validity` that it comes with.
    also:
      minority-fails-lock: "`lock` throws if any server fails, as its README says."
    defects:
      - id: redlock-py-one-node
        title: When `lock` throws, it leaves its keys on the servers that granted it
        harm: >-
          The README says that `lock` throws if any server fails. It does not say that the keys stay. The caller gets
          nothing to unlock, so if a majority had granted the lock, those keys keep everyone out for one TTL.
        at: {file: redlock/__init__.py, line: 112}
        cause: After it has counted a majority, `lock` throws the errors of the other servers, and does not delete its keys.
        report:
          url: https://github.com/SPSCommerce/redlock-py/pull/27
          says: A change from 2017 that would ignore the errors of a failed server.
        reproduction:
          file: languages/python/bugs/redlock_py_one_node.py
          run: languages/python/.venv/bin/python languages/python/bugs/redlock_py_one_node.py
        audit: {variant: redlock-py, finding: "late-release, by down"}
        mistake: keys-left-on-some-servers
        workaround:
          variant: redlock-py-workaround
          how: In a subclass, catch `RedisError` in `lock_instance`, and return `False`.

  - name: pottery
    version: 3.0.1
    language: python
    package: pottery
    variants:
      - {name: pottery, what: "`Redlock`", args: [languages/python/with_pottery.py]}
    limits:
      - A lock ends after `auto_release_time`. The work can call `extend`, three times by default, and ask `locked`.
      - An error of Redis counts as a refusal, unless `raise_on_redis_errors` is set.

  - name: redis-py
    version: 8.2.1
    language: python
    package: redis
    variants:
      - {name: python, what: "`Lock`, with a `timeout`", args: [languages/python/adapter.py], column: redis-py}
    limits:
      - "`timeout` is the lock's longest life. The work can call `extend` or `reacquire`."
      - By default `timeout` is `None`, and the key then never expires.

  # Node

  - name: redlock
    version: 5.0.0-beta.2
    language: node
    package: redlock
    setup: &redlock-setup A try has `retryCount` 0 and a wait has -1, as the manual says.
    variants:
      - {name: redlock, what: "`using`", args: [languages/node/with-redlock.js, redlock]}
      - {name: redlock-2, what: "The same, on two servers", args: [languages/node/with-redlock.js, redlock], nodes: 2}
      - {name: redlock-workaround, workaround: true, args: [languages/node/with-redlock.js, redlock, workaround]}
    limits: &redlock-limits
      - The signal is aborted only after a renewal has failed. No timer aborts it while a renewal waits or is tried again.
      - A failed acquire means "unavailable", whether the lock is held or Redis is down.
      - With one server, a failover can give the lock to two holders.
    also:
      no-lease-timer: "`using` aborts its signal only when `extend` has failed."
    defects:
      - id: redlock-late-reply
        title: The work starts on a lock that has already expired
        harm: >-
          If the grant takes longer than the TTL to come back, `acquire` still succeeds, and `using` starts the work
          while a rival holds the key. The signal is not yet aborted, so a check at the start of the work passes.
        at: {file: dist/esm/index.js, line: 211}
        cause: "`acquire` works out when the lock expires, but does not compare that with the clock, as Redlock requires."
        report:
          url: https://github.com/mike-marcacci/node-redlock/pull/369
          says: A change to redlock that would add this check.
        reproduction:
          file: languages/node/bugs/redlock-late-reply.js
          run: node languages/node/bugs/redlock-late-reply.js
        audit: {variant: redlock, schedule: &late-reply v1.A-try.A-held-reply.218s.B-try.B-send.A-heal}
        missed: >-
          It plays this run, and gives no verdict on it. The signal is aborted a millisecond into the work,
          and from outside that looks like work that was told before it began, which is sound.
        mistake: work-starts-on-expired-lock
        workaround:
          variant: redlock-workaround
          how: >-
            Give ioredis a `commandTimeout` that is well under the TTL. The program below shows that the work then does
            not start.
      - id: redlock-tie
        title: A tied vote hangs the call
        harm: >-
          With two servers, one yes and one no make the call wait for ever. It neither fails nor tries again. The manual
          asks for at least three servers and advises an odd number, so it steers users away from this. But it does not
          warn of a hang, and any even number is accepted.
        at: {file: dist/esm/index.js, line: 328}
        cause: An attempt ends only when a majority is for it or a majority is against it. A tie is neither.
        reproduction:
          file: languages/node/bugs/redlock-tie.js
          run: node languages/node/bugs/redlock-tie.js
        audit: {variant: redlock-2, finding: "hang, by no fault"}
        mistake: tied-vote-hangs
        workaround:
          variant: redlock
          how: Use an odd number of servers, as the manual advises.
      - id: redlock-long-wait
        title: A caller that has waited is told that its new lock is gone
        harm: >-
          After a wait longer than the TTL, the work starts and is aborted at once, though nothing has failed. Its lock
          is not renewed.
        at: {file: dist/esm/index.js, line: 204}
        cause: The lease is counted from the first try, and not from the try that succeeded.
        report:
          url: https://github.com/mike-marcacci/node-redlock/issues/296
          says: The same defect. A comment says that it is fixed in the source, but not released.
        reproduction:
          file: languages/node/bugs/redlock-long-wait.js
          run: node languages/node/bugs/redlock-long-wait.js
        audit: {variant: redlock, finding: "false-failure, by stall (waiting)"}
        mistake: lease-counted-from-first-try
        workaround:
          variant: redlock-workaround
          how: Wait in a loop of your own, with `retryCount` 0.

  - name: "@sesamecare-oss/redlock"
    version: 1.4.0
    language: node
    package: "@sesamecare-oss/redlock"
    setup: *redlock-setup
    variants:
      - {name: sesamecare-redlock, what: "`using`", args: [languages/node/with-redlock.js, "@sesamecare-oss/redlock"]}
      - {name: sesamecare-redlock-2, what: "The same, on two servers", args: [languages/node/with-redlock.js, "@sesamecare-oss/redlock"], nodes: 2}
      - {name: sesamecare-redlock-workaround, workaround: true, args: [languages/node/with-redlock.js, "@sesamecare-oss/redlock", workaround]}
    limits: *redlock-limits
    also:
      no-lease-timer: "`using` aborts its signal only when `extend` has failed."
    defects:
      - id: sesamecare-redlock-late-reply
        same_as: redlock-late-reply
        at: {file: src/index.ts, line: 235}
        audit: {variant: sesamecare-redlock, schedule: *late-reply}
        mistake: work-starts-on-expired-lock
        workaround:
          variant: sesamecare-redlock-workaround
      - id: sesamecare-redlock-tie
        same_as: redlock-tie
        at: {file: src/index.ts, line: 402}
        audit: {variant: sesamecare-redlock-2, finding: "hang, by no fault"}
        mistake: tied-vote-hangs
        workaround:
          variant: sesamecare-redlock-workaround
      - id: sesamecare-redlock-never-aborts
        title: After a wait with no limit, a lost lock is never reported
        harm: >-
          The manual offers `retryCount: -1` to wait for a lock. If that lock is then lost, the signal is never aborted
          and the work goes on beside the next holder's. When the work ends, `using` does not return.
        at: {file: src/index.ts, line: 113}
        cause: A renewal takes the settings of the acquire, so one that is refused is tried again for ever.
        report:
          url: https://github.com/sesamecare/redlock/issues/21
          says: A request for a separate `retryCount` for renewals. It does not describe this harm.
        reproduction:
          file: languages/node/bugs/sesamecare-redlock-never-aborts.js
          run: node languages/node/bugs/sesamecare-redlock-never-aborts.js
        audit: {variant: sesamecare-redlock, finding: "hang, by stall (waiting)"}
        mistake: refused-renewal-ignored
        workaround:
          variant: sesamecare-redlock-workaround
          how: Wait in a loop of your own, with `retryCount` 0.

  - name: redis-lock
    version: 1.0.0
    language: node
    package: redis-lock
    variants:
      - {name: redis-lock, what: "`lock`, on node-redis 4", args: [languages/node/with-redis-lock.js], only: wait}
    limits:
      - A lock ends after its `timeout`, and the next caller then gets it.
    defects:
      - id: redis-lock-late-release
        title: A late release deletes the next holder's lock
        harm: >-
          If a release is sent in time but arrives after its key has expired, it frees whoever holds the lock by then.
          Two callers then work together, though neither has passed its timeout.
        at: {file: index.js, line: 43}
        cause: The release checks the client's own clock, and then sends a plain `DEL`.
        report:
          url: https://github.com/errorception/redis-lock/issues/29
          says: A request from 2020 that a release should check the owner.
        reproduction:
          file: languages/node/bugs/redis-lock-late-release.js
          run: node languages/node/bugs/redis-lock-late-release.js
        audit: {variant: redis-lock, finding: "foreign-delete, by stall (waiting)"}
        mistake: release-without-owner-check

  - name: simple-redis-mutex
    version: 3.0.0
    language: node
    package: simple-redis-mutex
    setup: Its `pollingInterval` is a third of the TTL, as it is in the defaults.
    variants:
      - {name: simple-redis-mutex, what: "`lock` and `tryLock`, with the token", args: [languages/node/with-simple-redis-mutex.js]}
      - {name: simple-redis-mutex-refresh, what: "The same, and the work calls `refreshTimeout`", args: [languages/node/with-simple-redis-mutex.js, refresh]}
      - {name: simple-redis-mutex-workaround, workaround: true, args: [languages/node/with-simple-redis-mutex.js, workaround]}
    limits:
      - A lock ends after its `timeout`, unless the work calls `refreshTimeout`.
      - Waiters are not served in order.
    also:
      token-counter-lost: The token is a plain `INCR`.
      loss-not-reported: The release ignores its script's answer.
    defects:
      - id: simple-redis-mutex-token
        title: A holder whose lock has expired can get the higher fencing token
        harm: >-
          The tokens then give the wrong order. A store that checks them accepts the caller that has lost the lock, and
          refuses the one that holds it.
        at: {file: dist/index.js, line: 146}
        cause: The token comes from an `INCR` that is sent after the `SET`. The lock can change hands between the two.
        reproduction:
          file: languages/node/bugs/simple-redis-mutex-token.js
          run: node languages/node/bugs/simple-redis-mutex-token.js
        audit: {variant: simple-redis-mutex, finding: "locked-out, by stall"}
        mistake: token-not-atomic
      - id: simple-redis-mutex-refresh
        title: A refresh can change the next holder's lock
        harm: >-
          The manual says that a refresh of an expired lock has no effect. But a late one sets the expiry of the next
          holder's key. If that holder asked for a longer timeout, its lock is cut short and a third caller gets in.
        at: {file: dist/index.js, line: 152}
        cause: "`refreshTimeout` checks the owner with `GET`, and then sends `PEXPIRE` as a second command."
        reproduction:
          file: languages/node/bugs/simple-redis-mutex-refresh.js
          run: node languages/node/bugs/simple-redis-mutex-refresh.js
        audit: {variant: simple-redis-mutex-refresh, finding: "foreign-renew, by slow + stall"}
        mistake: renewal-not-atomic
        workaround:
          variant: simple-redis-mutex-workaround
          how: >-
            Do not call `refreshTimeout`. Take the lock with `tryLock`, in a loop if you must wait, and give it a
            `timeout` that is longer than the work.
      - id: simple-redis-mutex-exit
        title: An error during a wait ends the process
        harm: >-
          If Redis answers a command of `lock` with an error, the caller's `catch` does not get it. It is an unhandled
          rejection, and by default Node then ends the process.
        at: {file: dist/index.js, line: 57}
        cause: "`lock` calls `tryLock` with a handler for success, and none for failure."
        reproduction:
          file: languages/node/bugs/simple-redis-mutex-exit.js
          run: node languages/node/bugs/simple-redis-mutex-exit.js
        audit: {variant: simple-redis-mutex, finding: "exit, by error-reply (waiting)"}
        mistake: uncaught-redis-error
        workaround:
          variant: simple-redis-mutex-workaround
          how: Call `tryLock` in a loop of your own. Its errors can be caught.

  - name: node-redisson
    version: 1.0.4
    language: node
    package: node-redisson
    variants:
      - {name: node-redisson, what: "`getLock`, with its watchdog", args: [languages/node/with-node-redisson.js]}
      - {name: node-redisson-workaround, workaround: true, args: [languages/node/with-node-redisson.js, workaround]}
    limits:
      - A lease time turns the watchdog off.
    also:
      uncaught-redis-error: "`waitSubscribeOnce` subscribes in a promise's async executor, whose errors nothing catches."
    defects:
      - id: node-redisson-failed-renewal
        title: One error ends the renewals, for later locks of that name too
        harm: >-
          If Redis answers one renewal with an error, the lock expires while its holder works. After that, no lock of
          that name is renewed on this client, though Redis is well again.
        at: {file: dist/locks/RedissonBaseLock.js, line: 81}
        cause: >-
          The watchdog logs the error and sets no new timer. Its entry stays in the table of renewals, so each later
          lock takes it for a running watchdog.
        reproduction:
          file: languages/node/bugs/node-redisson-failed-renewal.js
          run: node languages/node/bugs/node-redisson-failed-renewal.js
        audit: {variant: node-redisson, finding: "overlap, by slow + error-reply"}
        mistake: renewal-stops-after-error
        workaround:
          variant: node-redisson-workaround
          how: Give `lock` a lease time that is longer than the work, which turns the watchdog off.
      - id: node-redisson-failed-unlock
        title: After an unlock that fails, the lock is renewed without end
        harm: >-
          If Redis answers one `unlock` with an error, the caller leaves but the watchdog goes on. Nobody else gets the
          lock until that process ends.
        at: {file: dist/locks/RedissonBaseLock.js, line: 32}
        cause: "`unlock` stops the watchdog in its last line, which an error skips."
        reproduction:
          file: languages/node/bugs/node-redisson-failed-unlock.js
          run: node languages/node/bugs/node-redisson-failed-unlock.js
        audit: {variant: node-redisson, finding: "deadlock, by error-reply"}
        mistake: renewal-outlives-call
        workaround:
          variant: node-redisson-workaround
          how: Give `lock` a lease time that is longer than the work, which turns the watchdog off.

  - name: redis-semaphore
    version: 5.8.0
    language: node
    package: redis-semaphore
    variants:
      - {name: node, what: "`Mutex`, on ioredis", args: [languages/node/adapter.js], column: Mutex, ci: true}
      - {name: redis-semaphore-workaround, workaround: true, args: [languages/node/with-redis-semaphore-unrenewed.js]}
    limits:
      - "`onLockLost` is called only when a renewal finds the lock gone. No timer calls it while a renewal waits."
    also:
      loss-not-reported: "`release` ignores its script's answer."
    defects:
      - id: redis-semaphore-exit
        title: An error during a renewal ends the process
        harm: >-
          If Redis answers one renewal with an error, neither `onLockLost` nor the client's `error` handler gets it. It
          is an unhandled rejection, and by default Node then ends the process.
        at: {file: lib/Lock.js, line: 60}
        cause: A timer starts each renewal, and nothing catches its errors.
        report:
          url: https://github.com/swarthy/redis-semaphore/issues/199
          says: The same failure, after a timeout. The maintainer answered that such errors are outside the library's scope.
        reproduction:
          file: languages/node/bugs/redis-semaphore-exit.js
          run: node languages/node/bugs/redis-semaphore-exit.js
        audit: {variant: node, finding: "exit, by slow + error-reply"}
        mistake: uncaught-redis-error
        workaround:
          variant: redis-semaphore-workaround
          how: Set `refreshInterval` to 0, and `lockTimeout` longer than the work.

  # Go

  - name: rueidislock
    version: 1.0.80
    language: go
    package: github.com/redis/rueidis
    setup: >-
      It has `KeyMajority: 1` and `NoLoopTracking: true`, as in the manual's example. `TryNextAfter` is a quarter of the
      TTL, since locklab's proxy alone can take the default 20 ms.
    variants:
      - name: rueidislock
        what: "`WithContext` and `TryWithContext`"
        args: [rueidislock]
        server: &rueidis-server It needs `CLIENT TRACKING`.
      - {name: rueidislock-workaround, workaround: true, args: [rueidislock-workaround], server: *rueidis-server}
    limits:
      - An acquire gives up after `TryNextAfter`, which is 20 ms by default.
    also:
      release-before-work-ends: After a failed renewal it deletes the key, and only then cancels the work.
      loss-not-reported: The function that releases returns nothing.
    defects:
      - id: rueidislock-told-late
        title: On a silent link, the holder is told half a TTL after its lock has expired
        harm: >-
          The manual says that the context ends as soon as the lock is not held. With the defaults, a rival can have the
          lock at 5 s, and the context ends at 7.5 s.
        at: {file: rueidislock/lock.go, line: 279}
        cause: A renewal waits for its answer until the new expiry that it asks for, and not until the key's present one.
        reproduction:
          file: languages/go/bugs/rueidislock.go
          run: languages/go/target/bugs rueidislock-told-late
        audit: {variant: rueidislock, finding: "overlap, by partition"}
        mistake: no-lease-timer
      - id: rueidislock-hangs
        title: After one failed try, a waiter sleeps though the lock is free
        harm: >-
          The manual gives `KeyMajority: 1` for one server. If the first try of `WithContext` then gets an error, it does
          not try again, and waits until its context ends. With `NoLoopTracking`, as in the manual's example, a link that
          is silent for 100 ms is enough.
        at: {file: rueidislock/lock.go, line: 407}
        cause: After any failure it waits to hear that the key has changed. Nobody changes a free key, and there is no timer.
        reproduction:
          file: languages/go/bugs/rueidislock.go
          run: languages/go/target/bugs rueidislock-hangs
        audit: {variant: rueidislock, finding: "deadlock, by error-reply (waiting)"}
        mistake: waiter-never-retries
        workaround:
          variant: rueidislock-workaround
          how: Call `TryWithContext` in a loop of your own.

  - name: kvtools/redis
    version: 1.2.1
    language: go
    package: github.com/kvtools/redis
    variants:
      - name: kvtools
        what: "`NewLock`, with the default codec"
        args: [kvtools]
        ci: true
        only: wait
        server: &kvtools-server It waits for keyspace notifications, and sends `CONFIG SET` to turn them on.
      - name: kvtools-json
        what: "`NewLock`, with `JSONCodec`"
        args: [kvtools-json]
        only: wait
        server: *kvtools-server
      - {name: kvtools-workaround, workaround: true, args: [kvtools-workaround], only: wait, server: *kvtools-server}
    limits:
      - The server must have keyspace notifications turned on.
    also:
      no-lease-timer: "`holdLock` closes its channel only when a renewal has failed."
      work-starts-on-expired-lock: "`tryLock` does not look at the clock."
    defects:
      - id: kvtools-codec
        title: With the default codec, a lock can be neither released nor renewed
        harm: >-
          `Unlock` returns a Lua error, and the key stays until it expires. The first renewal fails in the same way, so
          the holder is told of a loss after a third of the TTL.
        at: {file: redis.go, line: 104}
        cause: "`New` stores values as plain text, but the script that releases and renews reads them as JSON."
        report:
          url: https://github.com/kvtools/valkeyrie/pull/46
          says: A merged change that describes this error, and adds `NewWithCodec`.
        reproduction:
          file: languages/go/bugs/kvtools.go
          run: languages/go/target/bugs kvtools-codec
        audit: {variant: kvtools, finding: "late-release, by no fault (waiting)"}
        mistake: command-always-fails
        workaround:
          variant: kvtools-workaround
          how: Make the store with `NewWithCodec` and `JSONCodec`.
      - id: kvtools-unlock-hangs
        title: Once the renewals have ended, `Unlock` never returns
        harm: >-
          After a failed renewal, `Unlock` blocks for ever, whatever the deadline of its context. It does the same with
          no fault at all, once the context that was given to `Lock` has ended.
        at: {file: redis.go, line: 730}
        cause: "`Unlock` sends on a channel to the renewing goroutine, which has already ended."
        reproduction:
          file: languages/go/bugs/kvtools.go
          run: languages/go/target/bugs kvtools-unlock-hangs
        audit: {variant: kvtools-json, finding: "hang, by slow + evict (waiting)"}
        mistake: release-hangs-after-loss
        workaround:
          variant: kvtools-workaround
          how: >-
            Call `Unlock` on a goroutine of its own, and stop waiting for it after a time. That goroutine is then left
            behind.

  - name: go-zero
    version: 1.11.0
    language: go
    package: github.com/zeromicro/go-zero
    setup: It takes the TTL in whole seconds, and adds 500 ms. Its client connects at the first call.
    variants:
      - {name: go-zero, what: "`RedisLock`", args: [go-zero], only: try}
    limits:
      - >-
        Its manual speaks of automatic renewal, but nothing runs in the background. The key's time starts again only when
        the holder calls `Acquire` again.

# Each ✗ in the table of scenarios has one reason.
reasons:
  - scenario: long-work
    columns: lease
    kind: documented limit
    why: >-
      A lease time turns the watchdog off, and the lock goes when the lease ends. Leave it out for long work.
  - scenario: long-work
    columns: redis-py
    kind: documented limit
    why: >-
      `timeout` is the lock's longest life, and nothing renews it. The work can call `extend` or `reacquire`.
  - scenario: partition
    columns: RLock, fair, fenced, spin, write
    kind: limit of the design
    why: >-
      The watchdog logs a failed renewal and tries again, but never tells the thread. With the fenced lock, the resource
      can still refuse the late write.
  - scenario: partition
    columns: lease, redis-py
    kind: documented limit
    why: >-
      The lease ends during the work, as in `long-work`.
  - scenario: partition
    columns: Mutex
    kind: documented limit
    why: >-
      `onLockLost` is called when a renewal finds the lock gone. A renewal that gets no answer finds nothing, and there
      is no timer beside it.
  - scenario: pause
    columns: RLock, lease, fair, spin, write
    kind: documented limit
    why: >-
      No lock can stop a frozen holder from writing. For this case Redisson's manual offers the fenced lock.
  - scenario: pause
    columns: redis-py, Mutex
    kind: limit of the design
    why: >-
      The same, and there is no fencing token.
  - scenario: failover
    columns: RLock, lease, fair, spin, write
    kind: limit of the design
    why: >-
      Once Redis has lost the key, only a token can help. Redisson waits for replicas after a grant only if it is set up
      with them. With `useSingleServer`, as here, it never does.
  - scenario: failover
    columns: redis-py, Mutex
    kind: limit of the design
    why: >-
      The same, and neither waits for replicas.
  - scenario: lost-reply
    columns: RLock, lease, fair, fenced, spin, write
    kind: limit of the design
    why: >-
      Redisson does not send an acquire twice, which would count as a second hold. The call throws after the response
      timeout of 3 s, and the key stays for the rest of one lease.
  - scenario: lost-reply
    columns: redis-py, Mutex
    kind: default
    why: >-
      The client reconnects and sends `SET … NX` again. Its own key refuses it, so the lock reports busy, and the key
      stays for one TTL.
  - scenario: queue-jump
    columns: RLock, lease, fenced, spin, write
    kind: documented limit
    why: >-
      These locks promise no order. The fair lock does.
  - scenario: queue-jump
    columns: redis-py, Mutex
    kind: limit of the design
    why: >-
      Waiters poll, so the first to ask after a release wins.
