package show

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/show/timeline"
)

// Bounds describes the bounds of a search in one clause.
func Bounds(b explore.Bounds) string {
	faults := "no faults"
	if b.MaxFaults > 0 {
		faults = fmt.Sprintf("up to %s from %s", Count(b.MaxFaults, "fault"), list(b.Faults))
	}
	text := fmt.Sprintf("%s; %s; time passes up to %d times", Count(b.Clients, "client"), faults, b.TimeMoves())
	if b.Nodes > 1 {
		text += fmt.Sprintf("; %d servers, with a few detours from the usual order of commands", b.Nodes)
	}
	return text
}

// Count returns "1 fault" or "2 faults".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func list[T ~string](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ", ")
}

// Cause returns what a counterexample needs, such as "slow + crash" or "no fault (nested-call)".
func Cause(f explore.Finding) string {
	cause := cmp.Or(strings.ReplaceAll(list(f.Faults), ", ", " + "), "no fault")
	if f.Setup != "" {
		cause += " (" + string(f.Setup) + ")"
	}
	return cause
}

// Finding writes a counterexample: what broke, by which faults, and how.
func Finding(screen term.Screen, f explore.Finding) {
	timeline.Heading(screen, fmt.Sprintf("%s: %s, in %s", f.Property, Cause(f), Count(len(f.Schedule), "move")))
	timeline.Timeline(screen, f.Result)
}

// Report writes a search's findings, each with the command that replays it on
// lock, and then the verdict.
func Report(screen term.Screen, lock string, r explore.Report) {
	var broken []failuresim.Property
	for _, f := range r.Findings {
		broken = append(broken, f.Property)
		Finding(screen, f)
		fmt.Fprintf(screen, "\nlocklab replay %s %s\n\n", lock, f.Schedule)
	}

	screen.Say(term.Plain, "Searched %s, which reach %s. Bounds: %s.", Count(r.Schedules, "schedule"), Count(r.States, "state"), Bounds(r.Bounds))
	switch r.Verdict() {
	case explore.Broken:
		screen.Say(term.Red, "✗ Broken: %s.", list(broken))
	case explore.NoneFound:
		screen.Say(term.Green, "✓ None found within these bounds, which is no proof beyond them.")
	}
	if !r.Complete {
		screen.Say(term.Yellow, "? The search is incomplete, and there may be more to find: %s.", r.Reason)
	}
	if len(r.Culprit) > 0 {
		fmt.Fprintf(screen, "\nlocklab replay %s %s\n", lock, r.Culprit)
	}
}
