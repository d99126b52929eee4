package stage6_watchdog

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/locklab"
	"github.com/redis/go-redis/v9"
)

// Watch runs work, and renews the lease until work returns. If the lease is lost,
// it cancels the work's context with [locklab.ErrLost]. It does not release the lock.
func Watch(ctx context.Context, rdb redis.Scripter, lease Lease, work locklab.Work) (err error) {
	// Renewal has a context of its own: if the caller cancels, it goes on until the work has returned.
	renewing, stopRenewing := context.WithCancelCause(context.WithoutCancel(ctx))
	ctx, stopWork := context.WithCancelCause(ctx)
	lose := func(why string) {
		stopRenewing(fmt.Errorf("%w: %s", locklab.ErrLost, why))
		stopWork(locklab.ErrLost)
	}
	if lease.left() <= 0 { // time has passed since Check, so the work starts already cancelled
		lose("the lease ran out before the work began")
	}
	if lease.MaxHold > 0 {
		limit := time.AfterFunc(lease.MaxHold, func() { lose("the work ran past MaxHold") })
		defer limit.Stop()
	}

	var watchdog sync.WaitGroup
	watchdog.Go(func() { keepAlive(renewing, rdb, lease, lose) })
	defer func() {
		stopRenewing(nil)
		stopWork(nil)
		watchdog.Wait() // so that no renewal follows the release
		// If lose was called, tell the caller why.
		if cause := context.Cause(renewing); errors.Is(cause, locklab.ErrLost) {
			err = errors.Join(err, cause)
		}
	}()
	return work(ctx)
}

var renewScript = redis.NewScript(`-- renew
if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('pexpire', KEYS[1], ARGV[2])`)

// keepAlive renews the lease every third of its TTL, until ctx ends.
func keepAlive(ctx context.Context, rdb redis.Scripter, lease Lease, lose func(why string)) {
	// The alarm is a timer of its own: it rings even while a renewal hangs.
	alarm := time.AfterFunc(lease.left(), func() { lose("no renewal was confirmed in time") })
	defer alarm.Stop()

	wait := lease.untilRenewal()
	for sleep(ctx, wait) {
		sent := time.Now()
		ours, err := renewScript.Run(ctx, rdb, []string{lease.Key}, lease.ID, lease.TTL.Milliseconds()).Bool()
		switch {
		case err != nil: // a failure is not a loss: try again soon
			wait = lease.TTL / 30
		case !ours:
			lose("the key is no longer ours")
			return
		default:
			lease.Sent = sent
			alarm.Reset(lease.left())
			wait = lease.untilRenewal()
		}
	}
}

// sleep returns false if ctx has ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
