package solutions_test

import (
	"fmt"
	"testing"

	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
	"example.com/locklab/internal/grade"
	"example.com/locklab/internal/sim/search"
	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
)

// The locks at the ends of the levels are those that "locklab reset --level" gives.
func TestEachThirdHintLeadsToTheNextStepAndAuditsAsWellAsTheStage(t *testing.T) {
	long.Thorough(t)
	var done []course.Step
	for _, level := range course.Levels {
		for i, step := range level.Steps {
			before, n := hinted(done), level.Stage.Number
			done = append(done, step)
			t.Run("before "+step.Name, func(t *testing.T) {
				t.Parallel()
				exam := before.exam()
				if n > course.Core && i > 0 || n >= course.Core && !long.Enabled() {
					narrow(exam)
				}
				text, passes := before.ask(t, exam, checkout.Request{})
				assert.Equal(t, n > course.Core, passes)
				assert.Contains(t, text, fmt.Sprintf("%d of 8 levels passed", n-1))
				hint := fmt.Sprint("hint --level ", n)
				if len(level.Steps) > 1 {
					hint += fmt.Sprint(" --step ", i+1)
				}
				assert.Contains(t, text, hint)
				if i == 0 && n > 1 {
					assertAuditsAs(t, exam.Player, course.Stages[n-2])
				}
			})
		}
	}
	t.Run("at the end", func(t *testing.T) {
		t.Parallel()
		exam := hinted(done).exam()
		if !long.Enabled() {
			narrow(exam)
		}
		text, passes := hinted(done).ask(t, exam, checkout.Request{})
		assert.True(t, passes)
		assert.Contains(t, text, "All 8 levels passed")
		assertAuditsAs(t, exam.Player, course.Stages[7])
	})
}

// assertAuditsAs takes the rest of the whole audit, after the part that the levels have taken.
func assertAuditsAs(t *testing.T, lock grade.Player, stage course.Stage) {
	if !long.Enabled() {
		return
	}
	report := lock.Audit(t.Context(), audit.Scope{}, nil)
	for _, gap := range report.Gaps {
		assert.Equal(t, search.Sampled, search.SeverityOf(gap.Err), gap.Reason)
	}
	for _, f := range report.Findings {
		assert.True(t, audit.Shares(stage.ID(), f), "%s lacks this %s: %s\n%s", stage.Name, f.Property, f.Schedule, f.Result.Timeline())
	}
}
