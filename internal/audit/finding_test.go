package audit_test

import (
	"testing"

	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOneMoreMoveIsShorterThanManyMoreTTLs(t *testing.T) {
	overlapIn := func(schedule string) audit.Finding {
		moves, err := model.ParseSchedule(schedule)
		require.NoError(t, err)
		return audit.Finding{Property: model.Overlap, Faults: model.FaultsOf(moves), Schedule: moves}
	}
	slow := overlapIn("v1.A-try.A-send.A-slow.1620s.B-try.B-send")
	quick := overlapIn("v1.A-try.A-send.A-step.A-slow.181s.B-try.B-send")
	assert.Equal(t, []audit.Finding{quick}, audit.Minimal([]audit.Finding{slow, quick}))
}
