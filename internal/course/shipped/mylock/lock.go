// Package mylock is your lock. It starts as no lock at all.
//
// To see what breaks it next, run "go run ./cmd/locklab check".
package mylock

import (
	"context"
	"time"

	"example.com/locklab"
	"github.com/redis/go-redis/v9"
)

type lock struct {
	rdb redis.UniversalClient
	ttl time.Duration // how long a dead holder may keep others out
}

// New returns the lock. Keep its signature: the checker calls it.
func New(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	return lock{rdb: rdb, ttl: ttl}
}

// TryDo should run work while holding key. If someone else holds key, it
// should return locklab.ErrBusy, and not run work.
func (l lock) TryDo(ctx context.Context, key string, work locklab.Work) error {
	return work(ctx)
}
