package course

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
)

// limits is what the audit finds in each stage and in Redlock, one finding to a line. It is kept
// so that auditing a lock does not take a second audit to compare it with.
// "go run ./internal/show/docgen/generate limits" writes it, and a long test checks it.
//
//go:embed limits.txt
var limits string

// LimitLine returns a stage's finding as a line of limits.txt.
func LimitLine(stage Stage, f explore.Finding) string {
	return strings.TrimSpace(fmt.Sprintf("%s %s %v %s", stage.ID(), f.Property, f.Faults, f.Setup))
}

// Limits returns what the audit finds in the stage: only each property and its cause.
func (s Stage) Limits() (all []explore.Finding) {
	for line := range strings.Lines(limits) {
		head, rest, _ := strings.Cut(line, " [")
		faults, setup, _ := strings.Cut(rest, "]")
		if property, ours := strings.CutPrefix(head, s.ID()+" "); ours {
			limit := explore.Finding{Property: failuresim.Property(property), Setup: explore.Setup(strings.TrimSpace(setup))}
			for _, f := range strings.Fields(faults) {
				limit.Faults = append(limit.Faults, failuresim.Action(f))
			}
			all = append(all, limit)
		}
	}
	return all
}

// Shares reports whether the stage breaks the finding's property with no more than it needs.
func (s Stage) Shares(f explore.Finding) bool {
	// Only the last stage claims to be fair.
	if f.Property == failuresim.Unfair && s.Number != 0 && s.Number < len(Stages) {
		return true
	}
	return slices.ContainsFunc(s.Limits(), func(l explore.Finding) bool { return l.Explains(f) })
}
