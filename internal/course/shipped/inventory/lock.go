// Package inventory keeps two servers from counting the same shelf. Its
// Redis allows no scripts. Its work is brief, so it does not renew.
package inventory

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
	ok, err := l.rdb.SetNX(ctx, key, id, l.ttl).Result()
	if err != nil {
		return err
	}
	if !ok {
		return locklab.ErrBusy
	}
	defer func() { err = errors.Join(err, l.release(ctx, key, id)) }()
	return work(ctx)
}

func (l lock) release(ctx context.Context, key, id string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	return l.rdb.Watch(ctx, func(tx *redis.Tx) error {
		holder, err := tx.Get(ctx, key).Result()
		if holder != id {
			return errors.Join(locklab.ErrLost, err)
		}
		return tx.Del(ctx, key).Err()
	}, key)
}
