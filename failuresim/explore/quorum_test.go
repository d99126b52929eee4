package explore_test

import (
	"testing"

	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/redlock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASoundQuorumLockIsAccusedOnlyOfThePause(t *testing.T) {
	long.Thorough(t)
	for name, newLock := range map[string]failuresim.QuorumFactory{
		"redlock": redlock.New, "in turn, with receipts": voter{receipts: true}.New, "at once": voter{parallel: true}.New,
	} {
		t.Run(name, func(t *testing.T) {
			if name != "in turn, with receipts" {
				skipUnlessLong(t)
			}
			r := explore.SearchQuorum(t, newLock, explore.Bounds{})
			require.True(t, r.Complete, r.Reason)
			require.Len(t, r.Findings, 1)
			assert.Equal(t, failuresim.LostUpdate, r.Findings[0].Property)
			assert.Equal(t, []failuresim.Action{failuresim.Stall}, r.Findings[0].Faults)
			assert.Equal(t, 3, r.Bounds.Nodes)
		})
	}
}

func TestOneServerThatForgetsGivesRedlockTwoHolders(t *testing.T) {
	for _, fault := range []failuresim.Action{failuresim.Failover, failuresim.Down, failuresim.ClockJump} {
		faults := []failuresim.Action{fault}
		r := explore.SearchQuorum(t, redlock.New, explore.Bounds{Faults: faults, StopAt: []failuresim.Property{failuresim.Overlap}})
		found, _ := r.Find(failuresim.Overlap)
		assert.Equal(t, faults, found.Faults)
	}
}

func TestAnAuditFindsEachWayThatOneServerForgets(t *testing.T) {
	skipUnlessLong(t)
	r := explore.AuditQuorum(t, voter{receipts: true}.New, 3)
	assert.Equal(t, 3, r.Bounds.Nodes)
	var causes [][]failuresim.Action
	for _, f := range r.Findings {
		if f.Property == failuresim.Overlap {
			causes = append(causes, f.Faults)
		}
	}
	assert.Subset(t, causes, [][]failuresim.Action{{failuresim.Failover}, {failuresim.Down}, {failuresim.ClockJump}})
	assert.NotContains(t, causes, []failuresim.Action{failuresim.Crash})
}

func TestEachFlawOfAQuorumLockIsFound(t *testing.T) {
	long.Thorough(t)
	stall, slow := []failuresim.Action{failuresim.Stall}, []failuresim.Action{failuresim.Slow}
	for name, c := range map[string]struct {
		lock   voter
		breaks failuresim.Property
		needs  []failuresim.Action
	}{
		"half is a majority":     {voter{half: true}, failuresim.Overlap, nil},
		"forgets the time spent": {voter{forgetsTime: true}, failuresim.Overlap, stall},
		"keeps its parts":        {voter{keepsParts: true}, failuresim.LateRelease, nil},
		"deletes any key":        {voter{deletesAny: true}, failuresim.ForeignDelete, nil},
		"checks, then deletes":   {voter{checksFirst: true}, failuresim.ForeignDelete, stall},
		"releases one node":      {voter{releasesFirst: true}, failuresim.LateRelease, nil},
		"renews one node":        {voter{renewsFirst: true}, failuresim.Overlap, slow},
	} {
		t.Run(name, func(t *testing.T) {
			for _, c.lock.parallel = range []bool{false, true} {
				r := explore.SearchQuorum(t, c.lock.New, explore.Bounds{StopAt: []failuresim.Property{c.breaks}})
				found, ok := r.Find(c.breaks)
				require.True(t, ok, "parallel: %v", c.lock.parallel)
				assert.ElementsMatch(t, c.needs, found.Faults, found.Result.Timeline())
			}
		})
	}
}

func TestARenewalOfOneNodeDoesNotCountAsTheLocks(t *testing.T) {
	moves, err := failuresim.ParseSchedule("v1.A-try.A-send.A-send.A-send.A-slow.next.A-send.A-crash.181s")
	require.NoError(t, err)
	r, err := failuresim.NewQuorum(t, redlock.New, 3).Play(moves)
	require.NoError(t, err)
	assert.Empty(t, r.Broken, r.Timeline())
}

func TestASearchFindsAMajorityThatIsCountedWrongly(t *testing.T) {
	for want, c := range map[failuresim.Property]struct {
		lock  voter
		fault failuresim.Action
	}{
		failuresim.NeverGranted: {voter{roundsUp: true}, failuresim.Down},
		failuresim.Unguarded:    {voter{amongAnswers: true, parallel: true}, failuresim.Partition},
	} {
		r := explore.SearchQuorum(t, c.lock.New, explore.Bounds{Faults: actions{c.fault}, Clients: 1, StopAt: []failuresim.Property{want}})
		assert.Contains(t, properties(r), want)
	}
}
