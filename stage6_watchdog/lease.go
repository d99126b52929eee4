package stage6_watchdog

import (
	"fmt"
	"time"
)

// A Lease is a client's claim on a lock: Key holds ID, for TTL.
type Lease struct {
	Key, ID string
	TTL     time.Duration

	// Sent is when the command that set the TTL was sent. Redis started to
	// count at some later moment, so counting from here errs on the safe side.
	Sent time.Time

	MaxHold time.Duration // see Config
}

// left is how much longer the lease can be trusted. It ends 5% early:
// clocks differ a little, and the work needs time to stop.
func (l Lease) left() time.Duration { return l.TTL - l.TTL/20 - time.Since(l.Sent) }

func (l Lease) untilRenewal() time.Duration { return l.TTL/3 - time.Since(l.Sent) }

// Check returns an error if no work should start under the lease.
func (l Lease) Check() error {
	if l.MaxHold < 0 {
		return fmt.Errorf("MaxHold %v is negative", l.MaxHold)
	}
	if l.left() <= 0 {
		return fmt.Errorf("the reply came too late for a TTL of %v", l.TTL)
	}
	return nil
}
