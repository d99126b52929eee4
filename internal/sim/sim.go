// Package sim joins the simulator's layers. A schedule goes into a [world.World],
// events come out, and a [judge.Judge] adds the damage. See docs/reference/architecture.md.
package sim

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/fault"
	"example.com/locklab/internal/sim/judge"
	"example.com/locklab/internal/sim/model"
	"example.com/locklab/internal/sim/process"
	"example.com/locklab/internal/sim/scenario"
	"example.com/locklab/internal/sim/store"
	"example.com/locklab/internal/sim/world"
	"github.com/redis/go-redis/v9"
)

// A Lock runs one lock's code in many worlds. It is safe for concurrent use.
type Lock struct {
	*shared
	openReal func() (RealServer, error) // nil for a simulated Redis
}

type shared struct {
	world.Lock
	Traits func() Traits
}

// A RealServer is a real Redis, lent to one run.
type RealServer interface {
	store.Server
	Close() error
}

// key is the one that every simulated client locks.
const key = "lock"

// New returns a lock on one node.
func New(host bubble.Host, newLock func(redis.UniversalClient, time.Duration) locklab.Locker) *Lock {
	return NewQuorum(host, 1, func(nodes []redis.UniversalClient, ttl time.Duration) locklab.Locker {
		return newLock(nodes[0], ttl)
	})
}

// NewQuorum returns a lock on up to [event.MaxNodes] nodes.
func NewQuorum(host bubble.Host, nodes int, newLock func([]redis.UniversalClient, time.Duration) locklab.Locker) *Lock {
	l := &Lock{shared: &shared{}}
	l.New, l.Nodes, l.Host = newLock, nodes, host
	l.Traits = sync.OnceValue(l.rehearse)
	if nodes < 1 || nodes > event.MaxNodes {
		l.Traits = func() Traits {
			return Traits{Err: fmt.Errorf("%d nodes is outside the limits of 1 to %d", nodes, event.MaxNodes)}
		}
	}
	return l
}

// On returns the same lock, whose runs each use a real server.
func (l *Lock) On(open func() (RealServer, error)) *Lock { return &Lock{l.shared, open} }

// Traits are what a lock shows of itself when it runs with no fault.
type Traits struct {
	Unfit judge.Reason // why it is not a lock, if it is not
	Waits bool         // it is a [locklab.Waiter]
	Err   error
	entry Run  // of [scenario.Entry]
	stops bool // no scenario can get further than that run
}

// rehearse runs the lock three times, to learn which of its arguments are random.
func (l *Lock) rehearse() (traits Traits) {
	var sent [3][][]string
	inFull := true
	for i, start := range []time.Duration{0, 0, 49*time.Hour + 1234567891} {
		runner := process.NewLive(&l.Program, start)
		w := world.NewRehearsal(&l.Lock, runner, key, start)
		w.Listen(func(e *event.Event) {
			if sends, is := e.What.(event.Sends); is {
				sent[i] = append(sent[i], sends.Command.Parts...)
			}
		})
		w.Begin(event.A, false)
		grants := w.AwaitWork(event.A)
		traits.Waits = l.Waits.Load()
		if errors.Is(w.Err(), bubble.ErrHung) { // any other trouble will show again, with a timeline
			return Traits{Err: w.Err()}
		}

		if grants && inFull {
			w.Slow(event.A)
			w.Pass(world.TTL*2/3, func() bool { return false })
			w.Begin(event.B, traits.Waits)
		}
		w.FinishCalls(world.TTL)
		inFull = !errors.Is(runner.Close(), bubble.ErrHung)
	}
	l.IDs.Learn(sent[0], sent[1], sent[2])
	traits.entry = l.once(nil, func(d *Director) { scenario.Entry(d) })
	traits.Unfit = judge.Admit(traits.entry.Events)
	if traits.stops = traits.Unfit == judge.NeverGrants; traits.stops && traits.entry.Err != nil {
		traits.Unfit = 0 // the error is the reason
	}
	_, unmodelled := errors.AsType[model.Unmodelled](traits.entry.Err)
	traits.entry.Unfit, traits.stops = traits.Unfit, traits.stops || unmodelled
	return traits
}

// Play makes the moves. A move that cannot be made is a [*MoveError].
func (l *Lock) Play(moves []event.Move) (Run, error) {
	if err := CheckLength(moves); err != nil {
		return Run{}, err
	}
	run := l.direct(moves, func(d *Director) {
		for _, m := range moves {
			d.Do(m)
		}
	})
	if impossible, is := errors.AsType[*MoveError](run.Missed); is {
		return Run{}, impossible
	}
	return run, nil
}

// needsOwnClocks reports whether the moves start a process with a clock of its own.
func needsOwnClocks(moves []event.Move) bool {
	return slices.ContainsFunc(moves, func(m event.Move) bool {
		f := fault.Find(m.Action)
		return f != nil && f.Strikes == fault.Newcomer
	})
}
