package failuresim_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/testkit/locktest"
	"example.com/locklab/internal/testkit/long"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// assertSameVerdicts compares a lock with one of the stages.
func assertSameVerdicts(t *testing.T, like int, lock failuresim.Factory) {
	first, second := failuresim.New(t, lock), failuresim.New(t, lock)
	for _, row := range computedMatrix() {
		s, want := row[like-1].Scenario, row[like-1].Result
		got := first.Run(s)
		require.NoError(t, got.Err, s.Name)
		assert.Equal(t, want.Outcome, got.Outcome, "%s\n%s", s.Name, got.Timeline())
		assert.Equal(t, want.Broken, got.Broken, "%s\n%s", s.Name, got.Timeline())

		again, err := second.Play(got.Schedule)
		require.NoError(t, err, s.Name)
		assert.Equal(t, got.Trace, again.Trace, "ids should have stable names")
	}
}

func TestLocksOfOtherShapesAreJudgedLikeOurs(t *testing.T) {
	for name, lock := range locktest.Shapes {
		t.Run(name, func(t *testing.T) { assertSameVerdicts(t, 5, lock) })
	}
	for _, s := range course.Stages[:course.Core] {
		t.Run("prefixed "+s.Name, func(t *testing.T) { assertSameVerdicts(t, s.Number, locktest.Prefixed(s.New)) })
	}
}

// around is stage 5 with something done about it.
func around(do func(c locktest.Call, tryDo func() error) error) failuresim.Factory {
	return locktest.Lock(func(c locktest.Call) error {
		return do(c, func() error { return stage(5)(c.Redis, c.TTL).TryDo(c.Context, c.Key, c.Work) })
	})
}

func TestALockThatNapsFirstIsJudgedTheSame(t *testing.T) {
	naps := around(func(_ locktest.Call, tryDo func() error) error {
		time.Sleep(time.Millisecond)
		return tryDo()
	})
	sim := failuresim.New(t, naps)
	for _, row := range computedMatrix() {
		want := row[5-1]
		got := sim.Run(want.Scenario)
		assert.Equal(t, want.Outcome, got.Outcome, "%s\n%s", want.Scenario.Name, got.Timeline())
	}
}

func TestALockThatAlwaysRefusesPassesNothing(t *testing.T) {
	for _, s := range failuresim.Scenarios() {
		r := failuresim.Run(t, locktest.Refuses, s)
		assert.Equal(t, failuresim.NotReached, r.Outcome, s.Name)
		assert.Equal(t, []failuresim.Property{failuresim.NeverGranted}, r.Broken, s.Name)
	}
}

func TestALockThatNeverLocksIsCaught(t *testing.T) {
	for _, name := range []string{"long-work", "partition", "pause"} {
		assert.Equal(t, failuresim.Broken, failuresim.Run(t, course.NoLock.New, scenario(t, name)).Outcome, name)
	}
	for _, name := range []string{"crash-after-setnx", "check-then-delete", "lost-reply", "failover"} {
		assert.False(t, failuresim.Run(t, course.NoLock.New, scenario(t, name)).OK(), name)
	}
}

func TestAFenceThatRefusesEveryoneDoesNotPass(t *testing.T) {
	sameToken := locktest.Lock(func(c locktest.Call) error {
		return stage(6)(c.Redis, c.TTL).TryDo(locklab.WithFence(c.Context, c.Key, 7), c.Key, c.Work)
	})
	for _, name := range []string{"pause", "failover"} {
		r := failuresim.Run(t, sameToken, scenario(t, name))
		assert.Equal(t, failuresim.Broken, r.Outcome)
		assert.Contains(t, r.Broken, failuresim.LockedOut)
		assert.NotContains(t, r.Broken, failuresim.LostUpdate)
	}
}

func TestAPanicOnTheLocksOwnGoroutineDoesNotEndTheProcess(t *testing.T) {
	inBackground := around(func(_ locktest.Call, tryDo func() error) error {
		done := make(chan error)
		go func() { done <- tryDo() }()
		return <-done
	})
	assert.True(t, failuresim.Run(t, inBackground, scenario(t, "panic-in-work")).OK())
}

func TestAMisbehavingLockGetsAClearResult(t *testing.T) {
	long.Thorough(t)
	var mutex sync.Mutex
	for _, c := range []struct {
		name, says string
		lock       failuresim.Factory
	}{
		{"panics", "panicked: oops", locktest.Lock(func(locktest.Call) error { panic("oops") })},
		{"is nil", "panicked: runtime error", nil},
		{"spins", "spins", locktest.Spins},
		{"spins through errors", "spins", locktest.Lock(func(c locktest.Call) error {
			for {
				c.Redis.Ping(context.Background())
			}
		})},
		{"never returns", "has not returned", locktest.Lock(func(locktest.Call) error { select {} })},
		{"leaks", "leaked a goroutine", around(func(_ locktest.Call, tryDo func() error) error {
			go func() { select {} }()
			return tryDo()
		})},
		{"leaks a renewer", "leaked a goroutine", around(func(c locktest.Call, tryDo func() error) error {
			go func() {
				for range time.Tick(time.Minute) {
					c.Redis.Ping(context.Background())
				}
			}()
			return tryDo()
		})},
		{"waits for a mutex", "sync.Mutex", around(func(c locktest.Call, tryDo func() error) error {
			var wg sync.WaitGroup
			defer wg.Wait()
			for range 2 {
				wg.Go(func() {
					mutex.Lock()
					defer mutex.Unlock()
					c.Redis.Ping(c)
				})
			}
			return tryDo()
		})},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := failuresim.Run(t, c.lock, scenario(t, "delete-after-expiry"))
			if c.name == "spins" { // which takes a rival who holds the lock
				r = failuresim.Run(t, c.lock, scenario(t, "crash-holding"))
			}
			assert.Equal(t, failuresim.Error, r.Outcome)
			assert.ErrorContains(t, r.Err, c.says)
			assert.Contains(t, r.Summary, c.says)
			if errors.Is(r.Err, failuresim.ErrHung) {
				assert.Regexp(t, `stuck at failuresim/blind_test\.go:\d+.*locklab audit -- COMMAND`, r.Summary)
			}
		})
	}
}

func TestAnIDFromAFixedSeedIsNamedAsSuch(t *testing.T) {
	seeded := locktest.Lock(func(c locktest.Call) error {
		id := strconv.FormatUint(rand.New(rand.NewPCG(1, 2)).Uint64(), 16)
		if !c.Redis.SetNX(c, c.Key, id, c.TTL).Val() {
			return locklab.ErrBusy
		}
		defer delIfEq(c, id)
		return c.Work(c)
	})
	r := failuresim.Run(t, seeded, scenario(t, "delete-after-expiry"))
	assert.Equal(t, failuresim.Error, r.Outcome)
	assert.ErrorContains(t, r.Err, "a generator with a fixed seed")
	assert.NotContains(t, r.Summary, "keeps state")
}

func TestTextFromALockCannotActOnTheTerminal(t *testing.T) {
	r := failuresim.Run(t, locktest.Lock(func(c locktest.Call) error {
		return errors.Join(c.Redis.Echo(c, "\x1b[2J").Err(), errors.New("\x1b[31m"))
	}), scenario(t, "pause"))
	assert.Contains(t, r.Timeline(), "ECHO ?[2J → ?[2J")
	assert.NotContains(t, r.Timeline(), "\x1b")
}

var plainSet = locktest.Lock(func(c locktest.Call) error {
	id := uuid.NewString()
	if err := c.Redis.Set(c, c.Key, id, c.TTL).Err(); err != nil {
		return err
	}
	defer c.Redis.Do(context.WithoutCancel(c), "delex", c.Key, "ifeq", id)
	return c.Work(c)
})

func TestWhatKeepsNobodyOutPassesNothing(t *testing.T) {
	for _, lock := range []failuresim.Factory{plainSet, locktest.None} {
		sim := failuresim.New(t, lock)
		for _, s := range failuresim.Scenarios() {
			r := sim.Run(s)
			assert.False(t, r.OK(), s.Name)
			assert.True(t, r.NotALock)
			assert.Contains(t, r.Summary+r.Note, "This is not a lock")
			assert.NotContains(t, r.Timeline(), "✓")
		}
	}
	r, err := play(t, plainSet, "v1.A-try.A-send.A-step.A-step.A-send")
	require.NoError(t, err)
	assert.Equal(t, failuresim.NotReached, r.Outcome)
}
