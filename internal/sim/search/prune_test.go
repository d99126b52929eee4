package search

import (
	"fmt"
	"testing"

	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/stage4_uuid_check"
	"example.com/locklab/stage6_watchdog"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func init() { logging.Disable() }

// shortest names each finding by its property, and by how many faults and moves it takes.
func shortest(r Result) (all []string) {
	for _, f := range r.Counterexamples {
		all = append(all, fmt.Sprint(f.Property, len(model.FaultsOf(f.Run.Moves)), len(f.Run.Moves)))
	}
	return all
}

func TestPruningLosesNoFinding(t *testing.T) {
	long.Thorough(t)
	for name, lock := range map[string]*sim.Engine{
		"no timers": sim.New(bubble.In(t), stage4_uuid_check.New),
		"timers":    sim.New(bubble.In(t), stage6_watchdog.New),
	} {
		for _, f := range model.Faults {
			if f.NeedsNodes {
				continue
			}
			t.Run(name+"/"+string(f.Name), func(t *testing.T) {
				bounds := Exactly(f.Name)
				pruned := Run(t.Context(), lock, bounds, nil)
				unpruned := (&search{lock: lock, bounds: bounds, unpruned: true}).run(t.Context(), nil)
				require.NoError(t, pruned.Incomplete)
				require.NoError(t, unpruned.Incomplete)

				t.Log(pruned.Schedules, "schedules against", unpruned.Schedules)
				assert.Less(t, pruned.Schedules, unpruned.Schedules)
				assert.ElementsMatch(t, shortest(unpruned), shortest(pruned))
			})
		}
	}
}
