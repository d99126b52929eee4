// Package coupons keeps two servers from redeeming the same coupon.
// It renews, and gives the work a fencing token.
package coupons

import (
	"context"
	"errors"
	"time"

	"example.com/locklab"
	"example.com/locklab/stage6_watchdog"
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
	lease := stage6_watchdog.Lease{Key: key, ID: id, TTL: l.ttl, Sent: time.Now()}
	keys := []string{key, "{" + key + "}:fence"}
	token, err := acquireScript.Run(ctx, l.rdb, keys, id, l.ttl.Milliseconds()).Int64()
	if err != nil {
		return err
	}
	if token == 0 {
		return locklab.ErrBusy
	}
	defer func() { err = errors.Join(err, l.release(ctx, key, id)) }()
	return stage6_watchdog.Watch(locklab.WithFence(ctx, key, token), l.rdb, lease, work)
}

// One script, so that tokens are issued in the order of the grants.
var acquireScript = redis.NewScript(`-- acquire
if not redis.call('set', KEYS[1], ARGV[1], 'nx', 'px', ARGV[2]) then return 0 end
return redis.call('incr', KEYS[2])`)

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
