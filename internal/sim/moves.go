package sim

import (
	"slices"
	"time"

	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/fault"
	"example.com/locklab/internal/sim/world"
)

// OddTTLs are offered as moves. A schedule may set any other.
var OddTTLs = []time.Duration{1500 * time.Millisecond, 500 * time.Millisecond}

// possible returns the moves that can be made now, the harmless ones first.
func possible(w *world.World) []event.Move {
	if w.Ended() || w.Err() != nil {
		return nil
	}
	moves := make([]event.Move, 0, 32)
	offer := func(when bool, m event.Move) {
		if when {
			moves = append(moves, m)
		}
	}
	canHeal := func(client event.Client, node int) bool { // a client's fault that took no time would change nothing
		return slices.ContainsFunc(w.Troubles(), func(t world.Trouble) bool {
			return t.Client == client && (client == event.Nobody && t.Node == node || client != event.Nobody && t.Aged)
		})
	}
	eachAwake := func(do func(event.Client, world.Status)) {
		for client := event.A; int(client) <= w.Clients(); client++ {
			if s := w.Status(client); !s.Dead && !s.Stalled {
				do(client, s)
			}
		}
	}

	for client := event.A; int(client) <= w.Clients(); client++ {
		s := w.Status(client)
		if s.Sending {
			for i := range w.Pending(client) {
				offer(true, event.Move{Action: event.Send, Client: client, Skip: i})
			}
		}
		offer(s.Steppable && !s.Stalled, event.Move{Action: event.Step, Client: client})
		offer(canHeal(client, 0), event.Move{Action: event.Heal, Client: client})
	}
	for node := range w.Nodes() + 1 {
		offer(canHeal(event.Nobody, node), event.Move{Action: event.Heal, Node: node})
	}
	start := func(client event.Client, when bool) {
		offer(when, event.Move{Action: event.Try, Client: client})
		offer(when, event.Move{Action: event.Wait, Client: client})
	}
	eachAwake(func(client event.Client, s world.Status) { start(client, s.Made == 0) })
	// Clients are all alike, so they start in order.
	next, more := event.Client(w.Clients()+1), w.Clients() < event.MaxClients
	start(next, more)

	if w.TimeCanPass() {
		offer(true, event.Move{Action: event.Pass, For: w.Lapse()})
		offer(w.Any(func(s world.Status) bool { return s.Calling }), event.Move{Action: event.Next})
		offer(!w.Any(func(s world.Status) bool { return s.Steppable || s.Calling && s.Troubled }), event.Move{Action: event.End})
	}

	eachAwake(func(client event.Client, s world.Status) {
		offer(s.Made > 0 && !s.Calling && !s.Working, event.Move{Action: event.Again, Client: client})
		offer(s.Working && !s.HasNested, event.Move{Action: event.Nest, Client: client})
		offer(client == event.A && more, event.Move{Action: event.Share, Client: next})
	})
	for _, ttl := range OddTTLs {
		offer(w.Clients() == 0 && w.TTL() == world.TTL, event.Move{Action: event.SetTTL, For: ttl})
	}
	return fault.Moves(w, moves)
}

// refusal says why m cannot be made now, or returns "" if it can.
func refusal(w *world.World, m event.Move) string {
	switch m.Action {
	case event.Pass:
		if m.For <= 0 || m.For%time.Second != 0 {
			return "time passes in whole seconds, 1 or more"
		}
		if m.For > MaxTime-w.Now() {
			return timeLimit
		}
		m.For = w.Lapse()
	case event.Next:
		if w.Now() >= MaxTime {
			return timeLimit
		}
	case event.SetTTL:
		if m.For < minTTL || m.For > world.TTL || m.For%time.Millisecond != 0 {
			return ttlLimit
		}
		m.For = OddTTLs[0]
	}
	switch all := possible(w); {
	case slices.Contains(all, m):
		return ""
	case len(all) == 0:
		return "the run has ended"
	default:
		return "not possible now; these are: " + event.Join(all, " ")
	}
}

// play makes a move that is possible, and lets all that follows from it happen.
func play(w *world.World, m event.Move) {
	w.BeginMove()
	switch m.Action {
	case event.Try, event.Wait:
		w.Begin(m.Client, m.Action == event.Wait)
	case event.Again:
		w.Begin(m.Client, w.Status(m.Client).Waits)
	case event.Share:
		w.Share()
	case event.Nest:
		w.Nest(m.Client)
	case event.SetTTL:
		w.SetTTL(m.For)
	case event.Send:
		w.Deliver(w.Pending(m.Client)[m.Skip], world.Arrives)
		w.Settle()
	case event.Step:
		w.Step(m.Client)
	case event.Heal:
		fault.Heal(w, m.Client, m.Node)
	case event.Pass:
		w.Pass(m.For, func() bool { return false })
	case event.Next:
		w.Next()
	case event.End:
		for len(w.Troubles()) > 0 {
			fault.Heal(w, w.Troubles()[0].Client, w.Troubles()[0].Node)
		}
		w.End()
	default:
		fault.Find(m.Action).Strike(w, m)
	}
}
