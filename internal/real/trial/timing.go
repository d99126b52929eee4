package trial

import (
	"sync/atomic"
	"time"
)

// now counts from the first call.
func (d *Director) now() time.Duration {
	if d.start.IsZero() {
		return 0
	}
	return time.Since(d.start)
}

// grace is how long a healthy process is given for something that it may never do.
func (d *Director) grace() time.Duration { return d.ttl / 10 }

// delay is how much time has gone by that the script did not ask for, since it last let a whole TTL pass.
func (d *Director) delay() time.Duration {
	switch {
	case d.passing:
		return d.keptDelay
	case d.unhurried:
		return 0
	}
	return d.now() - d.due
}

// allDelay is delay since the first call.
func (d *Director) allDelay() time.Duration { return d.earlierDelay + d.delay() }

// harmless is too short a delay for a lease to run out, or for a usual renewal to come due.
func (d *Director) harmless() time.Duration { return d.ttl / 4 }

// spoilIfLate is called where a delay may have changed the story.
func (d *Director) spoilIfLate() {
	d.spoiled = d.spoiled || !d.ended && d.delay() > d.harmless()
}

// isSpoiled reports whether the run has to be played again.
func (d *Director) isSpoiled() bool { return d.spoiled || d.stalled() }

// mayHaveTimedOut reports whether a delay may be all that has kept a call from its work.
// A lock's own timeout can be as short as a twentieth of its TTL, as redsync's is.
func (d *Director) mayHaveTimedOut(c *client) bool {
	lock := d.Lock()
	explained := c.worked || c.struck || lock.Blocked && lock.Holder != c.id
	return !d.ended && !explained && d.allDelay()-c.delayBefore > d.ttl/20
}

// watchForStall finds out whether this process stands still for longer than limit, as
// it does on a busy machine. Unlike delay, it can tell while time passes. The function
// that it returns gives the answer so far, and done ends the watch.
func watchForStall(limit time.Duration, done <-chan struct{}) (stalled func() bool) {
	start, period := time.Now(), limit/10
	var due atomic.Int64 // of the next tick. After a stall it moves no more.
	due.Store(int64(period))
	stalled = func() bool { return time.Since(start)-time.Duration(due.Load()) > limit }
	go func() {
		for {
			select {
			case <-time.After(period):
			case <-done:
				return
			}
			next := time.Since(start) + period
			if stalled() {
				return
			}
			due.Store(int64(next))
		}
	}()
	return stalled
}
