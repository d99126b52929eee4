package grade

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/shipped/mylock"
	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/testkit/locktest"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
)

func init() { logging.Disable() }

func skipUnlessLong(t *testing.T) {
	if os.Getenv("LOCKLAB_LONG") == "" {
		t.Skip("a slow proof; set LOCKLAB_LONG=1 to run it")
	}
}

var starter = failuresim.Factory(mylock.New)

func stage(n int) failuresim.Factory { return course.Stages[n-1].New }

// graded returns the report on a lock, with its prose on one line.
func graded(t *testing.T, exercise string, lock failuresim.Factory) (text string, done bool) {
	var out strings.Builder
	_, done = report{term.Screen{Writer: &out}, exercise, os.DirFS("../../..")}.check(newExam(lock))
	for line := range strings.Lines(out.String()) {
		if !strings.Contains(line, "--replay") { // a schedule must stay one word
			assert.LessOrEqual(t, len([]rune(line)), term.Columns+1, line)
		}
	}
	return strings.Join(strings.Fields(out.String()), " "), done
}

func assertReaches(t *testing.T, lock failuresim.Factory, level int, says string) {
	t.Helper()
	text, done := graded(t, "mylock", lock)
	passed, _, _ := strings.Cut(text, "✗ Level")
	assert.Equal(t, level, strings.Count(passed, "✓ Level"), text)
	assert.Equal(t, level >= course.Core, done)
	assert.Contains(t, text, says)
}

func TestEachStagePassesExactlyTheLevelsUpToItsOwn(t *testing.T) {
	for _, s := range course.Stages {
		t.Run(s.Name, func(t *testing.T) {
			if s.Meets == "" {
				assertReaches(t, s.New, s.Number, "All 8 levels passed")
			} else {
				assertReaches(t, s.New, s.Number, "Scenario "+s.Meets)
			}
		})
	}
}

func TestTheReportQuotesTheLinesThatSentTheCommands(t *testing.T) {
	text, _ := graded(t, "mylock", stage(2))
	assert.Regexp(t, `stage2_expire/lock.go:\d+ sends SETNX ok, err := l.rdb.Do\(ctx, "setnx"`, text)
	assert.Contains(t, text, "locklab check --replay v1.A-try.A-send.A-crash.end")
}

// altered is a stage with something done to each call first.
func altered(n int, alter func(*locktest.Call), after func(error) error) failuresim.Factory {
	return locktest.Lock(func(c locktest.Call) error {
		alter(&c)
		return after(stage(n)(c.Redis, c.TTL).TryDo(c.Context, c.Key, c.Work))
	})
}

func asIs(*locktest.Call)  {}
func same(err error) error { return err }

// idPerLocker is stage 4 with its id made too early.
func idPerLocker(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	id := uuid.NewString()
	return locktest.Lock(func(c locktest.Call) error {
		if !rdb.SetNX(c, c.Key, id, ttl).Val() {
			return locklab.ErrBusy
		}
		err := c.Work(c)
		if rdb.Get(c, c.Key).Val() != id {
			return locklab.ErrLost
		}
		return errors.Join(err, rdb.Del(c, c.Key).Err())
	})(rdb, ttl)
}

func TestWrongLocksStopAtTheRightLevel(t *testing.T) {
	timesTTL := func(n time.Duration) failuresim.Factory {
		return altered(5, func(c *locktest.Call) { c.TTL *= n }, same)
	}
	for _, c := range []struct {
		name  string
		lock  failuresim.Factory
		level int
		says  string
	}{
		{"the starter", starter, 0, "A and B are both in their work"},
		{"always refuses", locktest.Refuses, 0, "never-granted"},
		{"panics", locktest.Lock(func(locktest.Call) error { panic("oops") }), 0, "panicked: oops"},
		{"waits in TryDo", locktest.Lock(func(c locktest.Call) error {
			return locklab.Do(context.Background(), stage(5)(c.Redis, c.TTL), c.Key, c.Work)
		}), 0, "leave the waiting to locklab.Do"},
		{"hides ErrBusy", altered(5, asIs, func(error) error { return nil }), 0, "should return locklab.ErrBusy"},
		{"ignores the key", altered(5, func(c *locktest.Call) { c.Key = "lock" }, same), 0, "a lock of its own"},
		{"hides the work's error", altered(5, asIs, func(err error) error {
			if errors.Is(err, locklab.ErrBusy) {
				return err
			}
			return nil
		}), 0, "should return the work's error"},
		{"doubles the TTL", timesTTL(2), 1, "only slows recovery"},
		{"triples the TTL", timesTTL(3), 1, "only slows recovery"},
		{"multiplies the TTL by 100", timesTTL(100), 1, "does not run out"},
		{"has one id for all its calls", idPerLocker, 3, "An id must belong to one call"},
	} {
		t.Run(c.name, func(t *testing.T) { assertReaches(t, c.lock, c.level, c.says) })
	}
}

func TestALockThatTheSearchCannotFinishDoesNotPass(t *testing.T) {
	skipUnlessLong(t)
	assertReaches(t, locktest.Spins, 0, "The lock spins")
}

func TestTheWatchdogLevelNeedsRenewalEvenByItself(t *testing.T) {
	for name, lock := range map[string]failuresim.Factory{
		"a longer TTL": altered(5, func(c *locktest.Call) { c.TTL *= 3 }, same),
		"a deadline on the work": locktest.Lock(func(c locktest.Call) error {
			ctx, cancel := context.WithTimeout(c.Context, c.TTL-time.Second)
			defer cancel()
			return stage(5)(c.Redis, c.TTL).TryDo(ctx, c.Key, c.Work)
		}),
	} {
		e := newExam(lock)
		assert.Nil(t, e.survives("long-work"), "%s should get through the scenario", name)
		assert.NotNil(t, scripts["outlasts-the-ttl"](e), name)
	}
}

func TestCorrectLocksOfOtherShapesPass(t *testing.T) {
	t.Run("hash", func(t *testing.T) { assertReaches(t, locktest.Shapes["hash"], 5, "long-work") })
	t.Run("all", func(t *testing.T) {
		skipUnlessLong(t)
		for name, lock := range locktest.Shapes {
			t.Run(name, func(t *testing.T) { assertReaches(t, lock, 5, "long-work") })
		}
		for name, c := range map[string]struct {
			lock  failuresim.Factory
			level int
		}{
			"naps first":      {altered(6, func(*locktest.Call) { time.Sleep(time.Millisecond) }, same), 6},
			"a shorter lease": {altered(6, func(c *locktest.Call) { c.TTL /= 6 }, same), 6},
			"a key prefix":    {locktest.Prefixed(stage(6)), 6},
			"a polled line":   {newPolledLine, 8},
		} {
			t.Run(name, func(t *testing.T) { assertReaches(t, c.lock, c.level, "levels passed") })
		}
	})
}
