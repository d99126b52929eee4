// Package grade judges a learner's code, by what it does and never by its shape.
//
// It runs in the test binary of an exercise, which is the only program that
// holds that code. See [Test], and package checkout for the other side.
package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/judge"
	"example.com/locklab/internal/sim/process"
	"example.com/locklab/internal/sim/scenario"
	"example.com/locklab/internal/sim/search"
)

// A failure is one counterexample.
type failure struct {
	story   string // what was done to the lock
	run     sim.Run
	verdict string // what is wrong, if no property says it
	altered bool   // the lock was wrapped, so the schedule alone does not repeat the run
}

// An exam puts one lock through trials.
type exam struct {
	newLock failuresim.Factory
	lock    *sim.Lock

	// Below the level of fencing, Lua keeps every digit. So a token that Redis
	// would round fails that level, and no earlier one.
	beforeFencing, fromFencing *sim.Lock
	hung                       *failure // after which no run can be trusted
}

const (
	fencingLevel = 7
	searchTime   = 2 * time.Minute
)

func newExam(newLock failuresim.Factory) *exam {
	e := &exam{newLock: newLock, beforeFencing: sim.New(bubble.Host{}, newLock), fromFencing: sim.New(bubble.Host{}, newLock)}
	e.beforeFencing.KeepEveryDigit()
	e.lock = e.fromFencing
	return e
}

// A grade is how a lock does at one level.
type grade struct {
	course.Stage
	step     int // the first that it fails, from 0
	*failure     // nil if it passes
}

// level takes a level's steps in order, and stops at the first failure.
func (e *exam) level(stage course.Stage) grade {
	if e.lock = e.fromFencing; stage.Number < fencingLevel {
		e.lock = e.beforeFencing
	}
	for i, step := range stage.Steps {
		for _, trial := range step.Trials {
			if f := e.try(trial); f != nil {
				return grade{stage, i, f}
			}
		}
	}
	return grade{Stage: stage}
}

// climb returns the grade of the first level up to top that the lock fails, if any.
func (e *exam) climb(top int) (g grade) {
	for _, stage := range course.Stages[:top] {
		if g = e.level(stage); g.failure != nil {
			break
		}
	}
	return g
}

func (e *exam) try(trial course.Trial) (f *failure) {
	switch {
	case e.hung != nil:
		return e.hung
	case trial.Scenario != "":
		f = e.survives(trial.Scenario)
	case trial.Script != "":
		f = scripts[trial.Script](e)
	default:
		f = e.search(trial.Search, trial.Keeps)
	}
	if f != nil && errors.Is(f.run.Err, bubble.ErrHung) {
		e.hung = f
	}
	return f
}

// withoutLeak forgives a leaked goroutine, which one level asks about and which
// should not cost the others.
func withoutLeak(run sim.Run) sim.Run {
	if errors.Is(run.Err, process.ErrLeak) {
		run.Err = nil
	}
	return run
}

func (e *exam) survives(name string) *failure {
	s := scenario.All[slices.IndexFunc(scenario.All, func(s scenario.Scenario) bool { return s.Name == name })]
	run := e.lock.Run(s)
	if run = withoutLeak(run); e.lock == e.beforeFencing {
		run.Events = slices.DeleteFunc(run.Events, func(e event.Event) bool {
			d, is := e.What.(event.Damage)
			return is && d.Property == event.LockedOut
		})
	}
	if run.Verdict().Outcome() == judge.Held {
		return nil
	}
	story := fmt.Sprintf("Scenario %s: %s", s.Name, s.Story)
	if broken := run.Broken(); len(broken) > 1 && slices.Contains(broken, s.Property) {
		story += fmt.Sprintf("\nOnly the %s counts here; any other damage can wait.", s.Property)
	}
	return &failure{story: story, run: run}
}

// search passes only a complete search that broke none of the properties.
func (e *exam) search(b search.Bounds, keeps event.Properties) *failure {
	ctx, cancel := context.WithTimeoutCause(context.Background(), searchTime, fmt.Errorf("it ran for more than %v", searchTime))
	defer cancel()
	b.StopAt, b.Waits = keeps, b.Waits && e.lock.Traits().Waits
	r := search.Run(ctx, e.lock, b, nil)
	if f, found := r.Find(keeps); found {
		with := "no fault"
		if faults := f.Faults; len(faults) > 0 {
			with = fmt.Sprintf("one fault (%s)", faults[0])
		}
		run := withoutLeak(f.Run)
		run.Asked = f.Property
		return &failure{story: fmt.Sprintf("The search found this %s, with %s.", f.Property, with), run: run}
	}
	if r.Shortfall == nil || errors.Is(r.Shortfall, process.ErrLeak) {
		return nil
	}
	if run, err := e.lock.Play(r.Culprit); err == nil && withoutLeak(run).Err != nil {
		return &failure{story: "The search could not get past this run.", run: run}
	}
	f := &failure{story: fmt.Sprintf("The search could not finish: %s.", r.Shortfall)}
	if errors.Is(r.Shortfall, process.ErrUnrepeatable) {
		f.story += " Look for random sleeps, package variables, or two timers that ring at the same instant."
	}
	if errors.Is(r.Shortfall, bubble.ErrHung) {
		e.hung = f
	}
	return f
}

// flaw searches for a puzzle's own flaw.
func (e *exam) flaw(p course.Puzzle) *failure {
	e.lock = e.fromFencing
	return e.search(search.Exactly(p.Fault), event.SetOf(p.Breaks, p.Also))
}
