package process

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/sim/bubble"
)

// shutDown closes the lockers and their connections, cancels the calls, and gives the lock's
// goroutines time to end. It reports whether all calls have returned.
func shutDown(b *bubble.Bubble, instances []*instance) (returned bool) {
	var ttl time.Duration
	for _, in := range instances {
		ttl = in.spec.TTL
		close(in.over)
		in.eachCall(func(c *call) {
			if !c.returned { // a waiter would go on connecting, which is slow to simulate
				c.cancel()
			}
		})
		in.mu.Lock()
		for _, locker := range in.lockers {
			go closeLocker(locker)
		}
		in.mu.Unlock()
		for _, rdb := range in.clients {
			_ = rdb.Close() // closes only our own connections, which cannot fail
		}
		in.mu.Lock()
		own := slices.Clone(in.conns) // those of go-redis clients that the lock has made itself
		in.mu.Unlock()
		for _, k := range own {
			_ = k.Close()
		}
	}
	time.Sleep(ttl) // whatever a finished call has left running shows itself
	for _, in := range instances {
		in.eachCall(func(c *call) { c.cancel() })
	}
	time.Sleep(ttl + time.Minute)
	b.Wait()

	returned = true
	for _, in := range instances {
		in.eachCall(func(c *call) { returned = returned && c.returned })
	}
	return returned
}

func closeLocker(locker locklab.Locker) {
	defer func() { _ = recover() }() // the run is over, so a panic here changes no verdict
	switch closer := locker.(type) {
	case interface{ Close() error }:
		_ = closer.Close()
	case interface{ Close() }:
		closer.Close()
	case interface{ Close(context.Context) error }:
		_ = closer.Close(context.Background())
	}
}

// An Ending is what a process does once its run is over.
type Ending struct {
	Talks bool // the process still calls Redis
	Err   error
}

// end shuts the instances down, and closes their bubble.
func (p *Program) end(b *bubble.Bubble, instances []*instance) Ending {
	var returned bool
	leaked, err := b.Close(func() { returned = shutDown(b, instances) })
	if err != nil {
		return Ending{Err: explainHang(err)}
	}
	var e Ending
	for _, in := range instances {
		in.mu.Lock()
		e.Talks = e.Talks || in.lateCalls > 0
		e.Err = cmp.Or(e.Err, in.failure)
		in.mu.Unlock()
	}
	if leaked && returned && e.Err == nil { // a call that never returns is a hang, and not a leak
		p.leak.Do(func() {
			for _, stack := range b.Stacks() {
				p.leak.at = cmp.Or(p.leak.at, origin(stack))
			}
		})
		e.Err = Mistake{Err: ErrLeak, Source: p.leak.at}
	}
	return e
}

func (in *instance) eachCall(do func(*call)) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, c := range in.calls {
		if c != nil {
			do(c)
		}
	}
}
