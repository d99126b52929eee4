// Package trial plays the scenarios against a lock in any language: one real
// process for each client, each behind a proxy, in real time. It makes the same
// events as the simulator, for the same judge.
package trial

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/judge"
	"example.com/locklab/internal/sim/result"
	"example.com/locklab/internal/sim/scenario"
	"github.com/redis/go-redis/v9"
)

// The defaults of a [Config].
const (
	DefaultTTL     = 2 * time.Second
	DefaultStartup = 20 * time.Second
)

// A Config says what to test.
type Config struct {
	Command   []string
	TTL       time.Duration  // of a first attempt
	Startup   time.Duration  // that the first process may take to say ready
	Redis     *redis.Options // nil for miniredis
	Scenarios []failuresim.Scenario
	Progress  func(Cell) // called from one goroutine at a time; may be nil
}

// A Cell is the lock's result in one scenario.
type Cell struct {
	Scenario failuresim.Scenario
	failuresim.Result
}

// A Report is one column of the matrix.
type Report struct {
	Cells  []Cell
	Server string
	Notes  []string // what may make the column mislead
}

// Misbehaviour returns the first way in which a process left the protocol, or nil.
func (r Report) Misbehaviour() error {
	for _, cell := range r.Cells {
		if misbehaved, is := errors.AsType[*misbehaviour](cell.Err); is {
			return fmt.Errorf("in %s, %w", cell.Scenario.Name, misbehaved.blame)
		}
	}
	return nil
}

// A misbehaviour is an [adapter.Error] without its log, for a verdict's one sentence.
type misbehaviour struct{ blame *adapter.Error }

func (m *misbehaviour) Error() string { return m.blame.Cause }

// A trial is what all the runs of one lock share.
type trial struct {
	Config
	traits
	starting chan struct{} // a place for each run that is starting its processes
}

// Run rehearses the lock, and then plays the scenarios side by side. When it
// returns, every process has ended and every key is gone.
func Run(ctx context.Context, c Config) (Report, error) {
	t := &trial{Config: c, starting: make(chan struct{}, runtime.GOMAXPROCS(0))}
	if err := t.rehearse(ctx); err != nil {
		return Report{}, err
	}

	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	report := Report{Cells: make([]Cell, len(c.Scenarios)), Server: t.server, Notes: t.notes}
	var reporting sync.Mutex
	var runs sync.WaitGroup
	for i, s := range c.Scenarios {
		runs.Go(func() {
			judged, err := t.judge(ctx, s.Name)
			if err != nil {
				abort(err)
				return
			}
			reporting.Lock()
			defer reporting.Unlock()
			if report.Cells[i] = (Cell{s, result.Of(judged)}); c.Progress != nil {
				c.Progress(report.Cells[i])
			}
		})
	}
	runs.Wait()
	return report, context.Cause(ctx)
}

// judge plays all the turns of a scenario.
func (t *trial) judge(ctx context.Context, name string) (judged sim.Run, err error) {
	i := slices.IndexFunc(scenario.All, func(s scenario.Scenario) bool { return s.Name == name })
	if i < 0 {
		return judged, fmt.Errorf("%s is not a scenario for a lock on one server", name)
	}
	s := scenario.All[i]
	if t.unfit != nil {
		judged.Asked, judged.TTL, judged.Missed = s.Property, t.TTL, t.unfit
		return judged, nil
	}
	judged = scenario.InTurns(s, func(turn int) (played sim.Run, decides, missed bool) {
		if turn > t.turns {
			return played, false, true
		}
		played, err = t.repeat(ctx, s, turn)
		decides = err != nil || played.Err != nil || errors.Is(played.Missed, errSpoiled) || isBroken(played)
		return played, decides, played.Missed != nil
	})
	return judged, err
}

func isBroken(r sim.Run) bool { return r.Verdict().Outcome() == judge.Broken }

// attempts is how often a run is played before timing is blamed. Each attempt
// has twice the TTL of the one before.
const attempts = 4

var errSpoiled = errors.New("timing spoiled every attempt")

// repeat plays a turn until a run can be trusted: one that timing has neither
// spoiled nor put in doubt, or the second of two in doubt that agree.
func (t *trial) repeat(ctx context.Context, s scenario.Scenario, turn int) (sim.Run, error) {
	var inDoubt failuresim.Result
	for attempt := range attempts {
		r := t.newRun(ctx, t.TTL<<attempt)
		r.asked, r.turn = s.Property, turn
		if err := r.play(func() { r.follow(s.Script) }); err != nil {
			return sim.Run{}, err
		}
		played := r.result()
		switch result := result.Of(played); {
		case r.spoiled && played.Err == nil:
		case r.doubtful && (result.Outcome != inDoubt.Outcome || result.NeverExpired != inDoubt.NeverExpired):
			inDoubt = result
		default:
			return played, nil
		}
	}
	spoiled := sim.Run{Asked: s.Property, Missed: t.spoiled()}
	spoiled.TTL = t.TTL << (attempts - 1)
	return spoiled, nil
}

func (t *trial) spoiled() error {
	return fmt.Errorf("%w, with TTLs from %v to %v: the machine is too busy, a try waits for the lock, or the lock ignores LOCKLAB_TTL_MS",
		errSpoiled, t.TTL, t.TTL<<(attempts-1))
}
