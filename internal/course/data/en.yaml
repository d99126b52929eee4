# The words of the exercises, in English. See ../words.go.

level-1.goal: one client at a time
take.hint-1: All that the clients share is Redis. What could one of them leave there, for the others to find?
take.hint-2: Looking for a key and then creating it takes two commands, and B fits between them. SETNX does both at once.

level-2.goal: a dead holder's lock expires
expire.hint-1: A dead client runs no code, not even a defer. Who else could remove its key?
expire.hint-2: 'Redis can: give the key a time to live. Only the client that got the lock should set it, and to no more than l.ttl.'

level-3.goal: a crash at any moment is survived
one-command.hint-1: A client can die between any two of its commands. What is in Redis at each of those moments?
one-command.hint-2: The key must never exist without its expiry, so one command has to set both.

level-4.goal: only delete your own
sign.hint-1: By the time that A releases, the key may be B's. How could A tell?
sign.hint-2: Store a value that nobody else has, new for each call of TryDo, and look at it before you delete.

level-5.goal: release in one step, on every way out
script.hint-1: 'Three things to beat: the key can change hands between two commands, the work can panic, and the caller can cancel ctx.'
script.hint-2: Redis runs nothing else during a Lua script. A defer runs after a panic. go-redis sends nothing on a cancelled context.

level-6.goal: long work keeps the lock, or is told
renew.goal: renew while the work runs
renew.hint-1: No TTL is right for all work. Who could keep the key alive for as long as its holder is?
renew.hint-2: The holder can, from a second goroutine that runs beside the work and sets the TTL again, well before it is over.
stop.goal: stop renewing when the work ends
stop.hint-1: What ends your goroutine, once TryDo has returned?
stop.hint-2: "Give it a context of its own, and end that on every way out. The caller's context will not do: cancelled work still needs the lock."
own-key.goal: renew only your own key
own-key.hint-1: A renewal can arrive late. Whose key does it meet then?
own-key.hint-2: It is the release's problem again, and has the same cure.
tell.goal: tell the work when the key is gone
tell.hint-1: Your script answers 0 when the lock is lost. The work knows nothing of that. What does it listen to?
tell.hint-2: Its context. Give the work one that you can cancel.
alarm.goal: tell it also when Redis does not answer
alarm.hint-1: A renewal may never be answered. What is your goroutine doing meanwhile, and when does the key expire?
alarm.hint-2: You need a timer that does not wait for Redis. It should ring a little before the TTL is over, unless a renewal has been confirmed.

level-7.goal: the shop can refuse a stale holder
token.goal: give each grant a higher token
token.hint-1: 'No lock can stop a frozen client from writing when it wakes. The shop can, if each grant has a higher number than the last: see locklab.WithFence.'
token.hint-2: Redis has to issue the number, in the same step as the grant. A client's clock will not do, since two clients can read the same time.
clock.goal: keep tokens rising when Redis loses its keys
clock.hint-1: The shop remembers the highest token for ever. After a failover, what does your counter say?
clock.hint-2: A failover forgets a counter, but Redis's clock goes on.
resend.goal: recognise your own grant
resend.hint-1: go-redis sends a command again if its reply is lost. What does your script find the second time?
resend.hint-2: Its own key. That is a grant, not a busy lock.

level-8.goal: waiters are served in order
line.goal: keep a line in Redis
line.hint-1: locklab.Do polls, so whoever asks first after a release wins. Give your lock a Do method, which makes it a locklab.Waiter.
line.hint-2: Do keeps one id for its whole wait, and may poll. Keep the ids in a list, and refuse anyone who is not at its head, in TryDo too.
leave.goal: leave the line on a cancel
leave.hint-1: A waiter gives up. Who is at the head of the line later?
leave.hint-2: Its id is, and nobody will ever ask for it. Leaving takes a command, and the caller's context has ended.
place.goal: drop a waiter that has died
place.hint-1: A dead waiter cannot leave. You solved this for a dead holder at level 2.
place.hint-2: A place in line is a lease too. A live waiter renews it each time that it asks.

mailer.about: SET NX, and a script to release
mailer.cause: The release's context comes from the caller's. Once that is cancelled, go-redis sends nothing.
mailer.hint-1: Nobody crashes, and no time passes. List the ways in which the work can end.
mailer.hint-2: The caller gives up during the work. What does go-redis send on a context that has ended?
mailer.hint-3: Nothing, so the key stays. Derive the release's context from context.WithoutCancel(ctx).

billing.about: a transaction to acquire
billing.cause: The transaction runs PEXPIRE even when SETNX fails, so every refused client starts a dead holder's TTL again.
billing.hint-1: A holder dies, and other clients keep trying. Does its key ever run out?
billing.hint-2: A transaction runs all of its commands, whatever each one answers. What does a refused client do to the key?
billing.hint-3: 'It starts the TTL again. Set the expiry only with the value: SET key id NX PX ttl.'

inventory.about: WATCH in place of a script
inventory.cause: WATCH guards only an EXEC, and this DEL is a plain command. The key can change hands between the GET and the DEL.
inventory.hint-1: Write down the commands that the release sends. A client can stall between any two.
inventory.hint-2: WATCH makes one command fail if the key has changed. Which one, and is it ever sent?
inventory.hint-3: WATCH guards only EXEC. Queue the DEL on tx.TxPipeline(), and call Exec.

backup.about: a watchdog that rides out errors
backup.cause: The work is told only when Redis answers. A holder that is cut off gets no answer, and goes on after its key has expired.
backup.hint-1: What has to happen for lost to be called?
backup.hint-2: Redis has to answer. Cut the holder off from Redis for longer than the TTL.
backup.hint-3: Call lost from a timer that rings before the TTL is over, and put it off at each confirmed renewal.

payroll.about: a watchdog with a script to renew
payroll.cause: The renewal makes the key again if it is missing. One that arrives after the release takes the lock for nobody.
payroll.hint-1: One healthy client is enough. It has two goroutines, and each can have a command on its way.
payroll.hint-2: The work ends just as a renewal is sent, and the release reaches Redis first. What does the renewal find?
payroll.hint-3: No key, so it makes one. Renew only a key that exists and holds your id.

reports.about: a watchdog that renews in one command
reports.cause: SET XX asks whether the key exists, not whose it is. A late renewal writes A's id over B's.
reports.hint-1: A stalls for longer than the TTL, and B gets the lock. What does A send when it wakes?
reports.hint-2: 'A renewal. XX asks only whether the key exists: whose is the key afterwards?'
reports.hint-3: It is A's again, while B works. Renew in a script that compares the id first.

tickets.about: a script to acquire
tickets.cause: go-redis sends the script again after a lost reply, and it then takes the client's own key for a rival's.
tickets.hint-1: One client is enough. Redis grants the lock, and the connection drops before the reply arrives.
tickets.hint-2: The lock sees no error, because go-redis sends the command again. What does the script answer the second time?
tickets.hint-3: Busy, because of the client's own key. Let the script succeed when the key already holds this id.

coupons.about: a counter for fencing tokens
coupons.cause: The counter is lost in a failover, so tokens start again at 1, which the shop has seen.
coupons.hint-1: The shop remembers the highest token for ever. Does Redis?
coupons.hint-2: A replica that never saw the counter takes over. Which token does the next client get?
coupons.hint-3: 1 again, which the shop refuses. Issue the greater of the counter and Redis's TIME in microseconds, and store it.

counter.about: a sale whose work is kept short
counter.hint-1: The lock works. Which statements run under it?
counter.hint-2: Both orders can read the same stock before either has the lock. What was read outside the lock is already old.
counter.hint-3: Move db.Stock into the function that locklab.Do runs.

members.about: a key for each customer and item
members.hint-1: Two customers order tea. Write down the key that each of them locks.
members.hint-2: A lock keeps out only those who ask for the same key. Name it after the data that changes, not after who changes it.
members.hint-3: Lock "stock:"+order.Item.

ledger.about: a lock and a transaction
ledger.hint-1: When do other orders see a transaction's write? When is the lock released?
ledger.hint-2: The inner function ends first. So B can get the lock, and read the old stock, before A commits.
ledger.hint-3: 'Swap them: take the lock, and begin the transaction inside its work.'

bundles.about: two items, and a lock for each
bundles.hint-1: One order is for tea with a cup, and the other for a cup with tea. Which lock does each take first?
bundles.hint-2: Each holds one lock and waits for the other, and both watchdogs renew for ever. A circle cannot form if all take their locks in one order.
bundles.hint-3: 'Sort the two names: first, second := min(order.Item, order.With), max(order.Item, order.With).'

parcels.about: a sale that spares its customers errors
parcels.hint-1: A stalls for longer than the TTL. The lock says so in two ways. Does this code hear either?
parcels.hint-2: It cancels the context that it gives the work, but the statements use the outer one. And ErrLost means that the work may not have been done.
parcels.hint-3: Name the work's parameter ctx, so that the statements use it. Return the error of locklab.Do as it is.

warehouse.about: the database's own check of the token
warehouse.hint-1: A's write is sent in time and arrives late, so no context can stop it. What could the row remember, to know that it is late?
warehouse.hint-2: "The highest token that it has seen. To check only writes is not enough: A's can arrive between B's read and B's write."
warehouse.hint-3: In onRead, refuse a token below row.Token, and then store it there. In onWrite, refuse any token but row.Token.

lastone.about: the last item, and no lock at all
lastone.hint-1: The other exercises needed a lock because a sale took two statements. Does it have to?
lastone.hint-2: The database runs one statement at a time on a row. Let one statement both check the stock and lower it.
lastone.hint-3: Call db.Update once. In its function, return shop.ErrSoldOut if row.Stock() < 1, and else call row.SetStock(row.Stock() - 1).
