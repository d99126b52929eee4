// Package course is the manifest of what locklab teaches. To add a stage or an
// exercise, make its folder and give it one entry here.
package course

import (
	"example.com/locklab/internal/course/shop"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/stage1_setnx"
	"example.com/locklab/stage2_expire"
	"example.com/locklab/stage3_setnx_ex"
	"example.com/locklab/stage4_uuid_check"
	"example.com/locklab/stage5_lua"
	"example.com/locklab/stage6_watchdog"
	"example.com/locklab/stage7_fencing"
	"example.com/locklab/stage8_handoff"
)

// Core is the number of stages in the core course. The rest go further.
const Core = 6

// Stages are all the stages, in order.
var Stages = []Stage{{
	Number: 1, Name: "stage1_setnx", New: stage1_setnx.New, Idea: "a key is a lock", Meets: "crash-holding",
	Flaws: []Flaw{
		{"crash-holding", "The key that stays", faults("crash"),
			"Who deletes the key, if its holder cannot? Finish the run to see if a fresh client gets in."},
	},
	Goal: "one client at a time",
	Steps: []Step{{
		Trials: []Trial{
			keeps(event.NeverGranted, event.Overlap, event.LostUpdate, event.ForeignDelete, event.LateRelease, event.Deadlock),
			{Script: "says-busy"}, {Script: "keeps-keys-apart"}, {Script: "passes-errors-on"},
			keeps(event.NeverGranted, event.Overlap).onASecondCall(),
			keeps(event.Overlap).onANestedCall(),
		},
		Hints: [3]string{
			"All that the clients share is Redis. What could one of them leave there, for the others to find?",
			"Looking for a key and then creating it takes two commands, and B fits between them. SETNX does both at once.",
			"Call l.rdb.SetNX(ctx, key, \"1\", 0). On false, return locklab.ErrBusy. On true, run the work, delete the key, and return the work's error.",
		},
	}},
}, {
	Number: 2, Name: "stage2_expire", New: stage2_expire.New, Idea: "a dead holder's lock expires", Meets: "crash-after-setnx",
	Diff: Diff{
		Why:  "Once it has the key, the holder gives it a time to live (TTL). If the holder dies, Redis deletes the key.",
		Code: []Pick{in("lock.go", `"setnx" ... err = work(ctx)`)},
		Steps: []DiffStep{
			{"ttl", "refuse a TTL that EXPIRE cannot keep",
				"EXPIRE counts in whole seconds, and deletes the key at 0.",
				[]Pick{in("lock.go", "if l.ttl <= 0")}},
		},
	},
	Flaws: []Flaw{
		{"crash-after-setnx", "Mind the gap", faults("crash"),
			"Count the commands that it takes to acquire. What does Redis hold after each?"},
	},
	Goal: "a dead holder's lock expires",
	Steps: []Step{{
		Trials: []Trial{{Scenario: "crash-holding"}, {Script: "recovers-in-time"}},
		Hints: [3]string{
			"A dead client runs no code, not even a defer. Who else could remove its key?",
			"Redis can: give the key a time to live. Only the client that got the lock should set it, and to no more than l.ttl.",
			"Once SETNX has succeeded, call l.rdb.Expire(ctx, key, l.ttl).",
		},
	}},
}, {
	Number: 3, Name: "stage3_setnx_ex", New: stage3_setnx_ex.New, Idea: "value and expiry in one command", Meets: "delete-after-expiry",
	Diff: Diff{
		Why:  "SET with the options NX and EX does the work of SETNX and EXPIRE. No crash can come between the two.",
		Code: []Pick{in("lock.go", "l.rdb.SetNX( ... err = work(ctx)")},
		Steps: []DiffStep{
			{"ttl", "allow a TTL in milliseconds",
				"SET also has the option PX, which counts in milliseconds.",
				[]Pick{in("lock.go", "if l.ttl <= 0")}},
		},
	},
	Flaws: []Flaw{
		{"delete-after-expiry", "Not yours to delete", faults("crash", "slow"),
			"The release never asks whose key it is. Let the key change hands while A works."},
	},
	Goal: "a crash at any moment is survived",
	Steps: []Step{{
		Trials: []Trial{{Scenario: "crash-after-setnx"}, keeps(event.Deadlock, event.Overlap, event.LostUpdate).under("crash")},
		Hints: [3]string{
			"A client can die between any two of its commands. What is in Redis at each of those moments?",
			"The key must never exist without its expiry, so one command has to set both.",
			"l.rdb.SetNX(ctx, key, value, l.ttl) sends SET with NX and an expiry. Drop the EXPIRE.",
		},
	}},
}, {
	Number: 4, Name: "stage4_uuid_check", New: stage4_uuid_check.New, Idea: "only delete your own", Meets: "check-then-delete",
	Diff: Diff{
		Why:  "The holder signs the key with a new id. To release, it reads the key, and deletes it only if the id is its own.",
		Code: []Pick{in("lock.go", "uuid.NewString() ... l.rdb.SetNX(", "l.release(", "func (l lock) release(")},
	},
	Flaws: []Flaw{
		{"check-then-delete", "It was mine a moment ago", faults("crash", "slow", "stall"),
			"The GET says that the key is A's. For how long is that true?"},
		{"panic-in-work", "The other way out", faults("crash", "slow", "panic"),
			"Find a way out of the work that never reaches the release."},
	},
	Goal: "only delete your own",
	Steps: []Step{{
		Trials: []Trial{
			{Scenario: "delete-after-expiry"}, keeps(event.ForeignDelete, event.Deadlock).under("slow"),
			{Script: "spares-the-next-holder"}, {Script: "can-be-shared"}, {Script: "reports-a-loss"},
		},
		Hints: [3]string{
			"By the time that A releases, the key may be B's. How could A tell?",
			"Store a value that nobody else has, new for each call of TryDo, and look at it before you delete.",
			"Set the key to id := uuid.NewString(), from github.com/google/uuid. To release, GET the key and delete it only if it holds id. If not, return locklab.ErrLost.",
		},
	}},
}, {
	Number: 5, Name: "stage5_lua", New: stage5_lua.New, Idea: "check and delete in one step", Meets: "long-work",
	Diff: Diff{
		Why:  "The GET and the DEL move into one Lua script, so the key cannot change hands between them.",
		Code: []Pick{in("lock.go", "var releaseScript ... id string) error {", "releaseScript.Run( ... if !ours", "return nil ... }")},
		Steps: []DiffStep{
			{"defer", "release after a panic too",
				"A deferred call runs on every way out of TryDo. The result has a name, so that the call can add its error.",
				[]Pick{in("lock.go", "(err error) {", "err = work(ctx) ... return work(ctx)")}},
			{"cancel", "release after the caller has cancelled",
				"go-redis sends nothing under a cancelled context, so the release gets one of its own.",
				[]Pick{in("lock.go", "context.WithoutCancel( ... defer cancel()")}},
		},
	},
	Flaws: []Flaw{
		{"long-work", "Overtime", faults("crash", "slow"),
			"The release is safe now. But what keeps the key alive while the work goes on?"},
		{"partition", "Nobody told A", faults("crash", "partition"),
			"If A's key runs out during its work, how would A find out?"},
	},
	Goal: "release in one step, on every way out",
	Steps: []Step{{
		Trials: []Trial{
			{Scenario: "check-then-delete"}, {Scenario: "panic-in-work"},
			keeps(event.ForeignDelete, event.Deadlock).under("stall"),
			keeps(event.LateRelease, event.Deadlock).under("panic"),
			keeps(event.LateRelease, event.Deadlock, event.ForeignDelete).under("cancel"),
		},
		Hints: [3]string{
			"Three things to beat: the key can change hands between two commands, the work can panic, and the caller can cancel ctx.",
			"Redis runs nothing else during a Lua script. A defer runs after a panic. go-redis sends nothing on a cancelled context.",
			"Make a redis.NewScript that deletes KEYS[1] only if it holds ARGV[1]. Run it in a defer, on context.WithoutCancel(ctx).",
		},
	}},
}, {
	Number: 6, Name: "stage6_watchdog", New: stage6_watchdog.New, Idea: "renew, and tell the work of a loss", Meets: "pause",
	Diff: Diff{
		Why: "Watch runs keepAlive beside the work. It renews the key every third of the TTL. If it cannot, it calls lose, which cancels the work's context.",
		Code: []Pick{
			in("lock.go", "lease := Lease{", "lease.Check()", "return Watch( ... return work(ctx)"),
			in("watchdog.go", "func Watch( ... func sleep("),
			in("lease.go", "type Lease struct ... func (l Lease) Check("),
		},
		Steps: []DiffStep{
			{"max-hold", "an optional limit for work that hangs",
				"A watchdog would renew for hung work for ever. MaxHold is an optional limit.",
				[]Pick{in("lock.go"), in("config.go")}},
		},
	},
	Flaws: []Flaw{
		{"pause", "The long blink", faults("crash", "slow", "stall"),
			"The work checks its context, and then writes. The watchdog cannot help between the two."},
		{"failover", "Redis forgets", faults("crash", "slow", "failover"),
			"A hears of a loss only when it next renews. Be quicker than that."},
		{"lost-reply", "Busy with myself", faults("slow", "panic", "lost-reply"),
			"go-redis sends a command again if its reply is lost. What does SET NX answer the second time?"},
	},
	Goal: "long work keeps the lock, or is told",
	Steps: []Step{{
		Goal:   "renew while the work runs",
		Trials: []Trial{{Scenario: "long-work"}, {Script: "outlasts-the-ttl"}, {Script: "renews-by-one-ttl"}},
		Hints: [3]string{
			"No TTL is right for all work. Who could keep the key alive for as long as its holder is?",
			"The holder can, from a second goroutine that runs beside the work and sets the TTL again, well before it is over.",
			"Before the work, start a goroutine that loops: wait for l.ttl/3, then call l.rdb.PExpire(ctx, key, l.ttl). In a script, pass l.ttl.Milliseconds().",
		},
	}, {
		Goal: "stop renewing when the work ends",
		Trials: []Trial{
			{Script: "leaves-nothing-running"},
			keeps(event.Overlap, event.LostUpdate, event.LateRelease).under("slow"),
			keeps(event.Overlap).under("slow").onASecondCall(),
		},
		Hints: [3]string{
			"What ends your goroutine, once TryDo has returned?",
			"Give it a context of its own, and end that on every way out. The caller's context will not do: cancelled work still needs the lock.",
			"held, stop := context.WithCancel(context.WithoutCancel(ctx)), and defer stop(). In the loop, select on held.Done() beside the timer.",
		},
	}, {
		Goal:   "renew only your own key",
		Trials: []Trial{keeps(event.ForeignRenew, event.ForeignDelete).under("stall")},
		Hints: [3]string{
			"A renewal can arrive late. Whose key does it meet then?",
			"It is the release's problem again, and has the same cure.",
			"Renew in a script that calls PEXPIRE only if KEYS[1] holds ARGV[1], and returns 0 if not.",
		},
	}, {
		Goal:   "tell the work when the key is gone",
		Trials: []Trial{{Script: "tells-the-work"}},
		Hints: [3]string{
			"Your script answers 0 when the lock is lost. The work knows nothing of that. What does it listen to?",
			"Its context. Give the work one that you can cancel.",
			"ctx, lost := context.WithCancelCause(ctx), and run the work under it. When a renewal answers 0, call lost(locklab.ErrLost) and stop renewing.",
		},
	}, {
		Goal: "tell it also when Redis does not answer",
		Trials: []Trial{
			{Scenario: "partition"}, keeps(event.Overlap).under("stall"),
			keeps(event.Overlap, event.ForeignDelete, event.Deadlock).under("partition"),
		},
		Hints: [3]string{
			"A renewal may never be answered. What is your goroutine doing meanwhile, and when does the key expire?",
			"You need a timer that does not wait for Redis. It should ring a little before the TTL is over, unless a renewal has been confirmed.",
			"alarm := time.AfterFunc(l.ttl*9/10, func() { lost(locklab.ErrLost) }). After a confirmed renewal, reset it to l.ttl*9/10 less the time since that renewal was sent.",
		},
	}},
}, {
	Number: 7, Name: "stage7_fencing", New: stage7_fencing.New, Idea: "the resource refuses a stale holder", Meets: "queue-jump",
	Diff: Diff{
		Why: "Each grant has a higher token than the last, and the work shows it to the shop. The shop remembers the highest, and refuses an older one.",
		Code: []Pick{
			in("internal/sim/judge/shop.go", "func (s *Shop) Read(", "func (s *Shop) Write("),
			in("grant.lua"), in("acquire.lua"), in("release.lua"),
			in("lock.go", "Lease{ ... stage6_watchdog.Watch("),
		},
		Steps: []DiffStep{
			{"scripts", "load the scripts, and name their keys",
				"The scripts now have files of their own. A caller that has already cancelled sends none.",
				[]Pick{in("lock.go")}},
		},
	},
	Flaws: []Flaw{
		{"queue-jump", "After you", faults(),
			"A waiter sleeps between two tries, and Redis does not know of it. Who asks first after the release?"},
	},
	Goal: "the shop can refuse a stale holder",
	Steps: []Step{{
		Goal: "give each grant a higher token",
		Trials: []Trial{
			{Scenario: "pause"}, {Script: "keeps-every-digit"}, keeps(event.LockedOut),
			keeps(event.LostUpdate, event.LockedOut).under("stall"),
			keeps(event.LostUpdate, event.LockedOut).under("partition"),
		},
		Hints: [3]string{
			"No lock can stop a frozen client from writing when it wakes. The shop can, if each grant has a higher number than the last: see locklab.WithFence.",
			"Redis has to issue the number, in the same step as the grant. A client's clock will not do, since two clients can read the same time.",
			"Acquire in a script: if SET NX PX succeeds, return INCR of a second key, else 0. Run the work under locklab.WithFence(ctx, key, token).",
		},
	}, {
		Goal:   "keep tokens rising when Redis loses its keys",
		Trials: []Trial{{Scenario: "failover"}, keeps(event.LostUpdate, event.LockedOut, event.ForeignDelete, event.Deadlock).under("failover")},
		Hints: [3]string{
			"The shop remembers the highest token for ever. After a failover, what does your counter say?",
			"A failover forgets a counter, but Redis's clock goes on.",
			"Issue math.max(last + 1, TIME in microseconds). Store it with string.format('%.0f', token), since tostring keeps only 14 digits.",
		},
	}, {
		Goal:   "recognise your own grant",
		Trials: []Trial{{Scenario: "lost-reply"}, keeps(event.LateRelease, event.LostUpdate, event.LockedOut, event.Overlap).under("lost-reply")},
		Hints: [3]string{
			"go-redis sends a command again if its reply is lost. What does your script find the second time?",
			"Its own key. That is a grant, not a busy lock.",
			"Start the script with GET. If the key holds ARGV[1], return the stored token. Refuse only if it holds another id.",
		},
	}},
}, {
	Number: 8, Name: "stage8_handoff", New: stage8_handoff.New, Idea: "wait in line instead of polling",
	Diff: Diff{
		Why: "A waiter joins a queue in Redis, and sleeps. A release grants the lock to the first in line and wakes it, so a newcomer never finds the lock free.",
		Code: []Pick{
			in("queue.lua"), in("acquire.lua"), in("release.lua", "== id then ... hand_off()"),
			in("wait.go", "func (l lock) waitInLine( ... func awaitToken("),
			in("lock.go", "func (l lock) TryDo( ... waits bool) (err error) {", "var token ... if waits"),
		},
		Steps: []DiffStep{
			{"scripts", "load queue.lua, and name its keys", "Both scripts get queue.lua, and its two keys.", []Pick{in("lock.go")}},
		},
	},
	Goal: "waiters are served in order",
	Steps: []Step{{
		Goal:   "keep a line in Redis",
		Trials: []Trial{{Scenario: "queue-jump"}, {Script: "keeps-its-place"}},
		Hints: [3]string{
			"locklab.Do polls, so whoever asks first after a release wins. Give your lock a Do method, which makes it a locklab.Waiter.",
			"Do keeps one id for its whole wait, and may poll. Keep the ids in a list, and refuse anyone who is not at its head, in TryDo too.",
			"In the acquire script: if the lock is held, or the list's head is another id, RPUSH a waiter's id unless LPOS finds it, and return 0. On a grant, LPOP. In Do, ask every l.ttl/20.",
		},
	}, {
		Goal:   "leave the line on a cancel",
		Trials: []Trial{keeps(event.LateRelease, event.Deadlock).under("cancel").inLine()},
		Hints: [3]string{
			"A waiter gives up. Who is at the head of the line later?",
			"Its id is, and nobody will ever ask for it. Leaving takes a command, and the caller's context has ended.",
			"Let the release script LREM the id too, and run it on context.WithoutCancel(ctx) whenever Do returns.",
		},
	}, {
		Goal: "drop a waiter that has died",
		Trials: []Trial{
			keeps(event.Deadlock).under("crash").inLine(),
			keeps(event.Unfair, event.Overlap, event.LostUpdate).under("slow").inLine(),
		},
		Hints: [3]string{
			"A dead waiter cannot leave. You solved this for a dead holder at level 2.",
			"A place in line is a lease too. A live waiter renews it each time that it asks.",
			"At each ask, SET a key for the waiter's id with PX ttl. Before you look at the head, LPOP any head whose key is gone.",
		},
	}},
}}

// Puzzles are the locks of "spot the bug", the easiest first.
var Puzzles = []Puzzle{{
	Name: "mailer", About: "SET NX, and a script to release",
	Fault: "cancel", Breaks: event.LateRelease, Level: 5,
	Line:  "context.WithTimeout(ctx,",
	Cause: "The release's context comes from the caller's. Once that is cancelled, go-redis sends nothing.",
	Hints: [3]string{
		"Nobody crashes, and no time passes. List the ways in which the work can end.",
		"The caller gives up during the work. What does go-redis send on a context that has ended?",
		"Nothing, so the key stays. Derive the release's context from context.WithoutCancel(ctx).",
	},
}, {
	Name: "billing", About: "a transaction to acquire",
	Fault: "crash", Breaks: event.Deadlock, Level: 5,
	Line:  "tx.PExpire(",
	Cause: "The transaction runs PEXPIRE even when SETNX fails, so every refused client starts a dead holder's TTL again.",
	Hints: [3]string{
		"A holder dies, and other clients keep trying. Does its key ever run out?",
		"A transaction runs all of its commands, whatever each one answers. What does a refused client do to the key?",
		"It starts the TTL again. Set the expiry only with the value: SET key id NX PX ttl.",
	},
}, {
	Name: "inventory", About: "WATCH in place of a script",
	Fault: "stall", Breaks: event.ForeignDelete, Level: 5,
	Line:  "tx.Del(",
	Cause: "WATCH guards only an EXEC, and this DEL is a plain command. The key can change hands between the GET and the DEL.",
	Hints: [3]string{
		"Write down the commands that the release sends. A client can stall between any two.",
		"WATCH makes one command fail if the key has changed. Which one, and is it ever sent?",
		"WATCH guards only EXEC. Queue the DEL on tx.TxPipeline(), and call Exec.",
	},
}, {
	Name: "backup", About: "a watchdog that rides out errors",
	Fault: "partition", Breaks: event.Overlap, Level: 6,
	Line:  "continue // a failure",
	Cause: "The work is told only when Redis answers. A holder that is cut off gets no answer, and goes on after its key has expired.",
	Hints: [3]string{
		"What has to happen for lost to be called?",
		"Redis has to answer. Cut the holder off from Redis for longer than the TTL.",
		"Call lost from a timer that rings before the TTL is over, and put it off at each confirmed renewal.",
	},
}, {
	Name: "payroll", About: "a watchdog with a script to renew",
	Fault: "slow", Breaks: event.LateRelease, Level: 6,
	Line:  "if holder and holder ~=",
	Cause: "The renewal makes the key again if it is missing. One that arrives after the release takes the lock for nobody.",
	Hints: [3]string{
		"One healthy client is enough. It has two goroutines, and each can have a command on its way.",
		"The work ends just as a renewal is sent, and the release reaches Redis first. What does the renewal find?",
		"No key, so it makes one. Renew only a key that exists and holds your id.",
	},
}, {
	Name: "reports", About: "a watchdog that renews in one command",
	Fault: "stall", Breaks: event.ForeignDelete, Level: 6,
	Line:  "SetXX(",
	Cause: "SET XX asks whether the key exists, not whose it is. A late renewal writes A's id over B's.",
	Hints: [3]string{
		"A stalls for longer than the TTL, and B gets the lock. What does A send when it wakes?",
		"A renewal. XX asks only whether the key exists: whose is the key afterwards?",
		"It is A's again, while B works. Renew in a script that compares the id first.",
	},
}, {
	Name: "tickets", About: "a script to acquire",
	Fault: "lost-reply", Breaks: event.LateRelease, Level: 5,
	Line:  "redis.call('exists'",
	Cause: "go-redis sends the script again after a lost reply, and it then takes the client's own key for a rival's.",
	Hints: [3]string{
		"One client is enough. Redis grants the lock, and the connection drops before the reply arrives.",
		"The lock sees no error, because go-redis sends the command again. What does the script answer the second time?",
		"Busy, because of the client's own key. Let the script succeed when the key already holds this id.",
	},
}, {
	Name: "coupons", About: "a counter for fencing tokens",
	Fault: "failover", Breaks: event.LockedOut, Level: 6,
	// Without tokens nobody is locked out, so the repair must keep what they are for.
	Also:  event.LostUpdate,
	Line:  "redis.call('incr'",
	Cause: "The counter is lost in a failover, so tokens start again at 1, which the shop has seen.",
	Hints: [3]string{
		"The shop remembers the highest token for ever. Does Redis?",
		"A replica that never saw the counter takes over. Which token does the next client get?",
		"1 again, which the shop refuses. Issue the greater of the counter and Redis's TIME in microseconds, and store it.",
	},
}}

var (
	twoForTea = [2]shop.Order{{Customer: "ann", Item: "tea"}, {Customer: "bob", Item: "tea"}}
	usualDay  = shop.Day{Orders: twoForTea, Stock: 10}
)

// Apps are the exercises of "use a lock", the easiest first.
var Apps = []App{{
	Name: "counter", About: "a sale whose work is kept short", Day: usualDay,
	Hints: [3]string{
		"The lock works. Which statements run under it?",
		"Both orders can read the same stock before either has the lock. What was read outside the lock is already old.",
		"Move db.Stock into the function that locklab.Do runs.",
	},
}, {
	Name: "members", About: "a key for each customer and item", Day: usualDay,
	Hints: [3]string{
		"Two customers order tea. Write down the key that each of them locks.",
		"A lock keeps out only those who ask for the same key. Name it after the data that changes, not after who changes it.",
		"Lock \"stock:\"+order.Item.",
	},
}, {
	Name: "ledger", About: "a lock and a transaction", Day: usualDay,
	Hints: [3]string{
		"When do other orders see a transaction's write? When is the lock released?",
		"The inner function ends first. So B can get the lock, and read the old stock, before A commits.",
		"Swap them: take the lock, and begin the transaction inside its work.",
	},
}, {
	Name: "bundles", About: "two items, and a lock for each",
	Day: shop.Day{Stock: 10, Orders: [2]shop.Order{{Customer: "ann", Item: "tea", With: "cup"}, {Customer: "bob", Item: "cup", With: "tea"}}},
	Hints: [3]string{
		"One order is for tea with a cup, and the other for a cup with tea. Which lock does each take first?",
		"Each holds one lock and waits for the other, and both watchdogs renew for ever. A circle cannot form if all take their locks in one order.",
		"Sort the two names: first, second := min(order.Item, order.With), max(order.Item, order.With).",
	},
}, {
	Name: "parcels", About: "a sale that spares its customers errors", Day: usualDay, Stalls: true,
	Hints: [3]string{
		"A stalls for longer than the TTL. The lock says so in two ways. Does this code hear either?",
		"It cancels the context that it gives the work, but the statements use the outer one. And ErrLost means that the work may not have been done.",
		"Name the work's parameter ctx, so that the statements use it. Return the error of locklab.Do as it is.",
	},
}, {
	Name: "warehouse", About: "the database's own check of the token", Stalls: true,
	Day: shop.Day{Orders: twoForTea, Stock: 10, SlowWire: true},
	Hints: [3]string{
		"A's write is sent in time and arrives late, so no context can stop it. What could the row remember, to know that it is late?",
		"The highest token that it has seen. To check only writes is not enough: A's can arrive between B's read and B's write.",
		"In onRead, refuse a token below row.Token, and then store it there. In onWrite, refuse any token but row.Token.",
	},
}, {
	Name: "lastone", About: "the last item, and no lock at all", Stalls: true,
	Day: shop.Day{Orders: twoForTea, Stock: 1, SlowWire: true, NoRedis: true},
	Hints: [3]string{
		"The other exercises needed a lock because a sale took two statements. Does it have to?",
		"The database runs one statement at a time on a row. Let one statement both check the stock and lower it.",
		"Call db.Update once. In its function, return shop.ErrSoldOut if row.Stock() < 1, and else call row.SetStock(row.Stock() - 1).",
	},
}}
