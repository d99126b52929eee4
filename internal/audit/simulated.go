package audit

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/search"
	"example.com/locklab/internal/story"
)

// searchTime is how long one of the audit's searches may take.
const searchTime = 2 * time.Minute

// A search uses every core, but not all the time. A second one fills the gaps.
const searchesAtOnce = 2

// ErrStopped is the gap of an audit that [Options.StopAt] has ended.
var ErrStopped = lang.Errorf("it stopped at a finding, as asked")

// Simulated returns the engine that audits a Go lock in virtual time. It is for one audit.
func Simulated(engine *sim.Engine) Engine {
	s := &simulated{engine: engine}
	s.polls = sync.OnceValue(func() (polls bool) {
		if engine.Sharing.IsShared() && engine.Traits().Waits {
			engine.Direct(func(d *story.Director) { polls = story.Polls(d) })
		}
		return polls
	})
	return s
}

type simulated struct {
	engine       *sim.Engine
	polls        func() bool
	runs, states atomic.Int64

	// Each hang takes seconds to detect. After the first, no story is played, and no search runs ahead.
	hung atomic.Bool
}

func (s *simulated) traits() story.Traits {
	t := s.engine.Traits()
	return story.Traits{
		Sharing: s.engine.Sharing, Nodes: s.engine.Nodes, Waits: t.Waits, Polls: s.polls(),
		Confirms: t.Confirms,
	}
}

func (*simulated) cannotPlay(model.Action) string { return "" }

func (s *simulated) entry() sim.Run { return s.engine.Entry() }

func (*simulated) limits() (jobs, replays int) { return runtime.GOMAXPROCS(0), search.MaxReplays }

func (s *simulated) scenario(_ *auditor, which story.Story) sim.Run { return s.engine.Sample(which) }

func (s *simulated) replay(moves []model.Move) sim.Run {
	run, _ := s.engine.Play(moves) // A schedule that is refused confirms nothing.
	return run
}

func (s *simulated) describe(r *Report) { r.Runs, r.States = int(s.runs.Load()), int(s.states.Load()) }

// sweep runs the searches of the plan, and reports on them in the plan's order.
func (s *simulated) sweep(a *auditor) bool {
	if err := s.engine.Traits().Err; err != nil {
		a.addGap(err, nil)
		return false
	}
	outOfScope := func(b search.Bounds) bool { return !a.allows(b.Faults, setupsOf(b)) }
	searches := slices.DeleteFunc(plan(s.traits()), outOfScope)
	a.expect(len(searches))
	results, stop := s.startSearches(a.ctx, searches)
	defer stop()

	var hung []search.Bounds
	for i, bounds := range searches {
		if slices.ContainsFunc(hung, func(h search.Bounds) bool { return isWithin(h, bounds) }) {
			continue // It would hang too.
		}
		result := results[i]()
		findings := s.addSearch(a, bounds, result)
		if errors.Is(result.Incomplete, bubble.ErrHung) {
			hung = append(hung, bounds)
		}
		a.advance()
		if a.StopAt != nil && slices.ContainsFunc(findings, a.StopAt) {
			a.addGap(ErrStopped, nil)
			return false
		}
		if a.ctx.Err() != nil {
			return false
		}
	}
	return hung == nil
}

// startSearches runs the searches in the background, in order, and returns a function that awaits
// each result. After a hang, a search runs only if its result is asked for.
func (s *simulated) startSearches(
	ctx context.Context, searches []search.Bounds,
) (results []func() search.Result, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	todo := make(chan func() search.Result, len(searches))
	for _, bounds := range searches {
		result := sync.OnceValue(func() search.Result { return s.search(ctx, bounds) })
		results = append(results, result)
		todo <- result
	}
	close(todo)

	var workers sync.WaitGroup
	for range searchesAtOnce {
		workers.Go(func() {
			for result := range todo {
				if ctx.Err() == nil && !s.hung.Load() {
					result()
				}
			}
		})
	}
	return results, func() {
		cancel()
		workers.Wait()
	}
}

func (s *simulated) search(ctx context.Context, bounds search.Bounds) search.Result {
	ctx, cancel := context.WithTimeoutCause(ctx, searchTime, lang.Errorf("a search ran for more than %v", searchTime))
	defer cancel()
	result := search.Run(ctx, s.engine, bounds, nil)
	if errors.Is(result.Incomplete, bubble.ErrHung) {
		s.hung.Store(true)
	}
	return result
}

// addSearch adds the result of one search to the report.
func (s *simulated) addSearch(a *auditor, bounds search.Bounds, result search.Result) (findings []Finding) {
	s.runs.Add(int64(result.Schedules))
	s.states.Add(int64(result.States))
	for _, found := range result.Counterexamples {
		findings = append(findings, newFinding(found.Property, found.Run))
	}
	a.report.Findings = append(a.report.Findings, a.wanted(slices.Clone(findings))...)
	if result.Incomplete != nil {
		a.addGap(result.Incomplete, result.Culprit)
	}
	if search.SeverityOf(result.Incomplete) < search.Partial {
		a.cover(func(c *Coverage) { c.addSweep(bounds.Faults, setupsOf(bounds)) })
	}
	return findings
}

func (s *simulated) tell(a *auditor, which story.Story) {
	for turn := range which.Turns() {
		if s.hung.Load() || a.ctx.Err() != nil {
			return
		}
		run := s.engine.Direct(turn.Script)
		s.runs.Add(1)
		a.observe(run, nil)
		if run.Err != nil {
			a.addGap(run.Err, run.Moves)
		}
		if errors.Is(run.Err, bubble.ErrHung) {
			s.hung.Store(true)
		}
	}
}
