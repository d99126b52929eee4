package search

import (
	"slices"

	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/world"
)

// Bounds say which schedules a search tries.
type Bounds struct {
	Faults    []model.Action
	MaxFaults int
	Once      bool // each fault is injected at most as often as Faults lists it

	Clients int
	Waits   bool // the clients call Do, and the last of them may call TryDo instead
	Shares  bool // the clients are goroutines on one locker
	Again   bool // one client may make a second call
	Nests   bool // the work of one client may call the lock

	// OneGap lets only one thing in a schedule come between two commands that a
	// client sends back to back. It keeps the search small for a lock that sends many.
	OneGap bool

	// Eager delivers each command at once, so that only the work's steps change places.
	Eager bool

	// Straight allows no detour from the usual order of commands to several nodes.
	Straight bool

	// From is how every schedule begins.
	From []model.Move

	// StopAt ends the search once one of these properties breaks.
	StopAt model.Properties

	// MaxSchedules, if it is not 0, ends a search that has run so many with [ErrTooLarge].
	MaxSchedules int
}

// Exactly returns the bounds of two clients and the given faults.
func Exactly(faults ...model.Action) Bounds {
	return Bounds{Faults: faults, MaxFaults: len(faults), Once: true, Clients: 2}
}

// TimeMoves is how often time may pass in a schedule with so many faults.
func TimeMoves(maxFaults int) int { return max(2, maxFaults) }

// A cost is what a schedule has used of the bounds.
type cost struct {
	moves  int
	times  int // moves that let time pass
	faults int
	usage
}

// usage is the part of a cost that must be equal before the search merges two schedules
// that reach the same state.
type usage struct {
	clients    int8 // clients that have called
	extraCalls int8 // second and nested calls
	detours    int8
	spent      uint8 // if Bounds.Once is set, a bit for each entry of Bounds.Faults that is used up
	tookAll    bool  // a client has asked for every permit, which one in a schedule may do
	gapUsed    bool  // see Bounds.OneGap
}

// entry returns the index in Faults that a fault would use, or -1.
func (b *Bounds) entry(used cost, a model.Action) int {
	for i, listed := range b.Faults {
		if listed == a && used.spent&(1<<i) == 0 {
			return i
		}
	}
	return -1
}

// faultsLeft returns the faults that a schedule may still inject, in the order of [model.Faults].
func (b *Bounds) faultsLeft(used cost) (left []*model.Fault) {
	for _, f := range model.Faults {
		if used.faults < b.MaxFaults && b.entry(used, f.Name) >= 0 {
			left = append(left, f)
		}
	}
	return left
}

// plus returns the cost of a schedule after one more move.
func (b *Bounds) plus(c cost, m model.Move) cost {
	c.moves++
	switch {
	case m.Action.PassesTime():
		c.times++
	case m.Action.Starts():
		c.clients++
		c.tookAll = c.tookAll || m.Action == model.TryAll
	case m.Action == model.Again || m.Action == model.Nest:
		c.extraCalls++
	case m.Action.IsFault():
		if i := b.entry(c, m.Action); b.Once && i >= 0 {
			c.spent |= 1 << i
		}
		c.faults++
	}
	return c
}

// allows reports whether a schedule that has cost so much may go on with m.
// Existing is how many clients there are, of which some may not have called yet.
// A fault must be one of [Bounds.faultsLeft].
func (b *Bounds) allows(used cost, existing int, m model.Move) bool {
	newcomer := int(m.Client) > existing
	switch m.Action {
	case model.Send, model.Step, model.Heal, model.End:
		return true
	case model.Try, model.Wait, model.TryAll, model.TryRead, model.WaitRead:
		if int(m.Client) > b.Clients || b.Shares && newcomer && m.Client != model.A {
			return false
		}
		if m.Action == model.TryAll {
			return !used.tookAll
		}
		if m.Action.Waits() {
			return b.Waits
		}
		// Among waiters, one client is enough to show whether TryDo jumps the queue.
		return !b.Waits || int(m.Client) == b.Clients
	case model.Share:
		return b.Shares && int(m.Client) <= b.Clients
	case model.Again:
		return b.Again && used.extraCalls == 0
	case model.Nest:
		return b.Nests && used.extraCalls == 0
	case model.Pass, model.Next:
		return used.times < TimeMoves(b.MaxFaults)
	}
	switch f := model.FindFault(m.Action); {
	case f == nil:
		return false
	case f.Target == model.TargetNewcomer:
		return int(m.Client) <= b.Clients && (!b.Shares || m.Client == model.A)
	case f.OnlyDelays || f.Lasts && f.Target == model.TargetCommand:
		return used.times < TimeMoves(b.MaxFaults) // the fault changes nothing unless time can pass
	}
	return true
}

// future says what can still follow a schedule.
func (b *Bounds) future(used cost) world.Future {
	undoes := func(a model.Action) bool { return model.FindFault(a).Undoes && b.entry(used, a) >= 0 }
	return world.Future{
		Reuse: b.Again && used.extraCalls == 0 || b.Shares && int(used.clients) < b.Clients,
		Undo:  used.faults < b.MaxFaults && slices.ContainsFunc(b.Faults, undoes),
	}
}
