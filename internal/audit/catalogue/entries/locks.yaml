# The mistakes and limits of a lock. The type Entry in ../catalogue.go explains each field.

- section: Taking the lock
  entries:
    - id: lock-not-in-redis
      title: The work starts without asking Redis for the lock.
      harm: A mutex or a flag in one process means nothing to another process, so both do the work at once.
      fix: Create a key in Redis with SET NX PX, and start the work only if that succeeds.
      lesson: stage1_setnx/README.md
      example: acquire
    - id: acquire-without-nx
      title: The acquire writes the key even when another client holds it.
      harm: Nobody is ever refused. Each caller overwrites the holder's key, and they all work at once.
      fix: Add NX to the SET, so that it fails if the key exists, and check its reply.
      lesson: stage1_setnx/README.md
      example: acquire
    - id: acquire-not-atomic
      title: The acquire looks at the key in one command, and changes it in another.
      harm: >-
        Another client can take the lock between the two commands. The second command then overwrites or deletes
        that client's key, and both work at once.
      fix: >-
        Take the lock with a single SET NX PX, and let Redis expire a dead holder's key. If the acquire must do
        more, put the check and the write in one Lua script.
      lesson: stage1_setnx/README.md
      example: acquire
    - id: acquire-leaves-no-key
      title: After the acquire, Redis holds nothing that would keep another client out.
      harm: Every caller gets the lock at once. An EXPIRE with zero or a negative number does this, since it deletes the key.
      fix: Check that the acquire stores the key that other clients look at, and that its expiry is above zero.
      lesson: stage3_setnx_ex/README.md
      example: acquire
    - id: work-after-refusal
      title: The work starts although Redis refused the lock.
      harm: The caller works beside the holder. This often hides in the path that a wait takes when it times out.
      fix: Check the result of the acquire. If it was refused, or the wait ran out, report that and do not run the work.
      lesson: stage1_setnx/README.md
      example: acquire
    - id: work-after-error
      title: The work starts although the acquire failed with an error.
      harm: While Redis is slow or out of reach, every caller runs the work with no lock at all.
      fix: Treat an error as "not acquired". Pass it to the caller, and do not run the work.
      lesson: stage1_setnx/README.md
      example: acquire
    - id: refusal-not-reported
      title: The call reports success although its work did not run.
      harm: The caller believes that the work was done, so it neither retries nor tells anyone.
      fix: When the lock is busy or the acquire fails, return a result or an error that says so.
      lesson: stage1_setnx/README.md
      example: acquire
    - id: owner-id-not-unique
      title: Two callers use the same value to identify the lock's owner.
      harm: >-
        The owner check cannot tell them apart, so each can release, renew or enter the other's lock. A constant, a
        thread id, the time, and an id made once for each process all do this.
      fix: Make a new random id, such as a UUID, for every acquire.
      lesson: stage4_uuid_check/README.md
      example: acquire
    - id: command-always-fails
      title: Redis answers one of the lock's commands with an error, though nothing is wrong with Redis.
      harm: >-
        That step of the lock never works. Redis does not undo a script that fails, so a key that the script has
        already written stays, perhaps with no expiry.
      fix: >-
        Read the error in the timeline, and correct the command's arguments or its script. An expiry must be a whole
        number above zero, and a script must read a value in the form in which it was stored.
      lesson: stage5_lua/README.md
      example: acquire
      messages:
        - {from: Redis, text: ERR value is not an integer or out of range}
        - {from: Redis, text: ERR invalid expire time}
        - {from: Redis, text: WRONGTYPE Operation against a key holding the wrong kind of value}
    - id: stale-local-state
      title: After an earlier call, the locker answers from its own memory, without asking Redis.
      harm: >-
        A flag or a count in the process still says "held". The next call is then refused a free lock, or works
        without one.
      fix: Clear the local state on every way out of a call, also when the acquire or the release fails.
      lesson: stage5_lua/README.md
      example: hold
    - id: wait-count-ignored
      title: The work starts although WAIT answered that no replica has the key.
      harm: WAIT does not fail when it times out. If the primary then fails, the new one grants the lock again.
      fix: Compare the reply of WAIT with the number of replicas that you need. If it is lower, release the lock and fail.
      lesson: stage7_fencing/README.md
      example: replicas

- section: The expiry
  entries:
    - id: no-expiry
      title: The lock's key never expires.
      harm: If the holder crashes, nobody gets the lock again until someone deletes the key by hand.
      fix: Give the key an expiry in the command that creates it, with SET NX PX.
      lesson: stage2_expire/README.md
      example: acquire
    - id: expiry-set-separately
      title: One command creates the key, and a second command sets its expiry.
      harm: If the process dies between the two, or the second is lost, the key never expires.
      fix: Create the key and set its expiry in one command, with SET NX PX.
      lesson: stage3_setnx_ex/README.md
      example: acquire
    - id: refusal-extends-lock
      title: A caller that is refused still resets the expiry of the holder's key.
      harm: As long as callers keep trying, a dead holder's key never expires.
      fix: Set the expiry only if the key was created. SET NX PX does both, or neither.
      lesson: stage3_setnx_ex/README.md
      example: acquire
    - id: ttl-in-wrong-unit
      title: The expiry is sent in the wrong unit.
      harm: The key lasts a thousand times too long, or more, after a crash. Or it is gone before the work has begun.
      fix: >-
        EX and EXPIRE count in seconds, and PX and PEXPIRE in milliseconds. Convert the TTL to the command's unit. In Go,
        a bare time.Duration is sent as nanoseconds, so pass ttl.Milliseconds().
      lesson: stage3_setnx_ex/README.md
      example: acquire
    - id: ttl-cut-to-seconds
      title: The TTL is cut down to whole seconds.
      harm: A TTL of 1.5 s lasts for 1 s. A TTL under a second becomes zero, which deletes the key or leaves it for ever.
      fix: Send milliseconds, with PX or PEXPIRE. Or refuse a TTL that is not a whole number of seconds.
      lesson: stage3_setnx_ex/README.md
      example: acquire
    - id: trusts-client-clock
      title: The lock's deadline comes from the clock of a client.
      harm: If that clock differs from another client's or from Redis's, a lock that is held looks expired.
      fix: Give Redis a duration, with PX, and let it expire the key. Inside a script, take the time from TIME.
      lesson: stage2_expire/README.md
      example: acquire

- section: Releasing the lock
  entries:
    - id: release-after-refusal
      title: A caller that was refused the lock still releases it.
      harm: It deletes the holder's key, so the next caller works beside the holder. This needs no fault, only contention.
      fix: >-
        Acquire before the try block, and reach the finally or defer only if that succeeded. Also make the release
        check the owner, so that it can never delete another client's key.
      lesson: stage4_uuid_check/README.md
      example: hold
      messages:
        - {from: Redisson, text: "attempt to unlock lock, not locked by current thread"}
        - {from: redis-py, text: Cannot release a lock that's not owned or is already unlocked}
    - id: release-without-owner-check
      title: The release deletes the key without checking who owns it.
      harm: If the lock has expired and another client has taken it, the release frees that client's lock.
      fix: Store a random id in the key. Release with a Lua script that deletes the key only if it still holds that id.
      lesson: stage4_uuid_check/README.md
      example: release
    - id: release-not-atomic
      title: The release checks the owner in one command, and deletes the key in another.
      harm: If the lock changes hands between the two commands, the delete frees the new holder's lock.
      fix: Check and delete in one Lua script. Without scripts, use WATCH, and put the delete in MULTI and EXEC.
      lesson: stage5_lua/README.md
      example: release
    - id: release-skipped
      title: On one way out of the call, the lock is not released.
      harm: After an exception, a panic or an early return, the key keeps everyone out until it expires.
      fix: Release in a finally block or a defer, which begins as soon as the acquire has succeeded.
      lesson: stage5_lua/README.md
      example: hold
    - id: release-with-ended-context
      title: The release is never sent, because its context has already ended.
      harm: When the caller cancels or a timeout passes, the key keeps everyone out until it expires.
      fix: >-
        Give the release a context of its own, from context.WithoutCancel. Start its timeout just before the command,
        and not before the work.
      lesson: stage5_lua/README.md
      example: release
    - id: release-has-no-effect
      title: The release reaches Redis, but leaves the holder's own key in place.
      harm: Every call keeps the next one out until the key expires.
      fix: Release the same key with the same id that the acquire stored, and check the order of the script's arguments.
      lesson: stage5_lua/README.md
      example: release
    - id: release-before-work-ends
      title: The lock is released while its work is still running.
      harm: The rest of the work runs with no lock. This happens when the work is not awaited, or a cancel releases the lock.
      fix: Wait for the work to return, and release only then. On a cancel, tell the work to stop, and still wait for it.
      lesson: stage5_lua/README.md
      example: hold
    - id: loss-not-reported
      title: The call reports success although the lock was lost during the work.
      harm: Another client may have changed the same data, and the caller never finds out.
      fix: Check the reply of the release. If the key was no longer yours, return an error.
      lesson: stage4_uuid_check/README.md
      example: release
    - id: release-hangs-after-loss
      title: Once the lock has been lost, the release never returns.
      harm: The caller is stuck for ever. A common cause is a release that waits for a watchdog that has already ended.
      fix: Stop the watchdog with a signal that needs no receiver, such as a cancelled context or a closed channel.
      lesson: stage6_watchdog/README.md
      example: hold

- section: Renewing the lock
  entries:
    - id: renewal-without-owner-check
      title: The renewal changes the key without checking who owns it.
      harm: A client that has lost the lock extends or overwrites the new holder's key, and believes that all is well.
      fix: Renew with a Lua script that sets the expiry only if the key still holds your id.
      lesson: stage6_watchdog/README.md
      example: renew
    - id: renewal-not-atomic
      title: The renewal checks the owner in one command, and sets the expiry in another.
      harm: If the lock changes hands between the two commands, the renewal changes the new holder's expiry.
      fix: Check the owner and set the expiry in one Lua script.
      lesson: stage6_watchdog/README.md
      example: renew
    - id: renewal-recreates-key
      title: The renewal creates the key again when it is missing.
      harm: >-
        The holder never learns that another client had the lock in between. A renewal that arrives just after the
        release also takes the lock again, for nobody.
      fix: Renew with PEXPIRE, and only if the key holds your id. Treat a missing key as a lost lock.
      lesson: stage6_watchdog/README.md
      example: renew
    - id: renewal-sets-wrong-expiry
      title: The renewal leaves the key with a longer life than one TTL.
      harm: If each renewal adds to what is left, or removes the expiry, a holder that crashes keeps everyone out for long.
      fix: Have each renewal set the expiry to one TTL from now, with PEXPIRE.
      lesson: stage6_watchdog/README.md
      example: renew
    - id: renewal-too-late
      title: A renewal is sent only after the key has expired.
      harm: The lock expires under a holder that is healthy, and another client starts the same work.
      fix: Renew every third of the TTL, and retry soon after an error, so that one failure costs no lock.
      lesson: stage6_watchdog/README.md
      example: watchdog
    - id: renewal-stops-after-error
      title: After one renewal fails, the lock is not renewed again in time.
      harm: A short failure of Redis lets the lock expire during the work, and the work is not cancelled.
      fix: Catch the error inside the loop, and try again soon. If you give up, cancel the work.
      lesson: stage6_watchdog/README.md
      example: watchdog
      messages:
        - {from: python-redis-lock, text: is not acquired or it already expired}
    - id: renewal-stops-early
      title: The lock is not renewed for as long as the work runs, though nothing has failed.
      harm: The lock expires during long work. It may happen only on a second call, after a wait, or after a cancel.
      fix: >-
        Start a new watchdog for every acquire, and stop it only when the work has returned. Do not tie it to the
        caller's context.
      lesson: stage6_watchdog/README.md
      example: hold
    - id: renewal-outlives-call
      title: The watchdog goes on renewing after the call has ended.
      harm: If a release fails or is skipped, the key never expires, and nobody gets the lock until the process ends.
      fix: Stop the watchdog before you send the release, in the same finally block or defer.
      lesson: stage6_watchdog/README.md
      example: hold
    - id: refused-renewal-ignored
      title: Redis refuses a renewal, but the work is not cancelled.
      harm: The work goes on beside the new holder's, though Redis has said that the lock is gone.
      fix: When a renewal answers that the key is not yours, stop renewing and cancel the work. Retry only after an error.
      lesson: stage6_watchdog/README.md
      example: watchdog
    - id: uncaught-redis-error
      title: An error from Redis ends the whole process.
      harm: One failed command in a timer or a callback, where the caller cannot catch it, stops every request in the process.
      fix: Catch errors in every background task. Retry a renewal, and pass the error of an acquire to the caller.
      lesson: stage6_watchdog/README.md
      example: watchdog

- section: Knowing when the lock ends
  entries:
    - id: no-lease-timer
      title: While Redis gives no answer, nothing cancels the work before the key expires.
      harm: A holder that is cut off waits for its renewal, and works on while another client takes the lock.
      fix: >-
        Keep a timer of your own, which cancels the work shortly before the key expires. Move it after each renewal
        that succeeds. A timeout on the command is not enough.
      lesson: stage6_watchdog/README.md
      example: timer
    - id: lease-counted-from-reply
      title: The lock's time is counted from a late reply, and not from when the command was sent.
      harm: Redis began to count earlier, so the key expires while the holder still trusts it.
      fix: Read the clock before you first send an acquire or a renewal, and count the TTL from then.
      lesson: stage6_watchdog/README.md
      example: timer
    - id: lease-counted-from-first-try
      title: After a wait, the lock's time is counted from the first try, and not from the one that succeeded.
      harm: A caller that has waited for long gets the lock, and is told at once that it has expired.
      fix: Read the clock again before each try.
      lesson: stage6_watchdog/README.md
      example: wait
      messages:
        - {from: redlock for Node, text: Cannot extend an already-expired lock}
    - id: work-starts-on-expired-lock
      title: The work starts although the key expired while the reply was on its way.
      harm: Another client may already hold the lock, and the work has not been cancelled when it begins.
      fix: Read the clock before the acquire and after it. If most of the TTL has passed, release the lock and fail.
      lesson: stage6_watchdog/README.md
      example: hold

- section: Fencing tokens
  entries:
    - id: token-not-atomic
      title: The fencing token comes from a second command, after the one that takes the lock.
      harm: A client that loses the lock between the two gets the higher token. The resource then refuses the real holder.
      fix: Take the lock and make the token in one Lua script.
      lesson: stage7_fencing/README.md
      example: token
    - id: token-counter-lost
      title: The fencing tokens start again from a lower number when Redis loses their counter.
      harm: After a failover, an eviction or an expiry, the resource has seen higher tokens, so it refuses each new holder.
      fix: Make each token the greater of the counter plus one and the time in microseconds, from Redis's TIME.
      lesson: stage7_fencing/README.md
      example: token
    - id: token-rounded
      title: A script turns a long number into text, and Lua rounds it to 14 digits.
      harm: Two holders get the same fencing token, or a later holder gets a lower one.
      fix: Write the number with string.format('%.0f', n), and not with tostring or "..".
      lesson: stage7_fencing/README.md
      example: token

- section: Waiting for the lock
  entries:
    - id: waiter-never-retries
      title: A waiter stops trying, and sleeps on although the lock is free.
      harm: >-
        A waiter that wakes only on a message waits for ever if its try fails, the message is lost, or the key simply
        expires.
      fix: Put a time limit on each sleep, and try again when it passes. Treat a message only as a reason to try sooner.
      lesson: stage8_handoff/README.md
      example: wait
    - id: subscribes-after-trying
      title: A waiter subscribes after its try was refused, and does not try again before it sleeps.
      harm: It misses a release that comes in between, and sleeps while the lock is free.
      fix: Subscribe first, wait for Redis to confirm it, and then try once more before you sleep.
      lesson: stage8_handoff/README.md
      example: subscribe
    - id: waiter-sleeps-too-long
      title: A waiter sleeps for more than a tenth of the TTL after the lock has come free.
      harm: The lock stands unused while callers queue for it.
      fix: Cap the pause between tries at a small part of the TTL, or have the release wake the waiters.
      lesson: stage8_handoff/README.md
      example: wait

- section: Nested calls and several keys
  entries:
    - id: nested-release-frees-lock
      title: A nested call releases the lock that the outer call still needs.
      harm: The rest of the outer work runs with no lock.
      fix: Let a nested call on the same key run its work and nothing else. Only the outermost call releases.
      lesson: docs/course/faq.md
      example: nested
    - id: reentrancy-too-wide
      title: A call skips Redis because its process or its caller already holds some lock.
      harm: Another caller in the same process, or a nested call on another key, works without the lock that it asked for.
      fix: Remember each hold by its caller and its key. Skip Redis only if this very caller holds this very key.
      lesson: docs/course/faq.md
      example: nested
    - id: state-shared-between-keys
      title: A call on one key is disturbed by a call on another key.
      harm: >-
        With one count, id or watchdog for all keys, a process that holds two locks leaves one of them taken, stops
        renewing it, or is refused though it is free.
      fix: Keep the id, the count of holds, the watchdog and the waiters apart for each key, or local to each call.
      lesson: docs/course/faq.md
      example: nested

- section: Several servers
  entries:
    - id: quorum-too-small
      title: The work starts although no majority of the servers granted the lock.
      harm: Two clients can each have enough servers at the same time.
      fix: Require more than half of all the servers, and count one that fails or does not answer as a no.
      lesson: redlock/README.md
      example: quorum
    - id: minority-fails-lock
      title: One failed server makes the call fail, though a majority granted the lock.
      harm: The lock is then less available than one on a single server.
      fix: Count an error from one server as that server's no. Succeed whenever more than half say yes.
      lesson: redlock/README.md
      example: quorum
    - id: tied-vote-hangs
      title: When exactly half of the servers say yes, the acquire never ends.
      harm: With an even number of servers, two callers that split the vote wait for ever.
      fix: Once every server has answered, treat anything short of a majority as a refusal.
      lesson: redlock/README.md
      example: quorum
    - id: keys-left-on-some-servers
      title: The call ends without releasing every server that granted it the lock.
      harm: Those keys vote against every other caller until they expire.
      fix: Send the release to all the servers, after a failed acquire too.
      lesson: redlock/README.md
      example: quorum
    - id: renewal-on-too-few-servers
      title: The renewal does not go to a majority of the servers.
      harm: The other keys expire during the work, and another client gets a majority.
      fix: Renew on all the servers, and treat the lock as lost unless more than half agree.
      lesson: redlock/README.md
      example: renew-on-most

- section: Limits
  entries:
    - id: expires-during-work
      limit: true
      title: The lock expires if the work outlasts the TTL.
      harm: Another client then starts the same work. A pause or a slow network can make any work that long.
      fix: Renew the lock while the work runs, or choose a TTL that is far longer than the work.
      lesson: stage6_watchdog/README.md
      example: watchdog
      messages:
        - {from: Redisson, text: "attempt to unlock lock, not locked by current thread"}
        - {from: redis-py, text: Cannot release a lock that's no longer owned}
        - {from: Spring Integration, text: Lock was released in the store due to expiration}
        - {from: python-redis-lock, text: is not acquired or it already expired}
    - id: work-not-cancelled
      limit: true
      title: A cut-off holder works on after its lock expires.
      harm: The renewals cannot reach Redis, and nothing tells the work. Another client starts the same work.
      fix: Cancel the work from a timer, shortly before the key expires.
      lesson: stage6_watchdog/README.md
      example: timer
      messages:
        - {from: Redisson, text: "attempt to unlock lock, not locked by current thread"}
        - {from: redis-py, text: Cannot extend a lock that's no longer owned}
    - id: stale-write-accepted
      limit: true
      title: A holder that has lost the lock can still write.
      harm: The work can be paused between its last check and its write. No lock can stop that write.
      fix: Give each holder a fencing token, and have the resource refuse a token lower than one that it has seen.
      lesson: stage7_fencing/README.md
      example: token
    - id: redis-loses-key
      limit: true
      title: If Redis loses the key, two clients get the lock.
      harm: A failover, an eviction or a leap of Redis's clock removes the key, and the holder learns of it only later.
      fix: Protect the data with fencing tokens, and set maxmemory-policy to noeviction.
      lesson: stage7_fencing/README.md
      example: token
      messages:
        - {from: redis-semaphore, text: Lost mutex for key}
    - id: key-stays-until-expiry
      limit: true
      title: After a lost reply, the key stays until it expires.
      harm: Nobody is working, yet others are kept out for up to one TTL. A release that fails does the same.
      fix: Let an acquire that is sent again accept its own id, and send a release after an acquire that failed.
      lesson: stage7_fencing/README.md
    - id: waiters-not-in-order
      limit: true
      title: A newcomer can overtake a client that is waiting.
      harm: Under steady contention, one caller may wait for a very long time.
      fix: Keep the waiters in a queue in Redis, and hand the lock to the first of them.
      lesson: stage8_handoff/README.md
