// Package fault injects the faults of package model into a simulated world, and heals them.
package fault

import (
	"slices"

	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/world"
)

// AppendMoves appends each way in which one of the faults could be injected now. It goes client
// by client, beginning with each one's commands, and then node by node.
func AppendMoves(moves []model.Move, w *world.World, faults []*model.Fault) []model.Move {
	if len(faults) == 0 {
		return moves
	}
	offer := func(m model.Move, targets ...model.Target) {
		for _, f := range faults {
			if slices.Contains(targets, f.Target) && (!f.NeedsNodes || w.Nodes() > 1) {
				moves = appendFault(moves, w, f, m)
			}
		}
	}
	for client := model.A; int(client) <= w.Clients(); client++ {
		s := w.Status(client)
		if s.Dead {
			continue
		}
		for i := range w.Pending(client) {
			offer(model.Move{Client: client, Skip: i}, model.TargetCommand)
		}
		if s.Owner == client {
			offer(model.Move{Client: client}, model.TargetCall, model.TargetProcess, model.TargetLink)
		} else {
			offer(model.Move{Client: client}, model.TargetCall)
		}
	}
	offer(model.Move{}, model.TargetNode, model.TargetKey)
	if w.Clients() < model.MaxClients {
		offer(model.Move{Client: model.Client(w.Clients() + 1)}, model.TargetNewcomer)
	}
	return moves
}

// appendFault appends the possible moves of one fault, for the client and the command in m.
// Where the fault's target calls for it, it tries each node and each key.
func appendFault(moves []model.Move, w *world.World, f *model.Fault, m model.Move) []model.Move {
	m.Action = f.Name
	possible := effects[f.Name].possible
	firstNode, lastNode := 0, 0
	if w.Nodes() > 1 && (f.Target == model.TargetLink || f.Target.IsServer()) {
		firstNode, lastNode = 1, w.Nodes()
	}
	for node := firstNode; node <= lastNode; node++ {
		m.Node = node
		if f.Target.IsServer() && w.IsDown(node) {
			continue
		}
		if f.Target != model.TargetKey {
			if possible(w, m) && suitsCall(w, m) {
				moves = append(moves, m)
			}
			continue
		}
		for i := range w.Keys(node).Entries {
			m.Skip = i
			if possible(w, m) {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

// suitsCall reports whether a fault can be injected into the call that the client is making.
func suitsCall(w *world.World, m model.Move) bool {
	isClient := m.Client != model.Nobody && int(m.Client) <= w.Clients()
	return !isClient || w.Status(m.Client).Mode.Suits(m.Action)
}

// Inject makes a move that is a fault, and is possible now.
func Inject(w *world.World, m model.Move) {
	f := model.FindFault(m.Action)
	injects := model.Injects{
		Fault:     f.Name,
		Kills:     f.Kills,
		Excuses:   f.Excuses,
		Confirmed: f.Confirmed != "" && w.HasConfirmed(m.Node),
	}
	active := world.ActiveFault{Fault: f.Name, Node: m.Node}
	switch f.Target {
	case model.TargetCall:
		injects.Victims = injects.Victims.With(m.Client)
	case model.TargetCommand, model.TargetProcess, model.TargetLink:
		injects.Victims = w.SameProcess(m.Client)
		active.Client = w.Status(m.Client).Owner
		if f.Target == model.TargetCommand {
			active.Node = w.CommandOf(m).Node
		}
	case model.TargetKey:
		injects.Key = w.KeyOf(m).Key
	}

	effects[f.Name].inject(w, m)
	if f.Lasts {
		w.AddFault(active)
	}
	w.Record(m.Client, active.Node, injects)
	w.Settle()
}

// Heal ends the faults of a client's process. For [model.Nobody], it ends those of a node.
func Heal(w *world.World, client model.Client, node int) {
	for _, f := range slices.Clone(w.ActiveFaults()) {
		if f.Client != client || client == model.Nobody && f.Node != node {
			continue
		}
		w.RemoveFault(f)
		heal := effects[f.Fault].heal
		if client == model.Nobody {
			// The event comes second, so that it shows the node as it is after the fault.
			heal(w, f)
			w.Record(client, f.Node, model.Heals{Fault: f.Fault})
		} else {
			// The event comes first, before those of the replies that are released.
			w.Record(client, f.Node, model.Heals{Fault: f.Fault})
			heal(w, f)
		}
	}
	w.Settle()
}
