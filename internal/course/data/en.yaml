# The words of the exercises, in English. ../words.go says how they are written.
# Those that name a call or a type of one programming language are in its folder, such as go/.

# Levels, and their steps. The third hint of each is the language's own.

level-1.goal: one client at a time
take.hint-1: The clients share nothing but Redis. What could one client store there, for the others to find?
take.hint-2: Looking for a key and then creating it takes two commands, and B's command can arrive between them. SETNX does both at once. Delete the key when the work is over.

level-2.goal: a dead holder's lock expires
expire.hint-1: A dead client runs no code. Who else could remove its key?
expire.hint-2: 'Redis can, if you give the key a time to live. Only the client that got the lock should set it. Use exactly the TTL, which may be 1.5s.'

level-3.goal: a crash at any moment is survived
one-command.hint-1: A client can die between any two of its commands. What is in Redis at each of those moments?
one-command.hint-2: The key must never exist without its expiry, so one command has to set both.

level-4.goal: only delete your own
sign.hint-1: When A releases, the key may already be B's. How could A find out?
sign.hint-2: Store a unique value, new for each call, and check it before you delete the key. If the value is gone, report that to the caller.

level-5.goal: release in one step, on every way out
script.hint-1: The key can change hands between two commands. And ${ways-out}.
script.hint-2: Redis runs nothing else during a Lua script. ${on-every-way-out}

level-6.goal: long work keeps the lock, and is cancelled if it loses the lock
renew.goal: renew your own key while the work runs
renew.hint-1: No TTL is right for all work. Who could keep the key alive for as long as its holder is alive?
renew.hint-2: The holder can. Start ${a-thread} beside the work, which sets the TTL again well before the key expires. Like the release, it must first check who owns the key.
stop.goal: stop renewing when the work ends
stop.hint-1: What ends your renewals, once ${try} has returned?
stop.hint-2: ${how-to-stop}
tell.goal: cancel the work when the key is gone
tell.hint-1: Your script answers 0 when the lock is lost, but the work does not know that. How can you signal the work?
tell.hint-2: ${how-to-tell}
alarm.goal: cancel it also when Redis does not answer
alarm.hint-1: A renewal may never be answered, or only late. What is your lock doing meanwhile, and when does the key expire?
alarm.hint-2: You need a timer that does not wait for Redis. It should ring a little less than a TTL after you sent the last command that Redis has confirmed.

level-7.goal: the shop can refuse a stale holder
token.goal: give each grant a higher token
token.hint-1: No lock can stop a frozen client from writing when it wakes. The shop can, if each grant has a higher number than the last.
token.hint-2: Redis has to count the grants, in the same step as each grant. A clock alone is not enough, even Redis's clock. It can give the same time twice, or be set back.
clock.goal: keep tokens rising when Redis loses its keys
clock.hint-1: The shop remembers the highest token for ever. After a failover, what does your counter say?
clock.hint-2: A failover can lose the counter, but Redis's clock continues. Keep the counter, and never let it fall behind the clock.
resend.goal: recognise your own grant
resend.hint-1: The Redis client sends a command again if its reply is lost. What does your script find the second time?
resend.hint-2: It finds its own key. Treat that as a success, and not as a busy lock. An acquire that ends in an error may also have created the key.

level-8.goal: waiters are served in order
line.goal: keep a line in Redis
line.hint-1: Waiters poll, so whoever asks first after a release wins. Who could remember the order in which they came?
line.hint-2: Give the lock a Do method, as in locklab.Waiter. A waiter keeps one id for its whole wait, and may poll. Keep the ids in a list, and refuse anyone who is not at its head, in ${try} too.
leave.goal: leave the line on a cancel
leave.hint-1: A waiter gives up. Who is at the head of the line later?
leave.hint-2: The id of the waiter that gave up, so nobody else can get the lock. Send a command that removes the id, even if the caller has cancelled. Do that however the wait ends, even after an error.
place.goal: drop a waiter that has died
place.hint-1: A dead waiter cannot leave. You solved this for a dead holder at level 2.
place.hint-2: Let a place in line expire too. A live waiter renews its place each time that it asks.

# The story of each check of the contract.

# The grader's runs have other TTLs than 180s, so these scenarios are described here without their times.
delete-after-expiry.story: A works for longer than the TTL, and then releases. B comes just after one TTL.
long-work.story: A works for longer than the TTL, in good health. B comes just after one TTL.
partition.story: A loses Redis during long work. B comes just after one TTL.
one-at-a-time.story: A holds the lock, and B tries it. Then A finishes.
takes-its-time.story: A works for three quarters of the TTL, and B tries the lock. Then A finishes.
redis-fails.story: Nobody holds the lock, and Redis answers A's first command with an error.
redis-fails-midway.story: Nobody holds the lock, and Redis answers a later command of A's acquire with an error.
dies-at-work.story: A dies during its work, and a little more than a TTL passes.
key-changes-hands.story: A's key expires during its work, B acquires, and A releases.
release-fails.story: A's work ends, and Redis answers a command of its release with an error.
key-goes-in-release.story: A's work ends, and its key expires just before a command of its release.
work-panics.story: ${the-work-panics}.
outlasts-the-ttl.story: A works on in good health, for nine TTLs. Then B tries the lock, and A finishes.
dies-after-renewal.story: A renews, and then dies. A little more than a TTL passes.
renews-beside-a-rival.story: A's key expires during long work. B acquires, and dies.
key-vanishes.story: A's key expires during long work, and B acquires.
rival-comes-and-goes.story: A's key expires during long work. B acquires, sells and releases.
cut-off.story: A loses Redis at the start of long work.
cut-off-later.story: A renews, and then loses Redis.
renewal-fails.story: Redis answers A's first renewal with an error. A works on.
stalls-at-work.story: During A's work its commands are held up, and its timers go on.
late-grant.story: The reply to A's acquire is slow. Then A loses Redis.
late-renewal.story: The reply to A's renewal is slow. Then A loses Redis.
falls-silent.story: A makes one long call. Then two TTLs pass.
renews-an-odd-ttl.story: The TTL is 1.5s. A renews, and then dies.
second-key.story: As A's work ends, ${a-second-caller} tries another key, with the same MyLock object.
second-caller.story: A's key expires during its work. Then ${a-second-caller} gets the lock from the same MyLock object, and the first call releases.
has-a-token.story: A gets the lock.
tokens-rise.story: A and B get the lock in turn. Much later, C does.
tokens-outlive-redis.story: A gets the lock. Later Redis fails over, and B gets it.
waiter-dies.story: B waits for A's lock, and dies. Then A releases.
waits-long.story: B waits for A's lock for longer than a TTL. C comes after B.
joins-a-moving-line.story: B and C wait for A's lock. A releases, B gets it, and A waits again.
waits-behind-the-dead.story: B waits for A's lock, and dies. C waits behind it. A releases, and waits again.

# How a lock can break the contract.

flaw.missed: This situation never came up with your lock, so it cannot be graded.
flaw.both-work: A and B are both in their work. B should get ${busy}.
flaw.waits: B's ${try} waits. It should try once, and give ${busy}.
flaw.not-busy: B's work did not run, which is right. But B should get ${busy}.
flaw.ran-twice: The work ran twice in one call.
flaw.not-released: A's call is over, and its key is still there.
flaw.not-nil: All went well, yet A's call does not end in success.
flaw.told-for-nothing: A was healthy, yet its work was cancelled.
flaw.ran-unlocked: The work ran, though Redis had not granted the lock.
flaw.error-as-busy: A gets ${busy}, though nobody holds the lock. A caller would wait on, and never hear that Redis fails. Pass on Redis's error.
flaw.error-hidden: The work did not run, so A should get Redis's error, and neither success nor ${lost}.
flaw.grant-left: A's call is over, and its key is still there. An acquire that ends in an error may have made the key, so release then too.
flaw.outlives-ttl: A's key outlives its TTL. A longer TTL only slows recovery from a crash.
flaw.deletes-any: A deleted B's lock. A release must know its own key by an id, which is different in every call.
flaw.loss-hidden: 'A should get ${lost}: the key was no longer A''s when it released.'
flaw.release-error-hidden: A's key is still there, and A's call does not say that the release failed.
flaw.busy-after-work: A gets ${busy}, though its work ran. A caller would try again, and do the work twice. Give ${lost}, or Redis's error.
flaw.panic-hidden: ${panic-must-go-on}
flaw.not-renewed: B got the lock. A's key must last as long as its work.
flaw.renews-any: A's renewal changed B's key.
flaw.not-told: A's work goes on, a whole TTL after its lock was lost. The lock must cancel the work.
flaw.takes-key-back: A's work goes on, though B has had the lock meanwhile. A key that is missing is a loss too, so the lock must cancel the work.
flaw.no-alarm: A's key has expired, so anyone can take the lock, and A's work was never cancelled. When Redis does not answer, the lock needs its own timer to stop the work.
flaw.alarm-late: A's work was cancelled only after its key had expired. It must be cancelled before that, whatever Redis does.
flaw.counts-from-grant: A's work was cancelled only after its key had expired. Redis counts the TTL from when it runs the acquire, and the reply came much later. Count from just before the acquire is sent.
flaw.counts-from-renewal: A's work was cancelled only after its key had expired. Redis counts the TTL from when it runs the renewal, and the reply came much later. Count from just before the renewal is sent.
flaw.still-sending: A's call is long over, and its lock still sends commands. Each call would leave one more timer behind.
flaw.renewal-cut: A's key did not last for one TTL after its last renewal.
flaw.not-awaited: ${try} has returned, and the work is still running. It must wait for the work.
flaw.success-without-work: ${try} reports success, though the work did not run.
flaw.second-key-refused: The second call was refused a key that nobody holds. Each key is a lock of its own, so use the one that ${try} is given.
flaw.id-of-the-object: The first call took the second call's key for its own. An id must belong to one call of ${try}, not to the object or the process.
flaw.no-token: The work has no fencing token. ${how-to-fence}
flaw.token-not-higher: A token is no higher than the one before it, so the shop cannot tell which holder is stale.
flaw.token-forgotten: B's token is no higher than A's. The failover has lost Redis's counter, but the shop still remembers A's token.
flaw.dead-place: The dead waiter keeps its place for ever, and nobody behind it gets the lock.
flaw.place-lost: C got the lock before B. A live waiter must keep its place, however long it waits.
flaw.out-of-order: A waiter got the lock ahead of one that came before it. When one waiter leaves the line, the others must keep their order.

# The mistake behind a failure. Each stands above the line that makes it.

cause.here: It happened here.
cause.spin: This command is in a loop that spins until the lock is free. ${try} should try once, and give ${busy}.
cause.mistake: 'Mistake $1: $2'
cause.mistake-and-fix: 'Mistake $1: $2 $3'

# What an audit can find.

property.deadlock: nobody can get the lock any more
property.foreign-delete: a client frees the lock of another, which is working
property.overlap: two clients work at once, and neither one's work is cancelled
property.lost-update: one item is sold twice
property.late-release: every call has returned, and the lock is still taken
property.never-granted: nobody holds the lock, and still the work does not run
property.locked-out: the shop refuses the client that holds the lock
property.unfair: a client gets the lock ahead of one that was waiting
property.never-told: a client loses the lock, and is not told
property.wrong-ttl: a dead holder's lock does not last for about one TTL
property.foreign-renew: a client extends the lock of another
property.idle-wait: a client keeps waiting, though the lock is free
property.false-failure: a client meets no fault, yet its work is cancelled or its call fails
property.unguarded: the work starts, though the lock keeps nobody out
property.starved: a writer keeps waiting, while later readers keep getting in
property.hang: a call does not go on, though every fault has ended
property.exit: the process exits, after a fault that it should have survived

# The commands.

check.level: $1 Level $2  $3
check.further-level: $1 Level $2  $3 (going further)
check.step: '    $1 step $2  $3'
check.all-passed: "\nAll $1 levels passed. That is no proof: a lock can still break under a fault that the course has not met. ${after-the-levels}"
check.core-passed: "\nThe core course is passed. The rest is for going further."
check.next: "\n$1 of $2 levels passed. Fix this next, for level $3:"
check.scenario: 'Scenario $1: $2'
check.found: 'The search found this $1 ($2): $3.'
check.no-fault: no fault
check.culprit: The search could not get past this run.
check.unfinished: 'The search could not finish: $1.'
check.verdict: ✗ $1
check.not-repaired: ✗ $1 is not repaired yet.
check.fails-level: ✗ $1 has no $2 under $3 any more, but it fails level $4.
check.repaired: ✓ The search finds no $2 under $3, and levels 1 to $4 are passed. So $1 is repaired.
check.books-right: ✓ The sales and the stock are right in $2 different situations, with the statements in every order. So $1 is repaired.
check.for-a-hint: "\nFor a hint: $1"
check.to-replay: 'To see this run again:'
check.misfit: "Stopped at $1.\nA schedule has one move for each command, so it may no longer fit after an edit. Check again to get a new schedule."

run.compiling: Checking $1. The first time can take a minute.
run.printed: 'Your code printed this in one run:'
run.uncompiled: $1 does not compile
run.interrupted: interrupted
run.watching: Watching $1. Save it to grade again, or press Ctrl-C.
run.missing: "cannot read $1.\nTo get it back, run: locklab reset $2"
run.too-long: the lock was still running after $1
run.ended: "the lock ended the program ($1)\n$2"
run.crashed: "the lock crashed the program\n$1"

hint.level: 'Level $1: $2'
hint.step: 'Step $1 of $2: $3'
hint.exercise: '$1: $2'
hint.text: "\nHint $1 of $2. $3"
hint.stronger: "\nFor a stronger one: $1"
hint.catch-up: "\nThis edit assumes that you followed the earlier hints. To get the finished lock for this level, and keep yours in a .bak file, run:\n$1"
hint.answers: "\nThe reasons are in exercises/answers/README.md"
hint.none: Your lock passes every level.

progress.not-begun: not begun
progress.uncompiled: does not compile
progress.begun: begun, and not repaired yet
progress.repaired: repaired
progress.levels: '$1 of $2 levels passed; next: $3'
progress.all: all $1 levels passed
progress.done: $1 of $2 done.
progress.next: ' Next: $1'

reset.saved: Your edits are in $1
reset.start: $1 is as it was at the start.
reset.level: $1 now passes levels 1 to $2.

project.written: "Wrote $1. Its $2 says what to do, and $3 is the file to fill in. Next:\n  cd $4\n  $5"
project.fetching: Fetching the libraries with ${fetcher}. That is needed only once.
project.unfetched: "cannot fetch the libraries with ${fetcher}:\n  $1\nThat needs ${fetcher} and a network. With the locklab of a kit, it needs neither."
project.no-runtime: "your lock needs ${runtime}, and the $1 on your PATH is missing or older.\nInstall that, open a new terminal, and run this command again"
project.page: |
  # Build your own Redis lock

  Fill in [$1]($1). It starts as no lock at all. You need ${runtime}, and no Redis server.

  ```sh
  locklab check --watch    # grades each save, and shows the next way to break your lock
  locklab hint             # a nudge; "hint 2" gives the idea, and "hint 3" the edit
  locklab reset --level 3  # catches up: a lock that passes levels 1 to 3. Yours goes to a .bak file.
  locklab progress
  ```

  ## The levels

  $2
  ## The contract

  - `${try}` tries once. If someone else holds the key, it returns `${busy}` and does not run the work.
  - A failure of Redis is an exception, and never `${busy}`. An exception of the work reaches the caller.
  - From level 4, a key that was not yours to the end is a `${lost}`.
  - At level 6, cancel the work before the key can have expired. ${how-it-is-cancelled}

  `check` runs your lock in real processes, with a TTL of about a second. In its timeline, time runs down, `!!` marks
  the fault and `✗` the damage. It also shows what your code prints. You may add files beside yours.

  ## In an IDE

  Open this folder. ${in-an-ide}

kit.page: |
  # locklab: start here

  You need no network, no Redis and no Maven. Bring one of these: JDK 17, Python 3.10, Node 20, Go 1.26, or a later version.

  **1.** Copy this whole folder to your computer, and open a terminal in the copy.

  **2.** Put `locklab` on the `PATH` of that terminal. On an ARM computer, such as an Apple silicon Mac, choose `arm64`. On others, choose `amd64`.

  ```
  # Linux
  chmod +x */locklab; export PATH="$$PWD/linux-amd64:$$PATH"
  # macOS
  chmod +x */locklab; export PATH="$$PWD/darwin-arm64:$$PATH"
  # Windows, in PowerShell
  $$env:Path = "$$PWD\windows-amd64;$$env:Path"
  ```

  **3.** Start your lock. Level 1 should fail: that is the exercise.

  ```
  locklab init java mylock   # or python, or node
  cd mylock
  locklab check
  ```

  For Go, leave out `init`, and `cd go`. The file to fill in is `exercises/mylock/lock.go`.

  ## Slides, lessons and the game

  [The site](site/index.html) has the lessons, and the slides with their plan and notes. For the game too, run `locklab serve`.

  ## Licences

  locklab is under [the MIT licence](go/LICENSE). Those of other people's code are beside that code, in `libraries` and `go/vendor`.

# The shop of "use a lock": the rows of its timeline, and what can be wrong with its books.

shop.day: $1, and $2. The stock of each item is $3.
shop.slow-wire: Here a stall can delay a statement that has already been sent, and a context cannot cancel that statement.
shop.order: $1 orders $2
shop.bundle: $1 orders $2 with $3
shop.asks: asks for lock $1
shop.gets: gets lock $1
shop.loses: 'loses the lock: its work''s context ends'
shop.releases: releases lock $1
shop.reads: 'reads $1: $2'
shop.writes: 'writes $1: $2'
shop.drafts: 'writes $1: $2, not committed'
shop.commits: 'commits $1: $2'
shop.stores: stores token $1
shop.refuses: 'the row refuses: $1'
shop.not-sent: 'its statement is not sent: the context has ended'
shop.confirms: confirms the order
shop.no-redis: this shop has no Redis

books.right: ✓ The books are right so far.
books.lost-update: $1 sold, but the stock of $2 fell by $3.
books.oversold: $1 sold, from a stock of $2.
books.sold-twice: $1's order is sold twice. An error, even ErrLost, does not mean that the first sale was not made.
books.not-ordered: $1 did not order $2.
books.not-sold: $1's order is confirmed, but its sale is not in the database.
books.sold-and-refused: $1 is told "sold out", but the sale is in the database.
books.half-sold: $1 is told "sold out", but one of the two items is sold. Write both in one db.Transaction.
books.not-sold-out: $1 is told "sold out", but the stock is $2.
books.fails: '$1''s order fails, though nothing went wrong: $2'
books.livelock: When the two orders take turns, they keep running and never finish. Each takes a lock, gives it up and tries again, while the other does the same. That is a livelock. Find a way that needs no retry.
books.too-many: Your code cannot be graded, because its two orders can run in more than $1 ways. A loop that tries again without waiting does that. To wait for a lock, use locklab.Do.
books.random: Your code does not behave the same each time, so it cannot be graded. A random sleep or a random choice does that. It only makes a clash less likely, so find a way that needs no luck.
books.package-variable: One order waits for another, though they run in different processes, and Redis holds no lock. So your code keeps state in a package variable, such as a mutex. Two real machines do not share it. Use the lock or the database.
books.deadlock: An order waits for ever, for a lock whose holder is itself waiting.

# "Spot the bug", and "use a lock".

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

backup.about: a watchdog that retries after errors
backup.cause: The work is cancelled only when Redis answers. A holder that is cut off gets no answer, and goes on after its key has expired.
backup.hint-1: What has to happen for lost to be called?
backup.hint-2: Redis has to answer, and a holder that is cut off gets no answer. What else could call lost, before the key expires?
backup.hint-3: Call lost from a timer that fires before the TTL is over, and reset the timer at each confirmed renewal. Count from when the command was sent.

payroll.about: a watchdog with a script to renew
payroll.cause: The renewal creates the key if it is missing. A renewal that arrives after the release creates a key that nobody will release.
payroll.hint-1: One healthy client is enough. It has two goroutines, and each can have a command on its way.
payroll.hint-2: The work ends just as a renewal is sent, and the release reaches Redis first. What does the renewal find?
payroll.hint-3: No key, so it makes one. Renew only a key that exists and holds your id.

reports.about: a watchdog that renews in one command
reports.cause: SET XX asks whether the key exists, not whose it is. A late renewal writes A's id over B's.
reports.hint-1: A stalls for longer than the TTL, and B gets the lock. What does A send when it wakes?
reports.hint-2: 'A renewal. XX asks only whether the key exists: whose is the key afterwards?'
reports.hint-3: It is A's again, while B works. Renew in a script that compares the id first.

tickets.about: a script to acquire
tickets.cause: go-redis sends the script again after a lost reply. The script then mistakes the client's own key for another client's.
tickets.hint-1: One client is enough. Redis grants the lock, and the connection drops before the reply arrives.
tickets.hint-2: The lock sees no error, because go-redis sends the command again. What does the script answer the second time?
tickets.hint-3: Busy, because of the client's own key. Let the script succeed when the key already holds this id.

coupons.about: a counter for fencing tokens
coupons.cause: The counter is lost in a failover, so tokens start again at 1, which the shop has seen.
coupons.hint-1: The shop remembers the highest token for ever. Does Redis?
coupons.hint-2: A replica that never saw the counter takes over. Which token does the next client get?
coupons.hint-3: 1 again, which the shop refuses. Issue the greater of the counter and Redis's TIME in microseconds, and store it.

counter.about: a sale that holds the lock as briefly as it can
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
bundles.afterwards: In your own code, call locklab.DoAll(ctx, lock, keys, work). It sorts any number of keys for you.

parcels.about: a sale that hides an error from its customers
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
