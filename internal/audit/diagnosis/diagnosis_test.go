package diagnosis_test

import (
	"slices"
	"testing"

	"example.com/locklab"
	"example.com/locklab/internal/audit/catalogue"
	"example.com/locklab/internal/audit/diagnosis"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/testkit/locktest"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s spec) engine() *sim.Engine { return sim.NewQuorum(bubble.Host{}, max(s.servers, 1), s.New) }

func (s spec) design() diagnosis.Design {
	return diagnosis.Design{Expires: s.flaw != "no-expiry", Renews: s.renews, Cancels: s.cancels, Fences: s.fences}
}

func (s spec) play(t *testing.T, schedule string) diagnosis.Run { return play(t, s.engine(), schedule) }

func play(t *testing.T, engine *sim.Engine, schedule string) diagnosis.Run {
	moves, err := model.ParseSchedule(schedule)
	require.NoError(t, err)
	run, err := engine.Play(moves)
	require.NoError(t, err)
	return diagnosis.Run{Events: run.Events, TTL: run.TTL}
}

func TestEachMistakeIsNamedFromARunThatShowsIt(t *testing.T) {
	for _, m := range mistakes {
		if m.needsProcesses() {
			continue
		}
		t.Run(m.id, func(t *testing.T) {
			lock := m.flawed()
			assert.Equal(t, m.id, diagnosis.Diagnose(lock.design(), lock.play(t, m.schedule), m.breaks).ID)
		})
	}
}

func TestEachMistakeOfALockHasATest(t *testing.T) {
	for _, e := range catalogue.All() {
		// Package audit tests the mistakes of several holders.
		if !e.Limit && e.Section != "Using a lock" && e.Section != "Several holders" {
			assert.True(t, slices.ContainsFunc(mistakes, func(m mistake) bool { return m.id == e.ID }), e.ID)
		}
	}
}

func TestTheSameRunIsALimitOrAMistakeByTheDesign(t *testing.T) {
	const cutOff = "v1.A-try.A-send.A-partition.181s.B-try.B-send"
	noTimer := watchful
	noTimer.flaw = "no-lease-timer"
	locks := map[string]spec{"expires-during-work": plain, "work-not-cancelled": renewing, "no-lease-timer": noTimer}
	for want, lock := range locks {
		cause := diagnosis.Diagnose(lock.design(), lock.play(t, cutOff), model.Overlap)
		assert.Equal(t, want, cause.ID)
		assert.Equal(t, lock.flaw == "", cause.IsLimit(), want)
	}
}

func TestTheCommandAtFaultIsTheOneThatDoesTheHarm(t *testing.T) {
	lock := spec{flaw: "release-not-atomic"}
	run := lock.play(t, "v1.A-try.A-send.A-step.A-step.A-send.A-stall.181s.B-try.B-send.A-heal.A-send")
	cause := diagnosis.Diagnose(lock.design(), run, model.ForeignDelete)
	require.NotNil(t, cause.At)
	assert.Equal(t, "DEL", cause.At.What.(model.Sends).Command.Name())
	assert.Equal(t, "diagnosis/lock_test.go", cause.At.Source.File)
}

func TestDamageThatNoRuleExplainsIsNotGivenAName(t *testing.T) {
	run := polling.play(t, "v1.A-try.A-send.B-wait.B-send.A-step.A-step.A-send.C-wait.C-send")
	symptoms := []diagnosis.Symptom{{Property: model.Unfair, Faults: []model.Action{model.Slow, model.Crash}, Run: run}}

	mistakes, limits := diagnosis.GroupByCause(diagnosis.Design{Fair: true}, symptoms)
	assert.Empty(t, limits)
	require.Len(t, mistakes, 1)
	assert.False(t, mistakes[0].Recognised)
	assert.Equal(t, "unfair-by-crash-and-slow", mistakes[0].ID)

	mistakes, limits = diagnosis.GroupByCause(diagnosis.Design{}, symptoms)
	assert.Empty(t, mistakes)
	require.Len(t, limits, 1)
	assert.Equal(t, "waiters-not-in-order", limits[0].ID)
}

func TestReentrancyThatForgetsItsKeyIsNamed(t *testing.T) {
	lock := spec{flaw: "reentrancy-too-wide"}
	run := lock.play(t, "v1.A-inside.A-send.B-try.B-send")
	assert.Equal(t, lock.flaw, diagnosis.Diagnose(lock.design(), run, model.Overlap).ID)
}

func TestAStrayAcquireIsNotTakenForARenewal(t *testing.T) {
	for want, newID := range map[string]func(string) string{
		"renewal-recreates-key": func(own string) string { return own },
		"":                      func(string) string { return uuid.NewString() },
	} {
		setsAgain := locktest.Lock(func(c locktest.Call) error {
			id := uuid.NewString()
			if !c.Redis.SetNX(c, c.Key, id, c.TTL).Val() {
				return locklab.ErrBusy
			}
			defer func() { c.Redis.SetNX(c, c.Key, newID(id), c.TTL) }()
			defer func() { c.Redis.Eval(c, ifOurs+deleteIt, []string{c.Key}, id) }()
			return c.Work(c)
		})
		run := play(t, sim.New(bubble.Host{}, setsAgain), "v1.A-try.A-send.A-step.A-step.A-send.A-send")
		assert.Equal(t, want, diagnosis.Diagnose(renewing.design(), run, model.LateRelease).ID)
	}
}

func TestAnAcquireThatReachesTheLastServerLateIsNotTakenForARenewal(t *testing.T) {
	const schedule = "v1.A-try.A-send.A-send.B-try.B-send.A-step.failover-r2.B-send.B-send.B-step.B-step." +
		"B-send.B-send.B-send.A-send.A-step.A-send.A-send.A-send"
	run := play(t, course.Redlock.Sim(), schedule)
	assert.Equal(t, "redis-loses-key", diagnosis.Diagnose(watchful.design(), run, model.NeverTold).ID)
}

func TestAWaitersSpareTryDoesNotMakeALockOneThatRenews(t *testing.T) {
	setsAgainDuringWork := locktest.Lock(func(c locktest.Call) error {
		id := uuid.NewString()
		if !c.Redis.SetNX(c, c.Key, id, c.TTL).Val() {
			return locklab.ErrBusy
		}
		go c.Redis.SetNX(c, c.Key, id, c.TTL)
		return c.Work(c)
	})
	for schedule, renews := range map[string]bool{"v1.A-wait.A-send.A-send": false, "v1.A-try.A-send.A-send": true} {
		var evidence diagnosis.Evidence
		evidence.Add(play(t, sim.New(bubble.Host{}, setsAgainDuringWork), schedule))
		assert.Equal(t, renews, evidence.Design().Renews, schedule)
	}
}
