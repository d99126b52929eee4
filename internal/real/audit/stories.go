package audit

import (
	"slices"
	"time"

	"example.com/locklab/internal/real/trial"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/result"
	"example.com/locklab/internal/sim/scenario"
	"example.com/locklab/internal/sim/world"
)

// A story is a run that the audit plays as it stands.
type story struct {
	setup  result.Setup
	faults []event.Action // that it has
	script func(director)
}

// A director can also mark the place from which faults are injected into its story.
type director struct {
	*trial.Director
	injectFromHere func()
}

const (
	clientA, clientB, clientC = event.A, event.B, event.C

	lapse = world.TTL + time.Second
)

func (d director) do(who event.Client, a event.Action) { d.Do(event.Move{Action: a, Client: who}) }

// doIfPossible reports whether it has made the move.
func (d director) doIfPossible(m event.Move) bool {
	possible := d.Can(m)
	if possible {
		d.Do(m)
	}
	return possible
}

// end lets every call finish, and a newcomer try.
func (d director) end() {
	for who := clientA; int(who) <= d.Clients(); who++ {
		d.Finish(who)
	}
	d.do(event.Nobody, event.End)
}

func stories(nodes int) []story {
	all := []story{
		{"", nil, oneCall},
		{"", []event.Action{"slow"}, longWork},
		{result.SecondCall, nil, secondCall},
		{result.Waiting, nil, shortWait},
		{result.Waiting, []event.Action{"slow"}, longWait},
		{result.Waiting, nil, overtaking},
	}
	for _, ttl := range sim.OddTTLs {
		all = append(all, story{result.OddTTL, nil, oddTTL(ttl, event.Step)}, story{result.OddTTL, []event.Action{"crash"}, oddTTL(ttl, "crash")})
	}
	if nodes > 1 {
		down := []event.Action{"down"}
		all = append(all, story{"", down, nodesDown((nodes - 1) / 2)}, story{"", down, nodesDown(nodes/2 + 1)},
			story{"", []event.Action{"partition"}, cutFromMost(nodes)}, story{"", down, emptyRestart(nodes)})
	}
	return all
}

func oneCall(d director) {
	d.injectFromHere()
	d.Acquire(clientA)
	d.end()
}

// reachRenewal has A work until the lock sends something, or for a TTL, and reports which.
func reachRenewal(d director) bool {
	d.Acquire(clientA)
	d.do(clientA, event.Step)
	d.do(clientA, "slow")
	d.do(event.Nobody, event.Next)
	return d.Status(clientA).Sending
}

func longWork(d director) {
	reachRenewal(d)
	d.injectFromHere()
	d.Flush(clientA)
	d.end()
}

func secondCall(d director) {
	d.Acquire(clientA)
	if d.Finish(clientA); d.doIfPossible(event.Move{Action: event.Again, Client: clientA}) {
		d.injectFromHere()
		d.Flush(clientA)
		d.Finish(clientA)
	}
}

func shortWait(d director) {
	d.Acquire(clientA)
	d.injectFromHere()
	d.Wait(clientB)
	d.Finish(clientA)
	d.Finish(clientB)
}

// longWait outlasts three TTLs, and then the waiter's own work is long.
func longWait(d director) {
	d.Acquire(clientA)
	d.do(clientA, "slow")
	d.Wait(clientB)
	d.Pass(3 * lapse)
	d.Finish(clientA)
	if d.Flush(clientB); d.doIfPossible(event.Move{Action: "slow", Client: clientB}) {
		d.Pass(lapse)
		d.Try(clientC)
	}
	d.end()
}

func overtaking(d director) {
	i := slices.IndexFunc(scenario.All, func(s scenario.Scenario) bool { return s.Property == event.Unfair })
	scenario.All[i].Script(d)
}

func oddTTL(ttl time.Duration, inWork event.Action) func(director) {
	return func(d director) {
		d.Do(event.Move{Action: event.SetTTL, For: ttl})
		if d.Try(clientA) {
			d.do(clientA, inWork)
		}
		d.end()
	}
}

// nodesDown has A ask while some nodes are down, and B once they are back.
func nodesDown(count int) func(director) {
	return func(d director) {
		for node := 1; node <= count; node++ {
			d.Do(event.Move{Action: "down", Node: node})
		}
		d.Try(clientA)
		for node := 1; node <= count; node++ {
			d.Do(event.Move{Action: event.Heal, Node: node})
		}
		d.Try(clientB)
		d.end()
	}
}

// cutFromMost leaves a holder too few nodes to keep its lock.
func cutFromMost(nodes int) func(director) {
	return func(d director) {
		d.Acquire(clientA)
		d.do(clientA, event.Step)
		for node := 1; node <= (nodes+1)/2; node++ {
			d.Do(event.Move{Action: "partition", Client: clientA, Node: node})
		}
		d.Pass(lapse)
		d.Try(clientB)
		d.Work(clientA)
		d.do(clientA, event.Heal)
		d.end()
	}
}

// emptyRestart has a holder of a bare majority lose one of its nodes for a moment.
func emptyRestart(nodes int) func(director) {
	return func(d director) {
		minority := (nodes - 1) / 2
		for node := 1; node <= minority; node++ {
			d.Do(event.Move{Action: "down", Node: node})
		}
		d.Try(clientA)
		d.Do(event.Move{Action: "down", Node: nodes})
		for node := 1; node <= nodes; node++ {
			d.doIfPossible(event.Move{Action: event.Heal, Node: node})
		}
		d.Try(clientB)
		d.end()
	}
}
