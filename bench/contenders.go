package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"example.com/locklab"
	"example.com/locklab/prodlock"
	"example.com/locklab/stage8_handoff"
	"github.com/go-redsync/redsync/v4"
	"github.com/redis/go-redis/v9"
	"github.com/redis/rueidis/rueidislock"
)

const (
	ttl = 30 * time.Second

	slowRoundTrip = 20 * time.Millisecond
	slowTTL       = 3 * time.Second

	floorName   = "floor"
	subjectName = "prodlock"
	bsmName     = "bsm/redislock"
)

// A doFunc waits for a lock, runs the work and unlocks.
type doFunc func(ctx context.Context, key string, work locklab.Work) error

// A lockID names one library with one setting.
type lockID struct {
	name, setting string
	peer          bool // someone else's library
	tuned         bool // not the peer's default
}

func (id lockID) String() string {
	if id.setting == "" {
		return id.name
	}
	return id.name + ", " + id.setting
}

type contender struct {
	lockID
	connect connectFunc
	permits int // how many may hold it at once, if more than one
}

// A connectFunc gives a worker a client of its own, already connected.
type connectFunc func(*server) (do doFunc, hangUp func(), err error)

// retryDelays are tried on each peer that polls.
var retryDelays = []time.Duration{
	500 * time.Microsecond, 2 * time.Millisecond, 6 * time.Millisecond, 20 * time.Millisecond,
}

// contenders lists prodlock and stage 8, then each peer: its default, and its tunings.
func contenders() (all []contender) {
	all = []contender{
		{lockID: lockID{name: subjectName}, connect: onGoRedis(prodlock.New)},
		{lockID: lockID{name: "stage8_handoff"}, connect: onGoRedis(stage8_handoff.New)},
	}
	peer := func(name, setting string, tuned bool, connect connectFunc) {
		all = append(all, contender{lockID: lockID{name, setting, true, tuned}, connect: connect})
	}

	redsyncWith := func(options ...redsync.Option) connectFunc {
		return onGoRedis(func(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
			return newRedsync(rdb, ttl, options...)
		})
	}
	peer("redsync", "default", false, redsyncWith())
	for _, d := range retryDelays {
		jittered := redsync.WithRetryDelayFunc(func(int) time.Duration { return d/2 + rand.N(d) })
		peer("redsync", retrySetting(d), true, redsyncWith(jittered))
	}

	bsmEvery := func(d time.Duration) connectFunc {
		return onGoRedis(func(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
			return newBSM(rdb, ttl, d)
		})
	}
	// By default it does not retry at all. This delay is its own example's.
	peer(bsmName, "default", false, bsmEvery(100*time.Millisecond))
	for _, d := range retryDelays {
		peer(bsmName, retrySetting(d), true, bsmEvery(d))
	}

	peer("rueidislock", "default", false, onRueidis(rueidislock.LockerOption{}))
	peer("rueidislock", "one key", true, onRueidis(rueidislock.LockerOption{KeyMajority: 1, NoLoopTracking: true}))
	return all
}

func retrySetting(d time.Duration) string { return fmt.Sprintf("retry %g ms", millis(d)) }

type factory = func(redis.UniversalClient, time.Duration) locklab.Locker

func onGoRedis(newLock factory) connectFunc {
	return func(s *server) (doFunc, func(), error) {
		rdb := s.goRedis()
		lock := newLock(rdb, s.ttl)
		do := func(ctx context.Context, key string, work locklab.Work) error {
			return locklab.Do(ctx, lock, key, work)
		}
		return do, func() { rdb.Close() }, rdb.Ping(context.Background()).Err()
	}
}

func onRueidis(option rueidislock.LockerOption) connectFunc {
	return func(s *server) (doFunc, func(), error) {
		option.KeyValidity = s.ttl
		// After an acquire has timed out, it waits for a message that a lone
		// worker may never get. A busy machine can exceed the default of 20 ms.
		option.TryNextAfter = ttl
		option.ClientOption = s.rueidis()
		lock, err := rueidislock.NewLocker(option)
		if err != nil {
			return nil, nil, err
		}
		return rueidisDo(lock), lock.Close, nil
	}
}

// observed shows what it costs to deliver events, to an observer that does nothing with them.
var observed = contender{
	lockID:  lockID{name: "prodlock with Observe"},
	connect: onGoRedis(prodlock.Config{Observe: func(context.Context, prodlock.Event) {}}.New),
}

// floor is the least that a safe lock can do: SET NX PX, and a release script.
var floor = contender{lockID: lockID{name: floorName}, connect: onGoRedis(newBareLock)}

func newBareLock(rdb redis.UniversalClient, _ time.Duration) locklab.Locker { return bareLock{rdb} }

type bareLock struct{ rdb redis.UniversalClient }

var bareRelease = redis.NewScript(`
if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end
return 0`)

func (l bareLock) TryDo(ctx context.Context, key string, work locklab.Work) error {
	id := strconv.FormatUint(rand.Uint64(), 16)
	if err := l.rdb.Do(ctx, "set", key, id, "nx", "px", ttl.Milliseconds()).Err(); err != nil {
		return err // it only ever runs alone
	}
	return errors.Join(work(ctx), bareRelease.Run(ctx, l.rdb, []string{key}, id).Err())
}
