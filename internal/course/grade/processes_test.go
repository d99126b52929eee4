package grade

import (
	"context"
	"os"
	"testing"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
	"example.com/locklab/internal/real/audit"
	"example.com/locklab/internal/real/trial"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/search"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// processes is a player for a lock in any language.
type processes struct{ *trial.Lock }

func (p processes) Direct(script func(Director)) sim.Run {
	return p.Lock.Direct(func(d *trial.Director) { script(d) })
}

func (p processes) Play(moves []event.Move) (sim.Run, error) {
	run := p.Lock.Play(moves)
	return run, run.Missed
}

func (p processes) Audit(_ context.Context, scope search.Scope) (report search.Report) {
	for _, f := range audit.Run(p.Lock, audit.Options{Faults: scope.Faults, Setups: scope.Setups}).Findings {
		moves, _ := sim.Parse(f.Schedule.String())
		report.Findings = append(report.Findings, search.Finding{Finding: f, Run: p.Lock.Play(moves)})
	}
	return report
}

func onProcesses(t *testing.T, stage string) *Exam {
	skipUnlessLong(t)
	t.Parallel()
	lock, err := trial.Open(t.Context(), trial.Config{Command: []string{os.Args[0], "adapter", stage}})
	require.NoError(t, err)
	t.Cleanup(func() { _ = lock.Close() }) // the test's context has ended
	return &Exam{Exercise: course.MyLock, Player: processes{lock}, Levels: course.Levels[:course.Core], Code: course.Go, Lang: "en"}
}

func TestTheContractCanBeCheckedOnRealProcesses(t *testing.T) {
	assertKeepsTheContract(t, onProcesses(t, "6"), course.Core)
}

func TestLevelsCanBeGradedOnRealProcesses(t *testing.T) {
	text, done := answered(t, onProcesses(t, "1"), checkout.Request{})
	assert.False(t, done)
	assert.Contains(t, text, "1 of 6 levels passed")
}
