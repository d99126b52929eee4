package solutions_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
	"example.com/locklab/internal/grade"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
)

const (
	acquire = "l.rdb.SetNX(ctx, key, id, l.ttl).Result()"
	renew   = "renewScript.Run(ctx, l.rdb, keys, id, ttl).Bool()"
	release = "releaseScript.Run(ctx, l.rdb, []string{key}, id).Bool()"
	alarm   = "alarm := time.AfterFunc(l.ttl*9/10-time.Since(sent), lost)"
	micros  = "time[1] * 1000000 + time[2]"

	timedRenewal = "func() (bool, error) { ctx, cancel := context.WithTimeout(ctx, 5*time.Second); defer cancel(); return "
)

var noAlarm = hinted(course.StepsTo(6)[:8])

// A wrong solution fails a level, or for 0 its exercise. It is told each of says, and none of spares.
type wrong struct {
	solution
	level        int
	says, spares string // patterns
	slow         bool   // it takes long audits to get there
}

func fails(s solution, level int, says string) wrong {
	return wrong{solution: s, level: level, says: says}
}
func (w wrong) never(spares string) wrong { w.spares = spares; return w }
func (w wrong) slowly() wrong             { w.slow = true; return w }

var wrongLocks = map[string]wrong{
	"is no lock": fails(level(0), 1, `A and B are both in their work.* Mistake lock-not-in-redis: [^.]*\. exercises/mylock/lock.go:27`),

	"SET has no NX": fails(level(3).with(`ok, err := l.rdb.SetNX(ctx, key, "1", l.ttl).Result()`, `ok, err := true, l.rdb.Set(ctx, key, "1", l.ttl).Err()`),
		1, `acquire-without-nx.* Add NX to the SET.* exercises/mylock/lock.go:28`),
	"looks, and then sets": fails(level(1).with(`ok, err := l.rdb.SetNX(ctx, key, "1", 0).Result()`,
		`n, err := l.rdb.Exists(ctx, key).Result(); ok := n == 0; if ok && err == nil { err = l.rdb.Set(ctx, key, "1", 0).Err() }`), 1, `overlap \(no fault\)`),
	"returns ErrBusy when Redis fails": fails(level(6).with("if err != nil {\n\t\treturn err", "if err != nil {\n\t\treturn locklab.ErrBusy"),
		1, `A gets locklab.ErrBusy, though nobody holds the lock`),
	"works though Redis fails": fails(level(1).with("return err\n", "return work(ctx)\n"), 1, `Redis had not granted the lock`),
	"hides ErrBusy":            fails(level(1).with("\treturn locklab.ErrBusy", "\treturn nil"), 1, `B should get locklab.ErrBusy`),
	"hides the work's error":   fails(level(1).with("Join(err, ", "Join("), 1, `should return the work's error`),
	"ignores the key":          fails(level(1).with("\tok, err :=", "\tkey = \"lock\"\n\tok, err :="), 1, `a lock of its own`),
	"is reentrant for any key": fails(level(1).with("\tok, err :=",
		"\tif ctx.Value(l) != nil {\n\t\treturn work(ctx)\n\t}\n\tctx = context.WithValue(ctx, l, key)\n\tok, err :="),
		1, `overlap \(second-key\)`),
	"waits in TryDo": fails(level(1).with("\treturn locklab.ErrBusy", "\ttime.Sleep(time.Second)\n\treturn l.TryDo(ctx, key, work)"),
		1, `It should try once`),
	"spins":  fails(level(1).with("\treturn locklab.ErrBusy", "\treturn l.TryDo(ctx, key, work)"), 1, `a loop that spins`),
	"panics": fails(level(0).with("return work(ctx)", `panic("oops")`), 1, `panicked: oops.* It happened here. exercises/mylock/lock.go:27`),
	"runs the work on context.Background": fails(level(6).with("WithCancelCause(ctx)", "WithCancelCause(context.Background())"),
		1, `so that the caller can stop the work`),
	"starts the release's timeout before the work": fails(level(5).with("\tctx = context.WithoutCancel(ctx)\n", "", "l.release(ctx, key, id)", "l.release(later, key, id)",
		"\tdefer func()", "\tlater, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)\n\tdefer cancel()\n\tdefer func()"),
		1, `its key is still there.* Start its timeout just before the command.* releaseScript.Run`),
	"has no TTL, and deletes the key when refused": fails(level(1).with("\treturn locklab.ErrBusy", "\tl.rdb.Del(ctx, key)\n\treturn locklab.ErrBusy"),
		1, `foreign-delete.* Mistake release-after-refusal.* l.rdb.Del`).never("✓"),
	"has a typo in Lua":          fails(level(5).with("'del'", "'dell'"), 1, `The lock uses DELL`),
	"has an endless loop in Lua": fails(level(5).with("-- release", "-- release\nwhile true do redis.call('get', KEYS[1]) end"), 1, `a Lua loop that has not ended.* releaseScript.Run`),
	"has a wrong call in Lua":    fails(level(5).with("'del'", "'lpop'"), 1, `(WRONGTYPE|wrong kind).* Mistake command-always-fails`),

	"returns a failed EXPIRE, and keeps its key": fails(level(2).with("errors.Join(err, l.rdb.Del(ctx, key).Err())\n\t}\n\terr = work", "err\n\t}\n\terr = work"),
		3, `✓ Level 2.* Scenario crash-after-setnx`),
	"doubles the TTL":       fails(level(3).with(`"1", l.ttl`, `"1", 2*l.ttl`), 2, `only slows recovery`),
	"expires by seconds":    fails(level(2).with("PExpire", "Expire"), 2, `wrong-ttl.* Mistake ttl-cut-to-seconds`),
	"has an id of its own":  fails(level(4).with("id := uuid.NewString()", "id := l.id", "ttl: ttl}", "ttl: ttl, id: uuid.NewString()}", "struct {", "struct {\n\tid string"), 4, `An id must belong to one call`),
	"has the time as an id": fails(level(4).with("uuid.NewString()", "time.Now().String(); _ = uuid.Nil"), 4, `sent equal values`),
	"never returns ErrLost": fails(level(4).with("errors.Join(locklab.ErrLost, err)", "nil", "holder, err :=", "holder, _ :="), 4, `A should get locklab.ErrLost`),

	"renews by seconds": fails(level(6).with("'pexpire'", "'expire'", "l.ttl.Milliseconds()", "int(l.ttl.Seconds())"),
		4, `odd-ttl.* whole seconds.* renewScript.Run.* hint --level 6 --step 1`),
	"renews any key": fails(level(6).with(renew, "l.rdb.PExpire(ctx, keys[0], time.Duration(ttl)*time.Millisecond).Result()"),
		4, `Mistake renewal-without-owner-check.* hint --level 6 --step 1`),
	"releases on the caller's context": fails(level(5).with("\tctx = context.WithoutCancel(ctx)\n", ""), 5, `Mistake release-with-ended-context.* context.WithoutCancel`),
	"swallows a panic":                 fails(level(5).with("defer func() { ", "defer func() { recover(); "), 5, `The panic does not reach A's caller`),

	"renews by nanoseconds": fails(level(6).with("l.ttl.Milliseconds()", "l.ttl"), 4, `sent as nanoseconds`),
	"counts its first alarm from the acquire's reply": fails(level(6).with(alarm, "alarm := time.AfterFunc(l.ttl*9/10, lost)"),
		6, `Count from just before the acquire is sent`),
	"counts from a renewal's reply": fails(level(6).with("Reset(l.ttl*9/10 - time.Since(sent))", "Reset(l.ttl * 9 / 10)"),
		6, `Count from just before the renewal is sent`),
	"counts from a renewal's reply, with an early alarm": fails(level(6).with("Reset(l.ttl*9/10 - time.Since(sent))", "Reset(l.ttl * 3 / 4)"),
		6, `Count from just before the renewal is sent`),
	"times its renewals out, and has no alarm": fails(noAlarm.with(renew, timedRenewal+renew+" }()"),
		6, `has a timeout, and that does not help.* exercises/mylock/lock.go:59`),
	"gives up when a renewal times out, and has no alarm": fails(noAlarm.with(renew, timedRenewal+renew+" }()", "continue // a failure is not a loss", "lost()"),
		6, `has a timeout, and that does not help`),
	"renews on the caller's context": fails(level(6).with("WithCancel(context.WithoutCancel(ctx))", "WithCancel(ctx)"), 6, `cancel.* --step 2`).slowly(),

	"only counts its tokens":      fails(hinted(course.StepsTo(7)[:10]), 7, `The failover has lost Redis.s counter`).never("leading zeros"),
	"joins the two parts of TIME": fails(level(7).with(micros, "tonumber(time[1] .. time[2])"), 7, `the microseconds have no leading zeros`),
	"rounds its token":            fails(level(7).with("string.format('%.0f', token)", "tostring(token)"), 1, `rounds it to 14 digits|an error`),
	"takes its token from its own clock": fails(level(6).with("work(ctx)", "work(locklab.WithFence(ctx, key, time.Now().UnixNano()))"),
		1, `equal to an earlier one.* hint --level 7 --step 1`),
	"leaves the line only if it is cancelled between two asks": fails(level(8).with(
		"token, err = l.acquire(ctx, key, id, waits)", "if token, err = l.acquire(ctx, key, id, waits); err != nil { return err }"), 8, `while B asks again.* B should have left the line`),
	"takes the last from the line at a grant": fails(level(8).with("end\nredis.call('lpop'", "end\nredis.call('rpop'"), 8, `B gets it, and A waits again.* must keep their order`),
	"skips a live waiter after a dead one":    fails(level(8).with("  head = redis.call('lindex', line, 0)", "  head = redis.call('lindex', line, 1)"), 8, `waits behind it.* must keep their order`),
	"never renews a waiter's place":           fails(level(8).with("1, 'px', ttl)", "1, 'px', ttl, 'nx')"), 8, `A live waiter must keep its place`),
}

// swapsAndRetries waits for one key and only tries the other. The %s comes before each retry.
const swapsAndRetries = `for {
		gotBoth := false
		err := locklab.Do(ctx, lock, "stock:"+first, func(ctx context.Context) error {
			return lock.TryDo(ctx, "stock:"+second, func(ctx context.Context) error {
				gotBoth = true
				return db.Transaction(ctx, func(tx *shop.Tx) error {
					return errors.Join(sellOne(ctx, tx, first), sellOne(ctx, tx, second))
				})
			})
		})
		if gotBoth {
			return err
		}
		first, second = second, first
		%s
	}
	return locklab.Do(ctx, lock, "stock:"+first,`

func retriesBundle(beforeRetry string) solution {
	return original("bundles").importing("errors").
		with(`return locklab.Do(ctx, lock, "stock:"+first,`, fmt.Sprintf(swapsAndRetries, beforeRetry))
}

var wrongRepairs = map[string]wrong{
	"swaps its keys and retries": fails(retriesBundle(""), 0, `That is a livelock`),
	"retries after a random sleep": fails(
		retriesBundle("time.Sleep(rand.N(time.Second))").importing("time").importing("math/rand/v2"), 0, `A random sleep`),
	"polls without waiting": fails(answer("counter").importing("errors").with(
		"\treturn locklab.Do(ctx, lock, ", "\terr := lock.TryDo(ctx, ",
		"\t})\n", "\t})\n\tif errors.Is(err, locklab.ErrBusy) {\n\t\treturn Sell(ctx, lock, db, order)\n\t}\n\treturn err\n"),
		0, `A loop that tries again without waiting`).slowly(),
	"has only a mutex": fails(original("members").importing("sync").importing("time").with(
		"// Sell sells", "var mu sync.Mutex\n\n// Sell sells",
		"\treturn locklab.Do(", "\tfor !mu.TryLock() {\n\t\ttime.Sleep(time.Second)\n\t}\n\tdefer mu.Unlock()\n\treturn locklab.Do("),
		0, `package variable`),
	"sells again after ErrLost": fails(answer("parcels").importing("errors").with("\treturn locklab.Do(", "\terr := locklab.Do(",
		"\t})\n", "\t})\n\tif errors.Is(err, locklab.ErrLost) {\n\t\treturn Sell(ctx, lock, db, order)\n\t}\n\treturn err\n"),
		0, `order is sold twice`).never("not in the database"),
	"hides ErrLost": fails(original("parcels").with("func(context.Context)", "func(ctx context.Context)"), 0, `not in the database`),
	"locks the pair of items": fails(answer("bundles").with(`"stock:"+first,`, `first+"+"+second,`, `"stock:"+second,`, `second+"+"+first,`),
		0, `ann orders cup with jug, and bob orders jug with tea.* the stock of jug fell by 1`).slowly(),
	"sells a bundle's items one by one": fails(answer("bundles").with("(ctx, tx, first)", "(ctx, db, first)", "(ctx, tx, second)", "(ctx, db, second)",
		"tx *shop.Tx, item", "tx *shop.DB, item"), 0, `one of the two items is sold`).slowly(),
	"takes a conflict for sold out": fails(original("lastone").with("return db.SetStock(ctx, order.Item, stock-1)",
		"return db.Update(ctx, order.Item, func(row *shop.Row) error { if row.Stock() != stock { return shop.ErrSoldOut }; row.SetStock(stock - 1); return nil })"),
		0, `is told "sold out", but the stock is 9`),
	"sells below zero": fails(answer("lastone").with("row.Stock() < 1", "false"), 0, `2 sold, from a stock of 1`),
	"wants a lock": fails(original("lastone").with("_ locklab.Locker", "lock locklab.Locker", "return db.SetStock(ctx, order.Item, stock-1)",
		`return locklab.Do(ctx, lock, "k", func(context.Context) error { return nil })`), 0, `no Redis`),
	"sells nothing":      fails(answer("counter").with("return db.SetStock(ctx, order.Item, stock-1)", "_ = stock; return nil"), 0, `not in the database`),
	"panics in its sale": fails(answer("counter").with("return db.SetStock(ctx, order.Item, stock-1)", "panic(stock)"), 0, `call panicked: 10.* exercises/counter/app.go`).never("lock panicked"),
	"does not wait":      fails(answer("counter").with("locklab.Do(ctx, lock, ", "lock.TryDo(ctx, "), 0, `fails, though nothing went wrong`),
	"checks only writes": fails(answer("warehouse").with("\trow.Token = token\n", "", "token != row.Token {\n\t\treturn errStale\n\t}", "token < row.Token {\n\t\treturn errStale\n\t}\n\trow.Token = token"), 0, `fell by 1`),

	"hides a failed EXEC": fails(answer("inventory").with("Exec(ctx); err != nil", "Exec(ctx); err == redis.TxFailedErr"), 0, `does not say that the release failed.*/lock.go:48 sends MULTI`),
	"calls an aborted EXEC busy": fails(answer("inventory").with("Exec(ctx); err != nil {", "Exec(ctx); err == redis.TxFailedErr {\n return locklab.ErrBusy\n} else if err != nil {"),
		0, `key expires just before a command of its release.* though its work ran`),

	"uses Lua, which its Redis forbids": fails(solution{"inventory", strings.ReplaceAll(answer("mailer").text, "mailer", "inventory")}, 0, `NOPERM`),
	"drops the tokens":                  fails(original("coupons").with("locklab.WithFence(ctx, key, token)", "ctx"), 0, `no fencing token`).slowly(),
	"renews any key":                    fails(original("reports").with("SetXX(ctx, key, id, l.ttl)", "PExpire(ctx, key, l.ttl)"), 0, `foreign-renew`).slowly(),
	"times its renewals out": fails(original("backup").with("renewScript.Run(", timedRenewal+"renewScript.Run(", "l.ttl.Milliseconds()).Bool()", "l.ttl.Milliseconds()).Bool() }()"),
		0, `has a timeout, and that does not help`),
	"takes the lock away": fails(original("mailer").with("\tid := uuid", "\tif true {\n\t\treturn work(ctx)\n\t}\n\tid := uuid"), 0, `fails level 1`),
	"refuses everyone":    fails(original("billing").with("!ok {", "true || !ok {"), 0, `not repaired|fails level 1`),
}

// A right solution passes up to a level, or for 0 its exercise.
type right struct {
	solution
	level int
	slow  bool
}

var rightSolutions = map[string]right{
	"remembers its own keys": {solution: level(4).with("struct {", "struct {\n\theld sync.Map", "\t\"time\"", "\t\"sync\"\n\t\"time\"",
		"\tid := uuid", "\tif _, taken := l.held.LoadOrStore(key, true); taken {\n\t\treturn locklab.ErrBusy\n\t}\n"+
			"\tdefer l.held.Delete(key)\n\tid := uuid"), level: 4},
	"renews at a third of the TTL, with its alarm at two": {level(6).with(alarm, "alarm := time.AfterFunc(l.ttl*2/3-time.Since(sent), lost)",
		"Reset(l.ttl*9/10", "Reset(l.ttl*2/3"), 6, false},
	"renews by a ticker, and gives up at an error": {level(6).with("\tfor {\n", "\tticker := time.NewTicker(l.ttl / 2)\n\tdefer ticker.Stop()\n\tfor {\n",
		"time.After(l.ttl / 3)", "ticker.C", "continue // a failure is not a loss", "ours = false"), 6, true},
	"has a prefix, and naps first": {level(5).with("\tid := uuid", "\tkey = \"app:\" + key\n\ttime.Sleep(time.Millisecond)\n\tid := uuid"), 5, true},
	"asks again after an error":    {level(4).with(acquire, acquire+"\n\tif err != nil {\n\t\tok, err = "+acquire+"\n\t}"), 4, false},
	"releases with DELEX":          {level(5).with(release, `l.rdb.Do(ctx, "delex", key, "ifeq", id).Bool()`), 5, true},
	"has CRLF and a BOM":           {solution{course.MyLock, "\ufeff" + strings.ReplaceAll(level(5).text, "\n", "\r\n")}, 2, false},

	"leaves the order of its keys to DoAll": {original("bundles").with(
		`locklab.Do(ctx, lock, "stock:"+first,`, `locklab.DoAll(ctx, lock, []string{"stock:" + first, "stock:" + second},`,
		`return locklab.Do(ctx, lock, "stock:"+second, func(ctx context.Context) error {`, ``, "\t\t})\n\t})", "\t})"), 0, true},
	"takes its keys in the other order": {answer("bundles").with("first, second :=", "second, first :="), 0, true},
	"tries again after a conflict": {original("lastone").importing("errors").with("return db.SetStock(ctx, order.Item, stock-1)", `conflict := errors.New("conflict")
	err = db.Update(ctx, order.Item, func(row *shop.Row) error { if row.Stock() != stock { return conflict }; row.SetStock(stock - 1); return nil })
	if err == conflict { return Sell(ctx, nil, db, order) }
	return err`), 0, false},
	"sells again only if it has not written": {answer("parcels").importing("errors").with("\treturn locklab.Do(", "\twrote := false\n\terr := locklab.Do(",
		"return db.SetStock(ctx, order.Item, stock-1)\n\t})", `err = db.SetStock(ctx, order.Item, stock-1); wrote = err == nil; return err })
	if wrote { return nil } else if errors.Is(err, locklab.ErrLost) { return Sell(ctx, lock, db, order) }
	return err`), 0, true},
}

// writtenSolutions returns all that the tests need, but for the mutants.
func writtenSolutions() (all []solution) {
	for _, table := range []map[string]wrong{wrongLocks, wrongRepairs} {
		for _, w := range table {
			all = append(all, w.solution)
		}
	}
	for _, r := range rightSolutions {
		all = append(all, r.solution)
	}
	steps := course.StepsTo(len(course.Levels))
	for n := range len(steps) + 1 {
		all = append(all, hinted(steps[:n]))
	}
	for _, name := range course.Exercises()[1:] {
		all = append(all, original(name), answer(name))
	}
	return all
}

// narrow saves time: it leaves the exam's audits only some faults, and no set-ups.
func narrow(e *grade.Exam, faults ...model.Action) {
	e.Levels = slices.Clone(e.Levels)
	for i, level := range e.Levels {
		e.Levels[i].Faults = slices.DeleteFunc(slices.Clone(level.Faults), func(f model.Action) bool { return !slices.Contains(faults, f) })
		e.Levels[i].Setups = []model.Setup{}
	}
}

func TestAWrongSolutionIsRefusedAndToldWhy(t *testing.T) {
	long.Thorough(t)
	for kind, table := range map[string]map[string]wrong{"lock": wrongLocks, "repair": wrongRepairs} {
		for name, w := range table {
			t.Run(kind+" that "+name, func(t *testing.T) {
				if t.Parallel(); w.slow {
					long.Only(t, "it needs a long search")
				}
				exam := w.exam()
				if w.level >= course.Core && !w.slow {
					narrow(exam)
				}
				text, done := w.ask(t, exam, checkout.Request{Level: w.level})
				assert.False(t, done)
				if w.level > 0 {
					assert.Contains(t, text, fmt.Sprint("✗ Level ", w.level))
				}
				assert.Regexp(t, w.says, text)
				if w.spares != "" {
					assert.NotRegexp(t, w.spares, text)
				}
			})
		}
	}
}

func TestARightSolutionPassesHoweverItIsSpelled(t *testing.T) {
	long.Thorough(t)
	for name, r := range rightSolutions {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); r.slow {
				long.Only(t, "it needs a long search")
			}
			exam := r.exam()
			if r.level == course.Core && !long.Enabled() {
				narrow(exam, failuresim.Slow)
			}
			_, done := r.ask(t, exam, checkout.Request{Level: r.level})
			assert.True(t, done)
		})
	}
}

func TestNoLevelIsPassedAfterOneThatFails(t *testing.T) {
	for _, request := range []checkout.Request{{}, {Level: 3}} {
		text, done := wrongLocks["has no TTL, and deletes the key when refused"].check(t, request)
		assert.False(t, done)
		assert.Regexp(t, "^✗ Level 1 .* · Level 3", text)
	}
}

func TestEachExerciseFailsAsShippedAndItsRunCanBeReplayed(t *testing.T) {
	for _, name := range course.Exercises()[1:] {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, done := original(name).check(t, checkout.Request{})
			assert.False(t, done)
			wrong := "but the stock of tea fell by 1"
			if name == "bundles" {
				wrong = "An order waits for ever"
			}
			if p, is := course.FindPuzzle(name); is {
				wrong = "✗ " + string(p.Breaks)
				assert.Regexp(t, fmt.Sprintf(`The search found this %s \(%s\).* exercises/%s:\d+ sends`, p.Breaks, p.Fault, p.File()), text, "it quotes, and names no cause")
			}
			assert.Contains(t, text, wrong)

			text, done = original(name).check(t, checkout.Request{Replay: regexp.MustCompile(`v1\.\S+`).FindString(text)})
			assert.True(t, done)
			assert.Contains(t, text, wrong)
		})
	}
}

func TestEachAnswerPasses(t *testing.T) {
	for _, name := range course.Exercises()[1:] {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if p, _ := course.FindPuzzle(name); p.Level > 0 && name != "mailer" || slices.Contains([]string{"bundles", "parcels", "warehouse"}, name) {
				long.Only(t, "it needs a long search")
			}
			text, done := answer(name).check(t, checkout.Request{})
			assert.True(t, done)
			assert.Contains(t, text, name+" is repaired")
			assert.Equal(t, name == "bundles", strings.Contains(text, "locklab.DoAll"))
		})
	}
}
