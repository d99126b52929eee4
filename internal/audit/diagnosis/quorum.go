package diagnosis

import "slices"

// This file has the questions that only a lock on several servers raises.

// serversOf returns the servers that the commands were sent to.
func serversOf(all commands) (servers []int) {
	for _, cmd := range all {
		if !slices.Contains(servers, cmd.event.Node) {
			servers = append(servers, cmd.event.Node)
		}
	}
	return servers
}

// yesVotes returns the commands of a call's acquire that left its key on a server.
func (h *history) yesVotes(c *call) commands {
	return c.acquire().where(func(cmd *command) bool { return cmd.Heard() && cmd.after().Holder == c.client })
}

// isLateVote reports whether a command is the acquire itself, on its way to a server that the call has
// not heard from yet. A lock may start its work once a majority has answered.
func isLateVote(cmd *command) bool {
	c := cmd.call
	heardFrom := serversOf(c.commands.between(c.began, cmd.index).where((*command).heard))
	return len(c.acquire().like(cmd)) > 0 && !slices.Contains(heardFrom, cmd.event.Node)
}

// whyNoMajority explains why a call began its work though it never held most of the servers at once.
func (h *history) whyNoMajority(c *call) Cause {
	yes := h.yesVotes(c)
	switch {
	case 2*len(serversOf(yes)) <= h.nodes():
		return h.blameWork("quorum-too-small", c)
	case h.had(keyLosses...):
		return Cause{ID: "redis-loses-key"}
	case h.elapsed(yes.first().index, c.workBegan) < h.ttl/2 && !h.events[c.workBegan].Lock.Blocked:
		return h.blameWork("quorum-too-small", c) // the other servers would be enough for a newcomer
	case h.elapsed(yes.first().index, c.workBegan) < h.ttl/2:
		return Cause{}
	case h.design.Cancels:
		return h.blameWork("work-starts-on-expired-lock", c) // its first keys ran out before its last was made
	}
	return Cause{ID: "expires-during-work"}
}

// isTied reports whether the call's last round of tries went to every server, and exactly half said yes.
func (h *history) isTied(c *call) bool {
	nodes := h.nodes()
	if nodes%2 != 0 || c.workBegan != never || len(c.commands) < nodes {
		return false
	}
	round := c.commands[len(c.commands)-nodes:]
	yes := round.where(func(cmd *command) bool { return !cmd.failed() && cmd.after().Holder == c.client })
	return len(serversOf(round)) == nodes && 2*len(yes) == nodes
}

// whyKeysAreLeft explains why a call that has returned still has keys on some servers.
func (h *history) whyKeysAreLeft(c *call, now int) Cause {
	yes := h.yesVotes(c)
	if len(yes) == 0 {
		return Cause{}
	}
	if broken := c.commands.where((*command).isBroken).first(); broken != nil {
		return blame("command-always-fails", broken)
	}
	releases := c.commands.between(yes.first().index, never).where(func(cmd *command) bool {
		return !cmd.isLike(yes.first()) && !cmd.renews()
	})
	if unsent := releases.where((*command).wasCancelled).first(); unsent != nil {
		return blame("release-with-ended-context", unsent)
	}
	if c.workBegan != never && len(releases) == 0 && !h.had(disconnects...) {
		return h.blameWork("release-skipped", c)
	}
	for _, vote := range yes {
		isLeft := h.events[now].Nodes[vote.event.Node-1].Holder == c.client
		hadFault := slices.ContainsFunc(h.faults(disconnects...), func(i int) bool {
			return h.events[i].Node == vote.event.Node
		})
		if isLeft && !hadFault && !slices.Contains(serversOf(releases), vote.event.Node) {
			return blame("keys-left-on-some-servers", vote)
		}
	}
	if h.had(disconnects...) || slices.ContainsFunc(c.commands, (*command).failed) {
		return Cause{ID: "key-stays-until-expiry"}
	}
	return Cause{}
}
