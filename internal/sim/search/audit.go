package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/fault"
	"example.com/locklab/internal/sim/result"
)

// searchTime is how long one of the audit's searches may take.
const searchTime = 2 * time.Minute

// plan lists the audit's searches, so that each comes after those of a smaller cause.
func plan(waits bool) (all []Bounds) {
	faults := fault.OnNodes(1)
	// add takes no fault, then each single one, then the pairs.
	add := func(setUp func(*Bounds), singles []event.Action, pairs ...[]event.Action) {
		causes := [][]event.Action{nil}
		for _, f := range singles {
			causes = append(causes, []event.Action{f})
		}
		for _, cause := range append(causes, pairs...) {
			b := Exactly(cause...)
			setUp(&b)
			b.OneGap = len(cause) > 1 || b.Shares || b.Again || b.Nests
			all = append(all, b)
		}
	}
	with := func(first event.Action, seconds ...event.Action) (pairs [][]event.Action) {
		for _, second := range seconds {
			pairs = append(pairs, []event.Action{first, second})
		}
		return pairs
	}

	// Slow work is what makes a lock renew, so with it any fault can meet a renewal.
	add(func(*Bounds) {}, faults, slices.Concat(
		with("slow", faults...),
		with("cancel", "lost-reply", "held-reply", "partition"),
		with("held-reply", "partition", "stall"),
		with("evict", "partition"),
	)...)
	add(func(b *Bounds) { b.Shares = true }, faults)
	add(func(b *Bounds) { b.Again = true }, faults, with("slow", "slow", "stall", "partition", "evict")...)
	add(func(b *Bounds) { b.Nests = true }, []event.Action{"slow", "crash", "panic", "cancel", "evict"})
	for _, ttl := range sim.OddTTLs {
		add(func(b *Bounds) { b.From = []event.Move{{Action: event.SetTTL, For: ttl}} },
			[]event.Action{"crash", "slow"}, with("slow", "crash")...)
	}
	if waits {
		add(func(b *Bounds) { b.Waits = true }, faults)
		add(func(b *Bounds) { b.Waits, b.Shares = true, true }, []event.Action{"cancel"})
		add(func(b *Bounds) { b.Waits, b.Again = true, true }, []event.Action{"cancel"})
		add(func(b *Bounds) { b.Waits, b.Clients = true, 3 }, nil)
	}
	return all
}

// Audit runs the searches of the plan, and keeps the findings whose cause is minimal.
func Audit(ctx context.Context, lock *sim.Lock, progress func(done, all int)) (report Report) {
	searches := plan(lock.Traits().Waits)
	var hung []Bounds
	for i, b := range searches {
		if slices.ContainsFunc(hung, func(h Bounds) bool { return h.isWithin(b) }) {
			continue // it would hang too, and each hang takes seconds to tell
		}
		limited, cancel := context.WithTimeoutCause(ctx, searchTime, fmt.Errorf("a search ran for more than %v", searchTime))
		r := Run(limited, lock, b, nil)
		cancel()

		report.Schedules, report.States = report.Schedules+r.Schedules, report.States+r.States
		report.Findings = append(report.Findings, r.Findings...)
		if report.Shortfall == nil {
			report.Shortfall, report.Culprit = r.Shortfall, r.Culprit
		}
		if errors.Is(r.Shortfall, bubble.ErrHung) {
			hung = append(hung, b)
		}
		if progress != nil {
			progress(i+1, len(searches))
		}
		if ctx.Err() != nil {
			report.Shortfall, report.Culprit = cmp.Or(r.Shortfall, report.Shortfall, errInterrupted), r.Culprit
			break
		}
	}
	report.Findings = Minimal(report.Findings)
	return report
}

// isWithin reports whether other has every schedule that b has.
func (b Bounds) isWithin(other Bounds) bool {
	implies := func(ours, theirs bool) bool { return !ours || theirs }
	return result.IsSubset(b.Faults, other.Faults) && b.Shares == other.Shares && b.Waits == other.Waits &&
		implies(b.Again, other.Again) && implies(b.Nests, other.Nests)
}

// Minimal leaves out each finding whose cause holds that of another about the same property.
func Minimal(all []Finding) (kept []Finding) {
	slices.SortStableFunc(all, func(a, b Finding) int { return result.Compare(a.Finding, b.Finding) })
	for _, f := range all {
		if !slices.ContainsFunc(kept, func(k Finding) bool { return k.Explains(f.Finding) }) {
			kept = append(kept, f)
		}
	}
	return kept
}
