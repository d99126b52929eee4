package sim

import (
	"hash/maphash"

	"example.com/locklab/internal/judge"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/process"
	"example.com/locklab/internal/sim/store"
	"example.com/locklab/internal/sim/world"
)

// A State is where a schedule leads, without the events on the way. Any number of
// schedules can go on from it, on any number of goroutines.
type State struct {
	world *world.World
	judge judge.Judge
	leak  error
}

// Start returns the state before any move.
func (l *Engine) Start() (*State, error) {
	if err := l.Traits().Err; err != nil {
		return nil, err
	}
	w := world.New(&l.Shared, process.NewRecorded(&l.Program, 0), key, nil)
	start := &State{world: w, judge: judge.New(model.DefaultTTL)}
	if l.Sharing.IsShared() {
		start = start.After(l.Sharing.Opening())
	}
	return start, nil
}

// After returns the state after moves that are possible, each in its turn.
func (s *State) After(moves ...model.Move) *State {
	next := &State{world: s.world.Clone(), judge: s.judge}
	next.world.Listen(func(e *model.Event) { next.judge.Next(e) })
	for _, m := range moves {
		play(next.world, m)
	}
	next.leak = next.world.Suspend()
	return next
}

// Check returns a [*model.MoveError] unless m is possible. Number is its place in the schedule.
func (s *State) Check(m model.Move, number int) error {
	if why := refusal(s.world, m); why != "" {
		return &model.MoveError{Number: number, Move: m.String(), Reason: why}
	}
	return nil
}

// Moves returns the moves that are possible, the harmless ones first.
func (s *State) Moves() []model.Move { return s.MovesWith(model.Faults) }

// MovesWith is like Moves, but offers no faults but those given, which is quicker.
func (s *State) MovesWith(faults []*model.Fault) []model.Move { return possible(s.world, faults) }

// Broken returns the properties that have broken on the way here.
func (s *State) Broken() model.Properties { return s.judge.Broken }

// Err says how the lock has misbehaved, so that no schedule can go on from here.
func (s *State) Err() error { return s.world.Err() }

// Leak says what would go wrong if the run ended here.
func (s *State) Leak() error { return s.leak }

// Varied reports whether the last moves have shown that the lock does not always behave the same.
func (s *State) Varied() bool { return s.world.Varied() }

// Replay runs the lock's code up to here once more, to see whether it behaves the same.
func (s *State) Replay() { s.world.Replay() }

// Clients returns how many clients there are so far.
func (s *State) Clients() int { return s.world.Clients() }

// Status returns what a client is doing.
func (s *State) Status(client model.Client) model.Status { return s.world.Status(client) }

// Repeats reports whether the client's next command is the last one over again.
func (s *State) Repeats(client model.Client) bool { return s.world.Repeats(client) }

// First returns the first client whose status matches, or Nobody.
func (s *State) First(matches func(model.Status) bool) model.Client { return s.world.First(matches) }

// Fingerprint is equal for states that have the same future. It holds only
// within one [Engine].
func (s *State) Fingerprint(f world.Future) uint64 {
	return s.world.Fingerprint(f) + maphash.Comparable(store.Seed, s.judge.Memory)
}
