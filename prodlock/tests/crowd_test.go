package tests

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim/lab"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"example.com/locklab/prodlock"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const slowRound = 20 * time.Millisecond

// crowdTTL and fullCrowd are for long tests, which have the machine to themselves.
// The quick tests have smaller crowds, in virtual time.
const (
	crowdTTL  = shortTTL / 2
	fullCrowd = 10_000
)

const crowded = "a full crowd keeps both cores busy"

func clientOver(t *testing.T, server *redistest.Server, roundTrip time.Duration, opts redis.Options) (*redis.Client, *redistest.Link) {
	link, err := redistest.NewLink(server.Addr, roundTrip)
	require.NoError(t, err)
	opts.Addr = link.Addr
	rdb := redis.NewClient(&opts)
	t.Cleanup(func() {
		_ = rdb.Close()
		link.Close()
	})
	return rdb, link
}

// A crowd is workers that take their locks over and over.
type crowd struct {
	grants atomic.Int64
	stop   func()
}

// gather starts n workers. Any error before stop fails the test.
func gather(t *testing.T, n int, lock func() locklab.Locker, key func(worker int) string) *crowd {
	ctx, cancel := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	var failed sync.Once
	c := &crowd{stop: func() { cancel(); workers.Wait() }}
	t.Cleanup(c.stop)
	for i := range n {
		workers.Go(func() {
			for ctx.Err() == nil {
				err := locklab.Do(ctx, lock(), key(i), func(context.Context) error {
					c.grants.Add(1)
					return nil
				})
				if err != nil && ctx.Err() == nil {
					failed.Do(func() { t.Error(err) })
				}
			}
		})
	}
	return c
}

func (c *crowd) grantsIn(d time.Duration) int64 {
	before := c.grants.Load()
	time.Sleep(d)
	return c.grants.Load() - before
}

func shared(l locklab.Locker) func() locklab.Locker { return func() locklab.Locker { return l } }

func oneKey(key string) func(int) string { return func(int) string { return key } }

// hold takes the lock until the test ends.
func hold(t *testing.T, lock locklab.Locker, key string) (release func() error) {
	working, stop, result := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	go func() {
		result <- lock.TryDo(context.Background(), key, func(ctx context.Context) error {
			close(working)
			<-stop
			return ctx.Err()
		})
	}()
	select {
	case <-working:
	case err := <-result:
		require.FailNow(t, "the lock was not granted", "%v", err)
	}
	release = sync.OnceValue(func() error {
		close(stop)
		return <-result
	})
	t.Cleanup(func() { _ = release() })
	return release
}

func TestGrantsGoOnInACrowdOnASlowLink(t *testing.T) {
	long.Only(t, crowded)
	grants := func(t *testing.T, workers, keys int) int64 {
		rdb, _ := clientOver(t, redistest.Start(t), slowRound, redis.Options{})
		c := gather(t, workers, shared(prodlock.New(rdb, crowdTTL)), func(i int) string { return fmt.Sprint("key", i%keys) })
		defer c.stop()
		time.Sleep(min(time.Duration(workers)*time.Millisecond, crowdTTL))
		return c.grantsIn(2 * time.Second)
	}
	for _, keys := range []int{1, 10, fullCrowd} {
		t.Run(fmt.Sprint(keys, " keys"), func(t *testing.T) {
			few, many := grants(t, 50, keys), grants(t, fullCrowd, keys)
			t.Logf("%d grants for 50 workers, %d for %d", few, many, fullCrowd)
			assert.GreaterOrEqual(t, 2*many, few)
		})
	}
}

func TestASmallCrowdOnASlowLinkIsServedOnceEachRoundTrip(t *testing.T) {
	const roundTrip, ttl = 100 * time.Millisecond, 3 * time.Second
	lab.Run(t, func(t *testing.T, l *lab.Lab) {
		rdb := connect(t, l, roundTrip)
		release := hold(t, prodlock.New(rdb, ttl), "key")
		c := gather(t, 100, func() locklab.Locker { return prodlock.New(rdb, ttl) }, oneKey("key")) // a locker for each call
		defer c.stop()

		assert.Zero(t, c.grantsIn(ttl+time.Second))
		assert.NoError(t, prodlock.New(rdb, ttl).TryDo(t.Context(), "another", nothing))
		require.NoError(t, release())
		// Now and then a release waits behind other commands, so only a long count is steady.
		const rounds = 300
		assert.InEpsilon(t, rounds, c.grantsIn(rounds*roundTrip), 0.05)
	})
}

func TestEveryWaitInASmallCrowdEndsBusyAndLate(t *testing.T) {
	lab.Run(t, func(t *testing.T, l *lab.Lab) {
		release := hold(t, prodlock.New(connect(t, l, 0), time.Minute), "key")
		defer func() { _ = release() }()
		// The time is over before most of them have had an answer.
		allEndBusyAndLate(t, prodlock.New(connect(t, l, 400*time.Millisecond), time.Minute), 100, 1500*time.Millisecond)
		l.Pass(5 * time.Second)
		assert.False(t, l.Redis.Exists("{key}:queue"))
	})
}

func allEndBusyAndLate(t *testing.T, lock locklab.Locker, callers int, deadline time.Duration) {
	var failed sync.Once
	var waiters sync.WaitGroup
	for range callers {
		waiters.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), deadline)
			defer cancel()
			err := locklab.Do(ctx, lock, "key", nothing)
			if !errors.Is(err, locklab.ErrBusy) || !errors.Is(err, context.DeadlineExceeded) {
				failed.Do(func() { t.Error(err) })
			}
		})
	}
	waiters.Wait()
}

func TestAHolderKeepsItsLockWhateverWaitsOnItsClient(t *testing.T) {
	long.Only(t, crowded)
	rdb, _ := clientOver(t, redistest.Start(t), slowRound, redis.Options{})
	lock := prodlock.New(rdb, crowdTTL)
	release := hold(t, lock, "hot")
	c := gather(t, fullCrowd, func() locklab.Locker { return prodlock.New(rdb, crowdTTL) }, oneKey("hot")) // a locker for each call

	assert.Zero(t, c.grantsIn(crowdTTL+time.Second))
	assert.NoError(t, lock.TryDo(t.Context(), "another", nothing))
	assert.NoError(t, release())
	c.stop()
}

func TestEveryWaitInACrowdEndsBusyAndLate(t *testing.T) {
	long.Only(t, crowded)
	server := redistest.Start(t)
	hold(t, prodlock.New(server.Client(t), time.Minute), "key")
	for _, obeys := range []bool{false, true} {
		rdb, _ := clientOver(t, server, slowRound, redis.Options{ContextTimeoutEnabled: obeys})
		allEndBusyAndLate(t, prodlock.New(rdb, time.Minute), fullCrowd, 2*time.Second)
	}
	admin := server.Client(t)
	await(t, "the waiters to leave the queue", func() bool { return admin.Exists(t.Context(), "{key}:queue").Val() == 0 })
}

func TestACrowdThatGivesUpLeavesNoPlaceBehind(t *testing.T) {
	server, waiters := redistest.Start(t), 3000
	if long.Enabled() {
		waiters = 2 * fullCrowd
	}
	admin, rdb := server.Client(t), server.Client(t)
	release := hold(t, prodlock.New(admin, unprompted), "key")
	c := gather(t, waiters, shared(prodlock.New(rdb, unprompted)), oneKey("key"))
	await(t, "the crowd", func() bool { return admin.LLen(t.Context(), "{key}:queue").Val() == int64(waiters) })
	require.NoError(t, admin.ConfigResetStat(t.Context()).Err())

	c.stop()
	require.NoError(t, rdb.Close())
	await(t, "the queue to go", func() bool { return admin.Exists(t.Context(), "{key}:queue", "{key}:places").Val() == 0 })
	require.NoError(t, release())
	assert.NoError(t, prodlock.New(admin, time.Minute).TryDo(t.Context(), "key", nothing))

	var scans int
	_, _ = fmt.Sscanf(admin.InfoMap(t.Context(), "commandstats").Item("Commandstats", "cmdstat_lrem"), "calls=%d", &scans)
	assert.LessOrEqual(t, scans, 256, "only a short queue is searched")
}
