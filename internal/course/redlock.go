package course

import "example.com/locklab/redlock"

// Redlock is a side road from stage 6, and so is not one of [Stages]. Run it
// through [Stage.Simulator]; its stories are its [Stage.Scenarios].
var Redlock = Stage{
	Name: "redlock", NewQuorum: redlock.New, Nodes: 3, Base: 6,
	Idea: "a majority of several servers", Meets: "empty-restart",
	Diff: Diff{
		Fixes: "failover",
		Why:   "The lock's commands stay as they were. Each goes to all the nodes at once, and counts only if more than half say yes.",
		Code: []Pick{
			in("lock.go", "Lease{ ... stage6_watchdog.Watch(", "func release( ... rdb.Release("),
			in("quorum.go", "type quorum struct ... func (q *quorum) Release("),
			in("vote.go", "type vote struct ... func (v *vote) result("),
		},
		Steps: []DiffStep{
			{"nodes", "check the nodes, and name those that fail",
				"A client that is given twice would vote twice. An error says which nodes did not answer.",
				[]Pick{in("lock.go"), in("node.go", "type node struct ... func newNodes("), in("vote.go", "func (v *vote) failure("), in("config.go")}},
		},
	},
	Flaws: []Flaw{
		{"empty-restart", "Back, and empty", faults("crash", "failover"),
			"A needs only two of the three servers. What if one of those two forgets?"},
		{"clock-jump", "Whose time is it?", faults("crash", "clock-jump"),
			"Each server expires its key by its own clock. Let A start on two servers only."},
		{"pause", "Three servers, one pause", faults("crash", "stall"),
			"The work checks its context, and then writes. What can a majority do between the two?"},
	},
}
