// Package stage7_fencing is fit to ship where the resource checks the token.
//
// Fixes: each grant has a rising token, so the resource can refuse a stale holder.
// Still wrong: waiters poll, and a newcomer can overtake them.
package stage7_fencing

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/harden"
	"example.com/locklab/internal/slot"
	"example.com/locklab/stage6_watchdog"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

type lock struct {
	rdb harden.Client
	ttl time.Duration

	maxHold time.Duration // see Config
}

// New returns this stage's lock.
func New(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	return lock{rdb: harden.New(rdb), ttl: ttl}
}

func (l lock) TryDo(ctx context.Context, key string, work locklab.Work) (err error) {
	if key == "" {
		return errors.New("the lock's key is empty")
	}
	if l.ttl <= 0 || l.ttl%time.Millisecond != 0 {
		return fmt.Errorf("TTL %v: want whole milliseconds, 1 or more", l.ttl)
	}
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("acquire %q: %w", key, err)
	}

	id := uuid.NewString() // new for every acquisition
	lease := stage6_watchdog.Lease{Key: key, ID: id, TTL: l.ttl, MaxHold: l.maxHold}
	token, err := l.ask(ctx, &lease)
	if err != nil {
		return l.abandon(ctx, key, id, err)
	}
	if token == 0 {
		return locklab.ErrBusy
	}
	if err := lease.Check(); err != nil {
		return l.abandon(ctx, key, id, err)
	}

	defer func() { err = errors.Join(err, l.release(ctx, key, id)) }()
	return stage6_watchdog.Watch(locklab.WithFence(ctx, key, token), l.rdb, lease, work)
}

// ask sends acquire.lua, and returns the token, or 0 if the lock is busy.
func (l lock) ask(ctx context.Context, lease *stage6_watchdog.Lease) (int64, error) {
	keys := []string{lease.Key, slot.Beside(lease.Key, "fence")}
	// A resend finds the key that the first send made, so the first one counts.
	rdb := l.rdb.ForWaiters(sync.OnceFunc(func() { lease.Sent = time.Now() }))
	return rdb.Acquire(ctx, func() (int64, error) {
		return acquireScript.Run(ctx, rdb, keys, lease.ID, l.ttl.Milliseconds()).Int64()
	})
}

// abandon cleans up after a failed acquire, which Redis may still have granted.
func (l lock) abandon(ctx context.Context, key, id string, cause error) error {
	l.rdb = l.rdb.ForWaiters(func() {})
	harden.CleanUp(ctx, cause, func() { _ = l.release(ctx, key, id) })
	return fmt.Errorf("acquire %q: %w", key, cause)
}

var (
	//go:embed guard.lua
	guardLua string
	//go:embed acquire.lua
	acquireLua string
	//go:embed release.lua
	releaseLua string

	acquireScript = redis.NewScript("-- acquire\n" + guardLua + acquireLua)
	releaseScript = redis.NewScript(releaseLua)
)

func (l lock) release(ctx context.Context, key, id string) error {
	// A cancelled caller must still unlock.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	keys := []string{key, slot.Beside(key, "released:"+id)}
	ours, err := l.rdb.Release(ctx, releaseScript, keys, id)
	if err != nil {
		return errors.Join(locklab.ErrLost, err)
	}
	if !ours {
		return locklab.ErrLost
	}
	return nil
}
