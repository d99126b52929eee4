# The words for a lock in Go. Every language has the first two groups.

# Terms, for ../en.yaml.

try: TryDo
busy: locklab.ErrBusy
lost: locklab.ErrLost
a-thread: a second goroutine
ways-out: the work can panic, and the caller can cancel ctx
on-every-way-out: A defer runs after a panic. go-redis sends nothing on a cancelled context.
the-work-panics: A's work panics
panic-must-go-on: The panic does not reach A's caller. Run the work on the caller's goroutine, release in a defer, and do not recover.
how-to-stop: "Give the goroutine a context of its own, and end that on every way out. The caller's context will not do: cancelled work still needs the lock."
how-to-tell: Its context. Give the work one that you can cancel.
how-to-fence: Run it under locklab.WithFence(ctx, key, token).
after-the-levels: 'To try every fault, run: locklab audit mylock. Or go on with: $2'

# Third hints. Each stands above the edit of its name.

take.hint-3: Create the key with SetNX. If it was there, return locklab.ErrBusy. If not, run the work, and delete the key.
expire.hint-3: Once SETNX has succeeded, call PExpire. Expire would cut the TTL down to whole seconds.
one-command.hint-3: Given a TTL, SetNX sends SET with NX and an expiry. Drop the PEXPIRE.
sign.hint-3: Set the key to a new UUID. To release, GET the key, and delete it only if it holds that id. If not, return locklab.ErrLost.
script.hint-3: Compare and delete in a script. Run it in a defer, on context.WithoutCancel(ctx).
renew.hint-3: Before the work, start a goroutine. Every third of the TTL, it runs a script that calls PEXPIRE if the key holds your id.
stop.hint-3: Give the goroutine a context that a defer cancels. In the loop, select on it beside the timer.
tell.hint-3: Run the work under context.WithCancelCause(ctx). When a renewal answers 0, cancel that, and stop renewing.
alarm.hint-3: Note the time before the acquire, and before each renewal. Let time.AfterFunc cancel the work nine tenths of a TTL after the last such time that Redis has confirmed.
token.hint-3: Acquire in a script, which returns INCR of a second key, or 0 if the lock is busy. Run the work under locklab.WithFence.
clock.hint-3: Issue the greater of the counter and TIME in microseconds. Store it with string.format('%.0f', token), since tostring keeps only 14 digits.
resend.hint-3: If the key already holds your id, return the stored token. And release after an acquire that fails.
line.hint-3: Give the lock a Do method, which asks every twentieth of the TTL. The script puts a waiter's id in a list, and grants the lock only to the list's head.
leave.hint-3: A wait that fails already ends in a release. Let its script take the id out of the list.
place.hint-3: At each ask, set a key for the waiter's id that lasts one TTL. Before you look at the head, drop any head whose key is gone.

# The checks that only Go has, and their flaws and causes.

caller-cancels.story: A's caller cancels its context during the work.
keeps-keys-apart.story: A holds "lock", and B tries "other".
work-fails.story: A's work returns an error.
locker-is-shared.story: Goroutines A and B share one locker. A's key expires, B acquires, and A releases.
lost-work-fails.story: A's key expires during its work, and the work returns an error.
leaves-nothing-running.story: A makes one long call, and then nothing.
fails-over-mid-second.story: A acquires late in one second. Redis fails over, and B acquires early in the next.
acquire-breaks-off.story: A's caller cancels while the acquire is on its way. Redis grants the lock, and the reply is lost.
waiter-gives-up.story: B waits for A's lock, and its caller cancels. Then A releases, and C tries.
wait-breaks-off.story: B waits for A's lock. Its caller cancels while B asks again, and the reply is lost. Then A releases, and C tries.

flaw.deaf-context: The work's context does not end. It must be ctx, or be made from ctx, so that the caller can stop the work.
flaw.bare-context: The work's context lacks the values of the caller's. It must be ctx, or be made from ctx.
flaw.one-key: B is refused "other", which nobody holds. Each key is a lock of its own.
flaw.work-error-hidden: TryDo should return the work's error, so that errors.Is finds it. errors.Join can put the release's beside it.
flaw.work-error-misread: A had the lock to the end, so its error must match neither locklab.ErrLost nor locklab.ErrBusy.
flaw.id-of-the-locker: A deleted B's lock. An id must belong to one call of TryDo, not to the locker.
flaw.token-of-text: B's token is no higher than A's. TIME gives seconds and microseconds, and the microseconds have no leading zeros. As one number, they are time[1] * 1000000 + time[2].
flaw.wait-not-busy: B's wait has ended with ctx. Its error should match locklab.ErrBusy, since the work did not run. errors.Join can put ctx.Err() beside it.
flaw.wait-goes-on: When ctx ends during the wait, Do should return at once.
flaw.place-left: C is refused a lock that nobody holds or waits for. B should have left the line.

cause.leak: This goroutine outlives the call. Give it a reason to end when the work does.
cause.timeout-is-no-alarm: This command has a timeout, and that does not help. By default, go-redis does not end a wait for a reply when the context runs out, so the code after the call may run far too late. And an error there tells the work nothing by itself. time.AfterFunc rings whatever Redis does.
