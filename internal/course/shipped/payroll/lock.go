// Package payroll keeps two servers from paying the same salaries.
// Its work can take hours, so it renews.
package payroll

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
	id, sent := uuid.NewString(), time.Now()
	ok, err := l.rdb.SetNX(ctx, key, id, l.ttl).Result()
	if err != nil {
		return err
	}
	if !ok {
		return locklab.ErrBusy
	}
	defer func() { err = errors.Join(err, l.release(ctx, key, id)) }()

	held, stop := context.WithCancel(context.WithoutCancel(ctx))
	ctx, endWork := context.WithCancelCause(ctx)
	defer endWork(nil)
	defer stop()
	go l.keepAlive(held, key, id, sent, func() { endWork(locklab.ErrLost) })
	return work(ctx)
}

var renewScript = redis.NewScript(`-- renew
local holder = redis.call('get', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
return 1`)

// keepAlive renews the key until ctx ends, and calls lost if the lock is gone.
func (l lock) keepAlive(ctx context.Context, key, id string, sent time.Time, lost func()) {
	alarm := time.AfterFunc(l.ttl*3/4-time.Since(sent), lost)
	defer alarm.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(l.ttl / 3):
		}
		sent = time.Now()
		ours, err := renewScript.Run(ctx, l.rdb, []string{key}, id, l.ttl.Milliseconds()).Bool()
		if err != nil {
			continue // a failure is not a loss
		}
		if !ours {
			lost()
			return
		}
		alarm.Reset(l.ttl*3/4 - time.Since(sent))
	}
}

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
