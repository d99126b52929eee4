package main

import (
	"context"
	"errors"
	"time"

	"github.com/kvtools/valkeyrie/store"
)

// withRueidisWorkaround waits in a loop of single tries, so that no waiter depends on a message.
func withRueidisWorkaround(addr string, ttl time.Duration) (call, error) {
	do, err := withRueidis(addr, ttl)
	return func(key string, wait bool, work work) error {
		for {
			if err := do(key, false, work); !wait || !errors.Is(err, errBusy) {
				return err
			}
			time.Sleep(100 * time.Millisecond)
		}
	}, err
}

// unlockOrGiveUp gives up on an Unlock of kvtools that does not return. Its goroutine is then left behind.
func unlockOrGiveUp(lock store.Locker, ctx context.Context) error {
	unlocked := make(chan error, 1)
	go func() { unlocked <- lock.Unlock(context.WithoutCancel(ctx)) }()
	select {
	case err := <-unlocked:
		return err
	case <-ctx.Done():
		return errors.New("the lock was lost")
	}
}
