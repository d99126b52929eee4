// Package tickets keeps two servers from selling the same seat.
// Its work is brief, so it does not renew.
package tickets

import (
	"context"
	"errors"
	"time"

	"example.com/locklab"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

type lock struct {
	rdb redis.UniversalClient
	ttl time.Duration
}

// New returns the lock.
func New(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	return lock{rdb: rdb, ttl: ttl}
}

func (l lock) TryDo(ctx context.Context, key string, work locklab.Work) (err error) {
	id := uuid.NewString()
	ok, err := acquireScript.Run(ctx, l.rdb, []string{key}, id, l.ttl.Milliseconds()).Bool()
	if err != nil {
		_ = l.release(ctx, key, id) // Redis may have granted it all the same
		return err
	}
	if !ok {
		return locklab.ErrBusy
	}
	defer func() { err = errors.Join(err, l.release(ctx, key, id)) }()
	return work(ctx)
}

var acquireScript = redis.NewScript(`-- acquire
if redis.call('exists', KEYS[1]) == 1 then return 0 end
redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
return 1`)

var releaseScript = redis.NewScript(`-- release
if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('del', KEYS[1])`)

func (l lock) release(ctx context.Context, key, id string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	ours, err := releaseScript.Run(ctx, l.rdb, []string{key}, id).Bool()
	if !ours {
		return errors.Join(locklab.ErrLost, err)
	}
	return nil
}
