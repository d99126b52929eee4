package redlock

import (
	"time"

	"example.com/locklab"
	"github.com/redis/go-redis/v9"
)

// Config holds the settings that [New] leaves out.
type Config struct {
	// MaxHold stops hung work from keeping the lock for ever. After this long,
	// the work is cancelled with ErrLost, renewal stops, and the key expires
	// within one TTL. Zero means no limit.
	MaxHold time.Duration
}

// New returns a lock, with the settings of c.
func (c Config) New(nodes []redis.UniversalClient, ttl time.Duration) locklab.Locker {
	l := New(nodes, ttl).(lock)
	l.maxHold = c.MaxHold
	return l
}
