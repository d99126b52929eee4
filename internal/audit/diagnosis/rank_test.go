package diagnosis

import (
	"slices"
	"testing"

	"example.com/locklab/internal/model"
	"github.com/stretchr/testify/assert"
)

func TestTheWorstMistakeComesFirst(t *testing.T) {
	worstFirst := []Symptom{
		{Property: model.Unfair},
		{Property: model.Deadlock, Faults: []model.Action{model.Crash}},
		{Property: model.Overlap, Faults: []model.Action{model.Slow}},
		{Property: model.Overlap, Faults: []model.Action{model.Slow, model.ErrorReply}},
		{Property: model.Exit, Faults: []model.Action{model.ErrorReply}},
		{Property: model.LockedOut, Faults: []model.Action{model.Lag}},
	}
	rankOf := func(i int) []int { return Group{Recognised: true, Symptoms: []int{i}}.rank(worstFirst) }
	for i := 1; i < len(worstFirst); i++ {
		assert.Negative(t, slices.Compare(rankOf(i-1), rankOf(i)), "%v should come before %v", worstFirst[i-1], worstFirst[i])
	}
}
