package sim

import (
	"fmt"
	"slices"
	"time"

	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/fault"
	"example.com/locklab/internal/sim/world"
)

// possible returns the moves that can be made now, the harmless ones first. It offers no faults but those given.
func possible(w *world.World, faults []*model.Fault) []model.Move {
	if w.Ended() || w.Err() != nil {
		return nil
	}
	moves := make([]model.Move, 0, 16)
	moves = appendProgress(moves, w)
	moves = appendFirstCalls(moves, w)
	moves = appendTime(moves, w)
	moves = appendSetups(moves, w)
	return fault.AppendMoves(moves, w, faults)
}

// appendProgress appends the moves that carry on what has begun: a command, the work or a fault.
func appendProgress(moves []model.Move, w *world.World) []model.Move {
	for client := model.A; int(client) <= w.Clients(); client++ {
		s := w.Status(client)
		if s.Sending {
			for i := range w.Pending(client) {
				moves = append(moves, model.Move{Action: model.Send, Client: client, Skip: i})
			}
		}
		if s.Steppable && !s.Stalled {
			moves = append(moves, model.Move{Action: model.Step, Client: client})
		}
		// A client's fault can heal only once time has passed. Before that, it has changed nothing.
		canHeal := func(f world.ActiveFault) bool { return f.Client == client && f.Aged }
		if slices.ContainsFunc(w.ActiveFaults(), canHeal) {
			moves = append(moves, model.Move{Action: model.Heal, Client: client})
		}
	}
	for node := range w.Nodes() + 1 {
		canHeal := func(f world.ActiveFault) bool { return f.Client == model.Nobody && f.Node == node }
		if slices.ContainsFunc(w.ActiveFaults(), canHeal) {
			moves = append(moves, model.Move{Action: model.Heal, Node: node})
		}
	}
	return moves
}

// appendFirstCalls appends the moves with which a client makes its first call. Clients are
// all alike, so they start in order.
func appendFirstCalls(moves []model.Move, w *world.World) []model.Move {
	for client := model.A; int(client) <= min(w.Clients()+1, model.MaxClients); client++ {
		if int(client) <= w.Clients() {
			if s := w.Status(client); s.Made > 0 || s.Dead || s.Stalled {
				continue
			}
		}
		for _, call := range w.Sharing().Calls() {
			moves = append(moves, model.Move{Action: call.Action, Client: client})
		}
	}
	return moves
}

// appendTime appends the moves that let time pass.
func appendTime(moves []model.Move, w *world.World) []model.Move {
	if !w.TimeCanPass() {
		return moves
	}
	moves = append(moves, model.Move{Action: model.Pass, For: w.Lapse()})
	if w.Any(func(s model.Status) bool { return s.Calling }) {
		moves = append(moves, model.Move{Action: model.Next})
	}
	if !w.Any(func(s model.Status) bool { return s.Steppable || s.Calling && s.Faulty }) {
		moves = append(moves, model.Move{Action: model.End})
	}
	return moves
}

// appendSetups appends the moves that use the lock in a less usual way.
func appendSetups(moves []model.Move, w *world.World) []model.Move {
	for client := model.A; int(client) <= w.Clients(); client++ {
		s := w.Status(client)
		if s.Dead || s.Stalled {
			continue
		}
		if s.Made > 0 && !s.Calling && !s.Working {
			moves = append(moves, model.Move{Action: model.Again, Client: client})
		}
		if s.Working && !s.HasNested {
			moves = append(moves, model.Move{Action: model.Nest, Client: client})
		}
		if client == model.A && w.Clients() < model.MaxClients {
			moves = append(moves, model.Move{Action: model.Share, Client: model.Client(w.Clients() + 1)})
		}
	}
	if w.Clients() == 0 && w.TTL() == model.DefaultTTL {
		for _, ttl := range model.OddTTLs {
			moves = append(moves, model.Move{Action: model.SetTTL, For: ttl})
		}
	}
	return moves
}

// refusal says why m cannot be made now, or returns "" if it can.
func refusal(w *world.World, m model.Move) string {
	// Any duration within the limits is possible whenever the one that is offered is.
	switch m.Action {
	case model.Pass:
		if m.For <= 0 || m.For%time.Second != 0 {
			return "time passes in whole seconds, 1 or more"
		}
		if why := pastTimeLimit(w, m.For); why != "" {
			return why
		}
		m.For = w.Lapse()
	case model.Next:
		if why := pastTimeLimit(w, time.Nanosecond); why != "" {
			return why
		}
	case model.SetTTL:
		if m.For < model.MinTTL || m.For > model.DefaultTTL || m.For%time.Millisecond != 0 {
			return model.ErrTTLLimit.Error()
		}
		m.For = model.OddTTLs[0]
	case model.Inside, model.Beside: // Only stories use a second key, so these three are not offered.
		m.Action = model.Try
	case model.NestOther:
		m.Action = model.Nest
	}
	all := possible(w, model.Faults)
	switch {
	case slices.Contains(all, m):
		return ""
	case len(all) == 0:
		return "the run has ended"
	default:
		return "not possible now; these are: " + model.Join(all, " ")
	}
}

// maxTTLs bounds the time of a schedule whose TTL is short. A lock renews several times in
// each TTL, and each renewal takes real time to simulate.
const maxTTLs = 1000

// pastTimeLimit says why so much more time may not pass, or returns "" if it may.
func pastTimeLimit(w *world.World, more time.Duration) string {
	if more > model.MaxTime-w.Now() {
		return model.ErrTimeLimit.Error()
	}
	if limit := maxTTLs * w.TTL(); more > limit-w.Now() {
		return fmt.Sprintf("a schedule lets at most %d TTLs pass, which is %gs here", maxTTLs, limit.Seconds())
	}
	return ""
}

// play makes a move that is possible, and lets all that follows from it happen.
func play(w *world.World, m model.Move) {
	w.BeginMove()
	switch m.Action {
	case model.Permits, model.ReadWrite:
		w.Record(model.Nobody, 0, model.Opens{Sharing: w.Sharing()})
	case model.Try, model.Wait, model.TryAll, model.TryRead, model.WaitRead:
		call, _ := w.Sharing().CallOf(m.Action)
		w.Begin(m.Client, call.Mode, call.Waits)
	case model.Again:
		last := w.Status(m.Client)
		w.Begin(m.Client, last.Mode, last.Waits)
	case model.Share:
		w.Share()
	case model.Inside, model.Beside:
		w.BeginWithOtherKey(m.Client, m.Action)
	case model.Nest, model.NestOther:
		w.Nest(m.Client, m.Action == model.NestOther)
	case model.SetTTL:
		w.SetTTL(m.For)
	case model.Send:
		w.Deliver(w.CommandOf(m), world.Arrives)
		w.Settle()
	case model.Step:
		w.Step(m.Client)
	case model.Heal:
		fault.Heal(w, m.Client, m.Node)
	case model.Pass:
		w.Pass(m.For)
	case model.Next:
		w.Next()
	case model.End:
		for len(w.ActiveFaults()) > 0 {
			active := w.ActiveFaults()[0]
			fault.Heal(w, active.Client, active.Node)
		}
		w.End()
	default:
		fault.Inject(w, m)
	}
}
