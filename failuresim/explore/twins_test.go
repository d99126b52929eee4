package explore_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type actions = []failuresim.Action

// A pair is a lock with one flaw, and its twin without.
type pair struct {
	flawed, sound *sim.Engine
	want          string
}

func twins(flawed, sound failuresim.Factory, want string) pair {
	return pair{sim.New(bubble.Host{}, flawed), sim.New(bubble.Host{}, sound), want}
}

func repairable(lock func(repaired bool) failuresim.Factory, want string) pair {
	return twins(lock(false), lock(true), want)
}

func voters(flawed, sound voter, want string) pair {
	return pair{sim.NewQuorum(bubble.Host{}, 3, flawed.New), sim.NewQuorum(bubble.Host{}, 3, sound.New), want}
}

func pairs() map[string]pair {
	return map[string]pair{
		"a token made once":         repairable(tokenMadeOnce, "foreign-delete [slow] shared-locker"),
		"reentrant with no count":   repairable(reentrantWithNoCount, "overlap [] nested-call"),
		"a silent loss":             repairable(silentLoss, "never-told [stall]"),
		"renews any key":            repairable(renewsAnyKey, "foreign-renew [stall]"),
		"whole seconds":             repairable(wholeSeconds, "wrong-ttl [crash] odd-ttl"),
		"subscribes too late":       repairable(subscribesTooLate, "idle-wait [] waiting"),
		"deadline by its own clock": repairable(deadlineByOwnClock, "overlap [skew]"),
		"fails open":                repairable(failsOpen, "unguarded [error-reply]"),
		"reentrant for any key":     repairable(reentrantForAnyKey, "overlap [] second-key"),
		"busy with any key":         repairable(busyWithAnyKey, "never-granted [] second-key"),
		"one hold count":            repairable(oneHoldCount, "late-release [] second-key"),
		"forgets a waiter":          repairable(linesUp, "deadlock [] shared-locker"),

		"a lease from the first try":   twins(dog{leaseFromFirstTry: true}.Waiter, dog{}.Waiter, "false-failure [crash] waiting"),
		"works when its wait ends":     twins(dog{givesUp: true, runsAnyway: true}.Waiter, dog{givesUp: true}.Waiter, "overlap [slow] waiting"),
		"a lease from a resend":        twins(dog{leaseFromResend: true}.New, dog{}.New, "overlap [held-reply restart]"),
		"a lease from a renewal":       twins(dog{leaseFromRenewed: true}.New, dog{}.New, "overlap [slow held-reply partition]"),
		"ignores a refused renewal":    twins(dog{ignoresALoss: true}.New, dog{}.New, "never-told [failover slow]"),
		"stops renewing on an error":   twins(dog{stopsOnError: true}.New, dog{}.New, "overlap [slow error-reply]"),
		"ignores what WAIT says":       twins(dog{confirms: true, ignoresCount: true}.New, dog{confirms: true}.New, "overlap [replica-down failover]"),
		"ignores a pipelined WAIT":     twins(dog{pipelines: true, ignoresCount: true}.New, dog{pipelines: true}.New, "overlap [replica-down failover]"),
		"needs every server":           voters(voter{roundsUp: true}, voter{}, "never-granted [down]"),
		"counts among answers":         voters(voter{amongAnswers: true}, voter{}, "unguarded [partition partition]"),
		"counts among answers at once": voters(voter{amongAnswers: true, parallel: true}, voter{parallel: true}, "unguarded [partition partition]"),
	}
}

func findingsOf(t *testing.T, lock *sim.Engine, scope audit.Scope) (all []explore.Finding) {
	r := audit.Run(t.Context(), audit.Simulated(lock), audit.Options{Scope: scope})
	require.Empty(t, r.Gaps)
	for _, f := range r.Findings {
		again, err := lock.Play(f.Schedule)
		require.NoError(t, err)
		assert.Contains(t, again.Broken(), f.Property)
		all = append(all, explore.Finding{
			Property: f.Property, Faults: f.Faults, Setup: f.Setup, Schedule: f.Schedule, Result: f.Result,
		})
	}
	return all
}

// beyond returns the findings that none of the limits explains.
func beyond(findings, limits []explore.Finding) (causes []string) {
	for _, f := range findings {
		if !slices.ContainsFunc(limits, func(limit explore.Finding) bool { return limit.Explains(f) }) {
			causes = append(causes, caused(f))
		}
	}
	return causes
}

// Without LOCKLAB_LONG, each audit has only the faults and the set-up that its flaw needs.
func TestEachFlawHasAFindingThatItsTwinLacks(t *testing.T) {
	long.Thorough(t)
	for name, p := range pairs() {
		t.Run(name, func(t *testing.T) {
			if p.sound.Nodes > 1 {
				skipUnlessLong(t)
			}
			var scope audit.Scope
			if words := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(p.want)); !long.Enabled() {
				scope = audit.Scope{Faults: actions{}, Setups: []explore.Setup{explore.Waiting}}
				for _, word := range words[1:] {
					scope.Faults, scope.Setups = append(scope.Faults, failuresim.Action(word)), append(scope.Setups, explore.Setup(word))
				}
			}
			limits := findingsOf(t, p.sound, scope)
			assert.Contains(t, beyond(findingsOf(t, p.flawed, scope), limits), p.want)
			for _, f := range limits {
				assert.True(t, course.Stages[4].Shares(f) || p.sound.Nodes > 1 && len(f.Faults) > 0 && slices.Contains(redlocks, f.Property),
					"the twin is accused: %s\n%s", f.Schedule, f.Result.Timeline())
			}
		})
	}
}

// redlocks are the properties that a fault can break in a sound lock on several servers.
var redlocks = []failuresim.Property{failuresim.Overlap, failuresim.LostUpdate, failuresim.NeverTold, failuresim.LateRelease}
