package redlock_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/testkit/redistest"
	"example.com/locklab/redlock"
	"example.com/locklab/stage6_watchdog"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// servers are three redis-server processes, which keep nothing on disk.
type servers []*redistest.Server

func start(t *testing.T) servers {
	t.Parallel()
	return servers{redistest.Start(t), redistest.Start(t), redistest.Start(t)}
}

// lock returns a locker with clients of its own, as another process would have.
func (all servers) lock(t *testing.T, ttl time.Duration) locklab.Locker {
	var nodes []redis.UniversalClient
	for _, s := range all {
		nodes = append(nodes, s.Client(t))
	}
	return redlock.New(nodes, ttl)
}

func (all servers) awaitKey(t *testing.T) {
	for _, s := range all {
		rdb := s.Client(t)
		require.Eventually(t, func() bool { return rdb.Exists(t.Context(), key).Val() == 1 }, 5*time.Second, time.Millisecond)
	}
}

func TestOnRealServersOneMayDieAndComeBackEmpty(t *testing.T) {
	all := start(t)
	assert.NoError(t, all.lock(t, ttl).TryDo(t.Context(), key, func(ctx context.Context) error {
		all.awaitKey(t)
		all[0].Kill()
		assert.ErrorIs(t, all.lock(t, ttl).TryDo(ctx, key, nothing), locklab.ErrBusy)
		require.NoError(t, all[0].Restart())
		assert.ErrorIs(t, all.lock(t, ttl).TryDo(ctx, key, nothing), locklab.ErrBusy)
		return nil
	}))
	all[1].Kill()
	assert.NoError(t, all.lock(t, ttl).TryDo(t.Context(), "another", nothing))
}

func TestOnARealServerThatBreaksStage6(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t)
	err := stage6_watchdog.New(s.Client(t), ttl).TryDo(t.Context(), key, func(ctx context.Context) error {
		require.NoError(t, s.Restart())
		assert.NoError(t, stage6_watchdog.New(s.Client(t), ttl).TryDo(ctx, key, nothing), "a second holder")
		return nil
	})
	assert.ErrorIs(t, err, locklab.ErrLost)
}

func TestOnRealServersWorkOutlivesAMinorityAndIsToldOfAMajority(t *testing.T) {
	const ttl = 4 * time.Second
	all := start(t)
	survivor := all[0].Client(t)
	err := all.lock(t, ttl).TryDo(t.Context(), key, func(ctx context.Context) error {
		all.awaitKey(t)
		all[2].Kill()
		time.Sleep(ttl * 3 / 2)
		require.NoError(t, ctx.Err())

		all[1].Kill()
		killed := time.Now()
		<-ctx.Done()
		assert.Less(t, time.Since(killed), ttl)
		assert.Equal(t, locklab.ErrLost, context.Cause(ctx))
		return nil
	})
	assert.ErrorIs(t, err, locklab.ErrLost)
	assert.Zero(t, survivor.Exists(t.Context(), key).Val())
}

func TestOnRealServersAnEmptyRestartUnderABareMajorityMakesTwoHolders(t *testing.T) {
	all := start(t)
	all[2].Kill()
	errSecondHolder := errors.New("the second holder worked")
	err := all.lock(t, ttl).TryDo(t.Context(), key, func(ctx context.Context) error {
		time.Sleep(time.Second) // until the lock has stopped asking the dead server
		require.NoError(t, all[2].Restart())
		require.NoError(t, all[1].Restart())
		// After one yes and one no, a try waits only a moment for the third answer. So ask until it comes in time.
		soon, cancel := context.WithTimeout(t.Context(), ttl/6) // before the first holder renews
		defer cancel()
		return locklab.Do(soon, all.lock(t, ttl), key, func(context.Context) error {
			assert.NoError(t, ctx.Err(), "the first holder suspects nothing")
			return errSecondHolder
		})
	})
	assert.ErrorIs(t, err, errSecondHolder)
	assert.ErrorIs(t, err, locklab.ErrLost)
}

func TestOnRealServersACrowdTakesTurnsWhileOneDies(t *testing.T) {
	const callers = 300
	all := start(t)
	lockers := []locklab.Locker{all.lock(t, ttl), all.lock(t, ttl)}
	var inside, done atomic.Int32
	var wg sync.WaitGroup
	for i := range callers {
		wg.Go(func() {
			err := locklab.Do(t.Context(), lockers[i%2], key, func(context.Context) error {
				assert.EqualValues(t, 1, inside.Add(1), "holders at once")
				defer inside.Add(-1)
				if time.Sleep(time.Millisecond); done.Add(1) == callers/2 {
					all[0].Kill()
				}
				return nil
			})
			if err != nil { // the one that killed a server may have had a bare majority
				assert.ErrorIs(t, err, locklab.ErrLost)
			}
		})
	}
	wg.Wait()
	assert.EqualValues(t, callers, done.Load())
}
