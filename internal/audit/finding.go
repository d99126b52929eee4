package audit

import (
	"cmp"
	"slices"
	"strings"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim"
)

// A Finding is a counterexample to one property.
type Finding struct {
	Property model.Property
	Faults   []model.Action
	Setup    model.Setup
	Schedule failuresim.Schedule

	// Replay is the command that plays a run which has no Schedule, such as a run of a service.
	Replay string

	Run    sim.Run           // The events.
	Result failuresim.Result // The same run in words, with its timeline.
}

// FindingOf returns the finding of a run that broke p.
func FindingOf(p model.Property, run sim.Run) Finding {
	f := newFinding(p, run)
	f.Result = failuresim.ResultOf(run)
	return f
}

// newFinding is FindingOf without the Result, which is slow to make for a long run.
func newFinding(p model.Property, run sim.Run) Finding {
	f := Finding{Property: p, Faults: model.FaultsOf(run.Moves), Schedule: run.Moves, Run: run}
	if setups := f.setups(); len(setups) > 0 {
		f.Setup = setups[0]
	}
	return f
}

// findingsIn returns a finding for each property that a run broke. Each has the run up to its damage.
func findingsIn(run sim.Run) []Finding {
	var findings []Finding
	for i, e := range run.Events {
		damage, ok := e.What.(model.Damage)
		if !ok {
			continue
		}
		upTo := sim.Run{Log: run.Log, Moves: run.Moves[:e.Move], NotALock: run.NotALock}
		upTo.Events = run.Events[:i+1]
		findings = append(findings, newFinding(damage.Property, upTo))
	}
	return findings
}

// setups also serves a finding that was stored without its schedule.
func (f Finding) setups() []model.Setup {
	if f.Schedule == nil && f.Setup != "" {
		return []model.Setup{f.Setup}
	}
	return model.SetupsOf(f.Schedule)
}

// Cause returns what the finding needs, such as "slow + crash" or "no fault (nested-call)".
func (f Finding) Cause() string { return f.CauseIn(lang.English) }

// CauseIn is Cause in a language. The names of faults and set-ups stay as they are.
func (f Finding) CauseIn(language lang.Language) string {
	names := make([]string, len(f.Faults))
	for i, fault := range f.Faults {
		names[i] = string(fault)
	}
	cause := cmp.Or(strings.Join(names, " + "), language.Sprintf("no fault"))
	if f.Setup != "" {
		cause += " (" + string(f.Setup) + ")"
	}
	return cause
}

// Explains reports whether f breaks the same property as other, and needs no more for it.
// A finding that needs the replica down is about the lock's use of WAIT, which no other finding explains.
func (f Finding) Explains(other Finding) bool {
	if slices.Contains(other.Faults, model.ReplicaDown) && !slices.Contains(f.Faults, model.ReplicaDown) {
		return false
	}
	return f.Property == other.Property && isSubset(f.Faults, other.Faults) && isSubset(f.setups(), other.setups())
}

func isExplained(f Finding, by []Finding) bool {
	return slices.ContainsFunc(by, func(other Finding) bool { return other.Explains(f) })
}

// Minimal returns the findings that no other finding explains, those that need the least first.
// Of two that need as much, the earlier one is kept.
func Minimal(all []Finding) []Finding {
	var kept []Finding
	for _, f := range slices.SortedStableFunc(slices.Values(all), compareNeeds) {
		if !isExplained(f, kept) {
			kept = append(kept, f)
		}
	}
	return kept
}

// compareNeeds orders findings by their faults, then their set-ups, and then their length.
func compareNeeds(x, y Finding) int {
	return cmp.Or(
		cmp.Compare(len(x.Faults), len(y.Faults)),
		cmp.Compare(len(x.setups()), len(y.setups())),
		cmp.Compare(x.length(), y.length()),
	)
}

// length counts the finding's moves. A move that lets several TTLs pass counts once
// for each, because it takes that long to play on real processes.
func (f Finding) length() (n int) {
	for _, m := range f.Schedule {
		n += max(int(m.For/model.DefaultTTL), 1)
	}
	return n
}

// isSubset reports whether all has each item of some, at least as often.
func isSubset[T comparable](some, all []T) bool {
	rest := slices.Clone(all)
	for _, item := range some {
		i := slices.Index(rest, item)
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return true
}
