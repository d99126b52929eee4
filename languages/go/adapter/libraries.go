package main

import (
	"context"
	"errors"
	"time"

	kvtools "github.com/kvtools/redis"
	"github.com/kvtools/valkeyrie/store"
	"github.com/redis/rueidis"
	"github.com/redis/rueidis/rueidislock"
	gozero "github.com/zeromicro/go-zero/core/stores/redis"
)

var libraries = map[string]func(addr string, ttl time.Duration) (call, error){
	"rueidislock":            withRueidis,
	"kvtools":                withKvtools(kvtools.RawCodec{}, store.Locker.Unlock), // the codec that New and NewStore choose
	"kvtools-json":           withKvtools(kvtools.JSONCodec{}, store.Locker.Unlock),
	"rueidislock-workaround": withRueidisWorkaround,
	"kvtools-workaround":     withKvtools(kvtools.JSONCodec{}, unlockOrGiveUp),
	"go-zero":                withGoZero,
}

// withRueidis has the settings of the manual's example for one server.
func withRueidis(addr string, ttl time.Duration) (call, error) {
	locker, err := rueidislock.NewLocker(rueidislock.LockerOption{
		ClientOption: rueidis.ClientOption{InitAddress: []string{addr}},
		KeyMajority:  1, NoLoopTracking: true, KeyValidity: ttl,
		TryNextAfter: ttl / 4, // an acquire's timeout: locklab's proxy alone can take the default 20 ms
	})
	return func(key string, wait bool, work work) error {
		acquire := locker.TryWithContext
		if wait {
			acquire = locker.WithContext
		}
		ctx, release, err := acquire(context.Background(), key)
		if errors.Is(err, rueidislock.ErrNotLocked) {
			return errBusy
		} else if err != nil {
			return err
		}
		defer release()
		return work(ctx.Done())
	}, err
}

// withKvtools can only wait.
func withKvtools(
	codec kvtools.Codec, unlock func(store.Locker, context.Context) error,
) func(string, time.Duration) (call, error) {
	return func(addr string, ttl time.Duration) (call, error) {
		ctx := context.Background()
		kv, err := kvtools.NewWithCodec(ctx, []string{addr}, nil, codec)
		return func(key string, wait bool, work work) error {
			if !wait {
				return errors.ErrUnsupported
			}
			lock, _ := kv.NewLock(ctx, key, &store.LockOptions{TTL: ttl}) // it never fails
			lost, err := lock.Lock(ctx)
			if err != nil {
				return err
			}
			err = work(lost)
			releasing, cancel := context.WithTimeout(ctx, ttl)
			defer cancel()
			return errors.Join(err, unlock(lock, releasing))
		}, err
	}
}

// withGoZero can only try. It takes whole seconds, and adds 500 ms to them.
func withGoZero(addr string, ttl time.Duration) (call, error) {
	say("feature whole-seconds")
	redis, err := gozero.NewRedis(gozero.RedisConf{Host: addr, Type: gozero.NodeType, NonBlock: true})
	return func(key string, wait bool, work work) error {
		if wait {
			return errors.ErrUnsupported
		}
		lock := gozero.NewRedisLock(redis, key)
		lock.SetExpire(int(ttl.Seconds()))
		if held, err := lock.Acquire(); err != nil {
			return err
		} else if !held {
			return errBusy
		}
		failed := work(nil)
		if ours, err := lock.Release(); !ours {
			return errors.Join(failed, err, errors.New("the lock was not released"))
		}
		return failed
	}, err
}
