// Package prodlock is the lock to ship. It fences, queues, hands over and renews
// as stage 8 does, on the same keys, and stays right under load and in an outage.
// Where it cannot be right, it returns an error that says why, and runs no work.
//
//	lock := prodlock.New(rdb, 30*time.Second)
//
//	err := locklab.Do(ctx, lock, "stock:42", func(ctx context.Context) error {
//		token, _ := locklab.Fence(ctx, "stock:42")
//		return sell(ctx, 42, token) // the database refuses a stale token
//	})
package prodlock

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/locklab"
	"example.com/locklab/prodlock/internal/link"
	"github.com/redis/go-redis/v9"
)

// Config holds the settings that [New] leaves out.
type Config struct {
	// MaxHold stops hung work from keeping the lock for ever. After this long,
	// the work is cancelled with ErrLost, renewal stops, and the key expires
	// within one TTL. Zero means no limit.
	MaxHold time.Duration

	// AllowEviction lets the lock run on a server whose maxmemory-policy may evict
	// a held lock. Only the fencing token then protects the data.
	AllowEviction bool
}

// New returns a lock that is also a [locklab.Waiter]. The TTL is how long a dead
// holder blocks its key. The client may be for one server, Sentinel or Cluster.
//
// The lock opens a few connections of its own, with the client's dialer, TLS and
// login, and closes them soon after its last call. So it needs no Close, and the
// client's hooks do not see its commands.
func New(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker { return Config{}.New(rdb, ttl) }

// New returns a lock with the settings of c.
func (c Config) New(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	l := &lock{Config: c, rdb: rdb, ttl: ttl}
	l.target, l.invalid = link.TargetOf(rdb)
	if ttl <= 0 || ttl%time.Millisecond != 0 {
		l.invalid = fmt.Errorf("TTL %v: want whole milliseconds, 1 or more", ttl)
	} else if c.MaxHold < 0 {
		l.invalid = fmt.Errorf("MaxHold %v is negative", c.MaxHold)
	}
	return l
}

type lock struct {
	Config
	rdb     redis.UniversalClient
	target  link.Target
	ttl     time.Duration
	invalid error // what is wrong with the arguments of New
}

func (l *lock) TryDo(ctx context.Context, key string, work locklab.Work) error {
	return l.run(ctx, key, work, false)
}

func (l *lock) Do(ctx context.Context, key string, work locklab.Work) error {
	return l.run(ctx, key, work, true)
}

func (l *lock) run(ctx context.Context, key string, work locklab.Work, waits bool) (err error) {
	if err := l.refuse(ctx, key, waits); err != nil {
		return err
	}
	c := l.newCall(key)
	defer c.session.leave()

	token, err := c.acquire(ctx, waits)
	if err != nil {
		c.abandon()
		return fmt.Errorf("acquire %q: %w", key, err)
	}
	if token == 0 {
		return locklab.ErrBusy
	}

	defer func() { err = errors.Join(err, c.release(ctx)) }()
	return c.hold(locklab.WithFence(ctx, key, token), work)
}

// refuse says why a call cannot begin.
func (l *lock) refuse(ctx context.Context, key string, waits bool) error {
	outer, _ := ctx.Value(heldKey{l.target, key}).(context.Context)
	nested := outer != nil && outer.Err() == nil
	const cure = "the work that holds this key has asked for it again; wrap the lock in locklab.Reentrant to allow that"
	switch {
	case l.invalid != nil:
		return l.invalid
	case key == "":
		return errors.New("the lock's key is empty")
	case ctx.Err() != nil:
		return fmt.Errorf("acquire %q: %w", key, ctx.Err())
	case nested && waits: // not ErrBusy, since no wait would help
		return fmt.Errorf("acquire %q: %s", key, cure)
	case nested:
		return fmt.Errorf("acquire %q: %w: %s", key, locklab.ErrBusy, cure)
	}
	return nil
}
