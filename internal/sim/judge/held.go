package judge

import (
	"slices"

	"example.com/locklab/internal/sim/event"
)

// A scenario whose property did not break has held only if its question came up.
// In every scenario, A meets the fault and B is its rival.

type history []event.Event

func is[F event.Fact](e event.Event) bool { _, is := e.What.(F); return is }

// all returns the indexes of a client's events that match, or anyone's for Nobody.
func (h history) all(who event.Client, matches func(event.Event) bool) (indexes []int) {
	for i, e := range h {
		if (who == event.Nobody || e.Client == who) && matches(e) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// first returns the first of all, or -1.
func (h history) first(who event.Client, matches func(event.Event) bool) int {
	return append(h.all(who, matches), -1)[0]
}

func (h history) hasEnded(who event.Client) bool {
	return len(h.all(who, is[event.Calls])) == len(h.all(who, is[event.Returns]))
}

func arrives(e event.Event) bool {
	sends, is := e.What.(event.Sends)
	return is && sends.Heard() && sends.Command.Name() != "PING"
}

func (h history) whyItHeld(q Question) Verdict {
	reads := h.all(event.Nobody, is[event.Reads])
	aReads, bReads := h.first(event.A, is[event.Reads]), h.first(event.B, is[event.Reads])
	switch {
	case q.Asked == event.Unfair:
		inOrder := slices.IsSortedFunc(reads, func(i, j int) int { return int(h[i].Client - h[j].Client) })
		if inOrder && bReads >= 0 && h.first(event.C, is[event.Calls]) >= 0 {
			return because(InOrder, reads...)
		}
		return because(NoRival)
	case h.first(event.Nobody, is[event.Strikes]) < 0:
		return because(NoFault)
	case q.Asked == event.Deadlock:
		return h.afterACrash(bReads)
	case q.Asked == event.LateRelease:
		return h.afterEveryCall(reads)
	case bReads < 0:
		return h.whyRefused(q, aReads)
	case q.Asked == event.ForeignDelete:
		return h.afterALateRelease(bReads)
	case aReads < 0 && !h.hasEnded(event.A):
		return because(Unended)
	case aReads < 0:
		return because(WorkedAlone, bReads)
	}

	told := h[:bReads].first(event.A, is[event.Told])
	refused := h.first(event.Nobody, func(e event.Event) bool { w, _ := e.What.(event.Writes); return w.Refused })
	stops := h.first(event.A, func(e event.Event) bool { return e.What == event.Checks{Stops: true} })
	switch {
	case q.Asked == event.Overlap && told >= 0:
		return because(ToldInTime, told, bReads)
	case q.Asked == event.LostUpdate && refused >= 0:
		return because(WriteRefused, refused)
	case q.Asked == event.LostUpdate && stops >= 0:
		return because(StoppedInTime, stops)
	}
	return because(NothingBroke)
}

func (h history) afterACrash(bReads int) Verdict {
	died := h.first(event.A, func(e event.Event) bool { s, _ := e.What.(event.Strikes); return s.Kills })
	if died < 0 || bReads < died {
		return because(NoRival)
	}
	return because(Recovered, bReads)
}

func (h history) afterEveryCall(reads []int) Verdict {
	ends := h.all(event.Nobody, is[event.Returns])
	if len(ends) == 0 || !h.hasEnded(event.Nobody) {
		return because(Unended)
	}
	if len(reads) > 0 && h[:reads[0]].first(h[reads[0]].Client, is[event.Returns]) >= 0 {
		return because(Retried, reads[0])
	}
	return because(Released, ends[len(ends)-1])
}

func (h history) afterALateRelease(bReads int) Verdict {
	late := h[bReads:].first(event.A, arrives)
	switch {
	case h[bReads].What.(event.Reads).Refused:
		return because(NoRival)
	case !h.hasEnded(event.A):
		return because(Unended)
	case late < 0:
		return because(SentNothing, bReads)
	}
	return because(LeftAlone, bReads+late)
}

// whyRefused is for a run in which B's work never started.
func (h history) whyRefused(q Question, aReads int) Verdict {
	bCalls := h.first(event.B, is[event.Calls])
	if aReads < 0 || bCalls < aReads {
		return because(NoRival)
	}
	lock, now := h[bCalls].Lock, h[bCalls].At
	renewed := h[aReads:bCalls].first(event.A, func(e event.Event) bool { return arrives(e) && now-e.At < q.TTL }) >= 0
	lapsed := h[aReads:bCalls].first(event.Nobody, func(e event.Event) bool { return e.What == event.Expires{Holder: event.A} }) >= 0
	switch {
	case lapsed: // and A has taken it again, by luck before B came
		return because(NoRival)
	case !lock.Blocked || h[bCalls].Nodes != nil && lock.Holder != event.A: // so it is not A's lock that refused B
		return because(NoRival)
	case now-h[aReads].At < q.TTL:
		return because(StillHeld, bCalls)
	case renewed && q.Asked == event.Overlap:
		return because(Renewed, bCalls)
	case !renewed && lock.Holder == event.A && lock.TTL == 0:
		return because(NoTTL, bCalls)
	}
	return because(Outlasted, bCalls)
}
