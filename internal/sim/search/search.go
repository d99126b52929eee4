// Package search runs a lock through every schedule within some bounds,
// breadth-first, and keeps the shortest way to break each property.
package search

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/process"
)

const (
	batchSize = 512
	chunkSize = 8 // A core takes this many schedules at a time. Most of them share their parent.

	// maxMishaps is how many runs may spin or panic before the search gives up.
	maxMishaps = 100

	// MaxReplays is how often a counterexample that rests on chance is replayed.
	MaxReplays = 40

	// A race shows only when its step is replayed. A small search replays too few
	// steps on its way, so it ends with more replays.
	smallSearch, extraReplays = 1000, 50
)

// ErrInterrupted is why a search whose context was cancelled is incomplete.
var ErrInterrupted = lang.Errorf("it was interrupted")

// ErrTooLarge is why a search that has reached [Bounds.MaxSchedules] is incomplete.
var ErrTooLarge = lang.Errorf("it has too many schedules")

// ballast makes the garbage collector run less often, without changing the settings of the user's
// program. A search makes much garbage and keeps little, so it would otherwise spend half of its
// time collecting. Nothing touches these bytes, so the system gives them no memory, except in a browser.
var ballast = sync.OnceValue(func() []byte {
	if runtime.GOOS == "js" {
		return nil
	}
	return make([]byte, 128<<20)
})

type search struct {
	Result
	lock   *sim.Engine
	bounds Bounds

	todo     frontier
	seen     map[key]int // The fewest time moves that have reached each key.
	first    []*node     // Every schedule, while the search is small.
	found    model.Properties
	unpruned bool // This is for the test that pruning loses nothing.
	mishaps  int
	stopped  bool
}

type key struct {
	fingerprint uint64
	focus       focus
	usage       usage
	turn        turn         // It is set only on several servers.
	inGap       model.Client // With OneGap, the client that has just sent a command and has the next one ready.
}

// Run searches on all cores, until it is done or ctx ends. If progress is not
// nil, it is called now and then with the result so far.
func Run(ctx context.Context, lock *sim.Engine, b Bounds, progress func(Result)) Result {
	ballast()
	s := &search{lock: lock, bounds: b}
	s.run(ctx, progress)
	for i := 0; i < extraReplays && s.Schedules <= smallSearch && s.Incomplete == nil; i++ {
		n := s.first[i*len(s.first)/extraReplays]
		n.reach().Replay()
		s.markIncomplete(lock.Varies(), n.since(nil))
	}
	return s.Result
}

func (s *search) run(ctx context.Context, progress func(Result)) Result {
	s.seen = map[key]int{}
	root, err := s.root()
	if err != nil {
		s.Incomplete = err
		return s.Result
	}
	s.visit(root, s.outcome(root, root.state))

	for batch := s.todo.take(batchSize); len(batch) > 0 && !s.stopped; batch = s.todo.take(batchSize) {
		// Outcomes are taken in order, so the cores do not change the result.
		for i, o := range s.runAll(ctx, batch) {
			if o.State != nil && !s.stopped {
				s.visit(batch[i], o)
			}
		}
		if err := context.Cause(ctx); errors.Is(err, context.Canceled) {
			s.giveUp(ErrInterrupted)
		} else if err != nil {
			s.giveUp(err)
		}
		if s.bounds.MaxSchedules > 0 && s.Schedules > s.bounds.MaxSchedules {
			s.giveUp(ErrTooLarge)
		}
		if progress != nil {
			progress(s.Result)
		}
	}
	s.markIncomplete(s.lock.Varies(), nil)
	return s.Result
}

func (s *search) root() (*node, error) {
	state, err := s.lock.Start()
	if err != nil {
		return nil, err
	}
	if err := model.CheckLength(s.bounds.From); err != nil {
		return nil, err
	}
	n := &node{}
	for i, m := range s.bounds.From {
		if state.Err() != nil {
			break
		}
		if err := state.Check(m, i+1); err != nil {
			return nil, err
		}
		n, state = &node{parent: n, move: m, cost: s.bounds.plus(n.cost, m)}, state.After(m)
	}
	n.state = state
	return n, nil
}

type outcome struct {
	*sim.State
	fingerprint uint64
}

func (s *search) outcome(n *node, state *sim.State) outcome {
	if state.Err() != nil {
		return outcome{State: state}
	}
	return outcome{state, state.Fingerprint(s.bounds.future(n.cost))}
}

func (s *search) runAll(ctx context.Context, batch []*node) []outcome {
	outcomes := make([]outcome, len(batch))
	var next atomic.Int64
	var hung atomic.Bool
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			var parent *node
			var before *sim.State
			for end := int(next.Add(chunkSize)); end-chunkSize < len(batch); end = int(next.Add(chunkSize)) {
				for i := end - chunkSize; i < min(end, len(batch)) && ctx.Err() == nil && !hung.Load(); i++ {
					if n := batch[i]; n.parent != parent {
						parent, before = n.parent, n.parent.reach()
					}
					state := before
					if before.Err() == nil { // Otherwise the lock did not repeat itself.
						state = before.After(batch[i].move)
					}
					outcomes[i] = s.outcome(batch[i], state)
					if errors.Is(state.Err(), bubble.ErrHung) || errors.Is(state.Leak(), bubble.ErrHung) {
						hung.Store(true)
					}
				}
			}
		})
	}
	wg.Wait()
	return outcomes
}

// visit takes in one schedule, and queues those that go on from it.
func (s *search) visit(n *node, o outcome) {
	s.Schedules++
	if s.Schedules <= smallSearch {
		s.first = append(s.first, n)
	}
	s.noteBroken(n, o)
	s.noteMisbehaviour(n, o)
	if o.Err() != nil {
		return
	}
	here := s.keyOf(n, o)
	if !s.unpruned && s.wasVisited(here, n.cost.times) {
		return
	}
	s.seen[here] = n.cost.times
	s.States = len(s.seen)
	s.expand(n, o, here)
}

// noteBroken adds a counterexample for each property that no earlier schedule broke.
func (s *search) noteBroken(n *node, o outcome) {
	unseen := o.Broken() &^ s.found
	if unseen == 0 {
		return
	}
	for _, p := range model.AllProperties {
		if !unseen.Has(p) || s.stopped {
			continue
		}
		if !s.confirm(p, n.since(nil)) {
			s.addMishaps(maxMishaps / 10)
			continue
		}
		s.found |= model.SetOf(p)
		if s.bounds.StopAt.Has(p) {
			s.giveUp(lang.Errorf("it stopped at the first %s, as asked", p))
		}
	}
}

func (s *search) noteMisbehaviour(n *node, o outcome) {
	if o.Varied() {
		s.markIncomplete(s.lock.Varies(), n.since(nil))
	}
	if err := cmp.Or(o.Err(), o.Leak()); err != nil {
		s.markIncomplete(err, n.since(nil))
		s.stopped = s.stopped || errors.Is(err, bubble.ErrHung)
	}
	if o.Err() != nil {
		s.addMishaps(1)
	}
}

func (s *search) addMishaps(n int) {
	s.mishaps += n
	s.stopped = s.stopped || s.mishaps >= maxMishaps
}

// keyOf returns all that decides which schedules can follow this one.
func (s *search) keyOf(n *node, o outcome) key {
	here := key{fingerprint: o.fingerprint, usage: n.cost.usage}
	if !s.unpruned && n.cost.moves > len(s.bounds.From) {
		here.focus = focusAfter(n.move, o.State)
	}
	if s.bounds.OneGap && n.move.Action == model.Send && o.Status(n.move.Client).Sending {
		here.inGap = n.move.Client
	}
	if s.lock.Nodes > 1 {
		here.turn = turnAfter(n.move, o.State)
	}
	return here
}

// wasVisited reports whether an earlier visit can do all that this one can. An earlier visit
// had no more faults, so it can, unless it had used more of its time moves or detours.
func (s *search) wasVisited(here key, timeMoves int) bool {
	for earlier := here; earlier.usage.detours >= 0; earlier.usage.detours-- {
		if times, seen := s.seen[earlier]; seen && times <= timeMoves {
			return true
		}
	}
	return false
}

// expand queues each schedule that goes on from this one within the bounds.
func (s *search) expand(n *node, o outcome, here key) {
	moves := o.MovesWith(s.bounds.faultsLeft(n.cost))
	firstSend := slices.IndexFunc(moves, func(m model.Move) bool { return m.Action == model.Send })
	if s.bounds.Eager && firstSend >= 0 {
		moves, here.focus = moves[firstSend:firstSend+1], focus{}
	} else if here.turn.begun && o.Repeats(here.turn.client) { // Renewals that have piled up are delivered as one.
		moves = []model.Move{n.move}
		moves[0].Skip = 0
	}

	for _, m := range moves {
		usesGap := here.inGap != model.Nobody && (m.Client != here.inGap || m.Action != model.Send)
		if !s.bounds.allows(n.cost, o.Clients(), m) || !here.focus.allows(m) || usesGap && n.cost.gapUsed {
			continue
		}
		cost := s.bounds.plus(n.cost, m)
		cost.gapUsed = cost.gapUsed || usesGap
		if s.lock.Nodes > 1 {
			cost.detours += here.turn.detours(m)
		}
		if cost.detours > maxDetours(cost.faults) || cost.detours > 0 && s.bounds.Straight {
			continue
		}
		if n.cost.moves == model.MaxMoves {
			s.markIncomplete(lang.Errorf("a schedule needs more than %d moves", model.MaxMoves), n.since(nil))
			continue
		}
		if n.worthKeeping() {
			n.state = o.State
		}
		s.todo.add(&node{parent: n, move: m, cost: cost})
	}
}

// confirm adds a counterexample, once a run from the start has shown it too.
func (s *search) confirm(p model.Property, moves []model.Move) bool {
	for range MaxReplays {
		run, err := s.lock.Play(moves)
		if err == nil && slices.Contains(run.Broken(), p) {
			s.Counterexamples = append(s.Counterexamples, Counterexample{Property: p, Run: run})
			return true
		}
	}
	why := cmp.Or(s.lock.Varies(), process.ErrUnrepeatable)
	s.markIncomplete(lang.Errorf("a run broke %s, and no replay did: %w", p, why), moves)
	return false
}

func (s *search) giveUp(why error) {
	s.markIncomplete(why, nil)
	s.stopped = true
}
