// Package redlock is for teaching. It is stage 6 on several independent servers.
//
// Fixes: the lock outlives the loss of a minority of its servers.
// Still wrong: a pause, a clock jump or a quick restart can sell an item twice.
package redlock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/locklab"
	"example.com/locklab/stage6_watchdog"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

type lock struct {
	nodes   []*node
	invalid error // what is wrong with the nodes
	ttl     time.Duration

	maxHold time.Duration // see Config
}

// New returns a lock that needs more than half of the nodes. Each must be a
// server of its own, and not a replica of another.
func New(clients []redis.UniversalClient, ttl time.Duration) locklab.Locker {
	nodes, err := newNodes(clients)
	return lock{nodes: nodes, invalid: err, ttl: ttl}
}

func (l lock) TryDo(ctx context.Context, key string, work locklab.Work) (err error) {
	if key == "" {
		return errors.New("the lock's key is empty")
	}
	if l.ttl <= 0 || l.ttl%time.Millisecond != 0 {
		return fmt.Errorf("TTL %v: want whole milliseconds, 1 or more", l.ttl)
	}
	if err := cmp.Or(l.invalid, ctx.Err()); err != nil {
		return fmt.Errorf("acquire %q: %w", key, err)
	}

	id := uuid.NewString() // new for every acquisition
	lease := stage6_watchdog.Lease{Key: key, ID: id, TTL: l.ttl, Sent: time.Now(), MaxHold: l.maxHold}
	// Each command goes to all the nodes.
	rdb := newQuorum(l.nodes, l.ttl)
	ok, err := rdb.SetNX(ctx, key, id, l.ttl)
	if ok && err == nil {
		err = lease.Check()
	}
	if !ok || err != nil {
		// Any node may have said yes, or may yet.
		_, _ = rdb.Release(ctx, key, id, shortWait)
		if err != nil {
			return fmt.Errorf("acquire %q: %w", key, err)
		}
		return locklab.ErrBusy
	}

	defer func() { err = errors.Join(err, release(ctx, rdb, key, id)) }()
	return stage6_watchdog.Watch(ctx, rdb, lease, work)
}

// Redis runs nothing else in the middle of a script.
var releaseScript = redis.NewScript(`-- release
if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('del', KEYS[1])`)

func release(ctx context.Context, rdb *quorum, key, id string) error {
	ours, err := rdb.Release(ctx, key, id, rdb.timeout)
	if err != nil {
		return errors.Join(locklab.ErrLost, err)
	}
	if !ours {
		return locklab.ErrLost
	}
	return nil
}
