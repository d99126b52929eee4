package explore_test

import (
	"slices"
	"testing"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"github.com/stretchr/testify/assert"
)

func allBut(left ...failuresim.Action) []failuresim.Action {
	nine := failuresim.Faults()[:slices.Index(failuresim.Faults(), failuresim.Failover)+1]
	return slices.DeleteFunc(nine, func(f failuresim.Action) bool { return slices.Contains(left, f) })
}

// The audit takes only some pairs of faults. This takes
// all pairs of nine, and with a third client.
func TestWhatStages6To8Keep(t *testing.T) {
	skipUnlessLong(t)
	const stall, partition, failover = failuresim.Stall, failuresim.Partition, failuresim.Failover
	const lost, held = failuresim.LostReply, failuresim.HeldReply
	type broken = []failuresim.Property
	for _, c := range []struct {
		stage  int
		bounds explore.Bounds
		want   broken
	}{
		{6, explore.Bounds{Faults: allBut()}, broken{"late-release", "overlap", "lost-update"}},
		{6, explore.Bounds{Faults: allBut(failover)}, broken{"late-release", "lost-update"}},
		{6, explore.Bounds{Faults: allBut(stall, partition, failover, lost, held)}, nil},
		{7, explore.Bounds{Faults: allBut()}, broken{"overlap"}},
		{7, explore.Bounds{Faults: allBut(failover)}, nil},
		{8, explore.Bounds{Faults: allBut()}, broken{"overlap"}},
		{8, explore.Bounds{Faults: allBut(failover)}, nil},
		{8, explore.Bounds{Faults: allBut(failover), Clients: 3, MaxFaults: 1}, nil},
		{8, explore.Bounds{Faults: []failuresim.Action{failover}, Clients: 3, MaxFaults: 1}, broken{"overlap"}},
	} {
		c.bounds.Timeout = time.Hour
		r := explore.Search(t, stage(c.stage), c.bounds)
		t.Logf("stage %d, %+v: %d schedules", c.stage, r.Bounds, r.Schedules)
		assert.True(t, r.Complete, r.Reason)
		assert.ElementsMatch(t, c.want, properties(r), "stage %d, %+v: %v", c.stage, r.Bounds, summary(r))
	}
}
