package failuresim

import (
	"cmp"

	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/result"
	"example.com/locklab/internal/sim/world"
)

// A State is where a schedule leads, without the story of how. Its hashes hold
// only within one [Simulator].
type State struct {
	// Class is the same for two states that have the same future, if no locker is
	// called again and no write is undone.
	Class uint64

	// ID is the same whenever this schedule is played, and Before is the ID of
	// the schedule without its last move.
	ID, Before uint64

	Broken    []Property
	Moves     []Move   // that are possible now
	Listeners []string // clients that Redis may speak to unasked
	Queues    bool     // the lock is a locklab.Waiter
}

// Peek is [Simulator.Play] for a search of your own: it skips the trace, and
// remembers what the lock does. The error is a [*MoveError], or what Play would
// have put in [Result.Err], or says that the lock did not behave the same twice.
func (s *Simulator) Peek(moves Schedule) (State, error) {
	now, err := s.lock.Start()
	if err := cmp.Or(err, sim.CheckLength(result.MovesOf(moves))); err != nil {
		return State{}, err
	}
	anything := world.Future{Reuse: true, Undo: true}
	state := State{Broken: []Property{}, Queues: s.lock.Traits().Waits}
	for i, m := range result.MovesOf(moves) {
		if err := now.Check(m, i+1); err != nil {
			return State{}, err
		}
		before := now
		state.Before, now = before.Fingerprint(anything), before.After(m)
		for _, p := range Properties() {
			if (now.Broken() &^ before.Broken()).Has(p) {
				state.Broken = append(state.Broken, p)
			}
		}
		if now.Err() != nil {
			return state, now.Err()
		}
	}

	state.ID, state.Class, state.Moves = now.Fingerprint(anything), now.Fingerprint(world.Future{}), result.ScheduleOf(now.Moves())
	for client := event.A; int(client) <= now.Clients(); client++ {
		if now.Status(client).Listens {
			state.Listeners = append(state.Listeners, client.Name())
		}
	}
	return state, cmp.Or(now.Leak(), s.lock.Varies())
}
