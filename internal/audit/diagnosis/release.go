package diagnosis

import (
	"cmp"
	"slices"

	"example.com/locklab/internal/model"
)

// This file asks why a key is still there when nobody is working.

// whyKeptOut explains why a client gets no lock, long after all work and all faults have ended.
func (h *history) whyKeptOut(c *call, now int) Cause {
	lock := h.events[now].Lock
	if c != nil && c.ended == never && h.isTied(c) {
		return blame("tied-vote-hangs", c.commands.last())
	}
	if !lock.Blocked {
		return h.whyStillWaiting(c, now)
	}
	holder := h.owner(lock.Holder)
	if holder == nil {
		return Cause{}
	}

	renewal := h.commands.between(holder.ended, never).where(func(cmd *command) bool {
		return cmd.Renewed == holder.client
	}).last()
	switch {
	case renewal != nil && renewal.call.client == holder.client && !renewal.call.isUnderWay(renewal.index):
		return blame("renewal-outlives-call", renewal)
	case renewal != nil:
		return h.whyForeign(renewal, holder)
	}
	if cause := h.whyKeyWasMade(holder); cause.Recognised() {
		return cause
	}
	if lock.TTL == 0 {
		return h.whyNoExpiry(holder)
	}
	if lease := holder.lease(never); lease != nil {
		return h.whyWrongExpiry(lease)
	}
	return Cause{}
}

func (c *call) isUnderWay(index int) bool { return c.began < index && index < c.ended }

// owner returns the client's latest call that put a key on a server, or nil.
func (h *history) owner(client model.Client) *call {
	for _, c := range slices.Backward(h.calls) {
		if c.client == client && (c.granted != never || h.nodes() > 1 && len(h.yesVotes(c)) > 0) {
			return c
		}
	}
	return nil
}

// whyKeyWasMade finds a key that no sound acquire made: a renewal brought it back, or a script failed half way.
func (h *history) whyKeyWasMade(c *call) Cause {
	made := c.commands.where((*command).takes).last()
	switch {
	case made != nil && h.recreates(made) && h.design.Renews:
		return blame("renewal-recreates-key", made)
	case made != nil && made.isBroken():
		return blame("command-always-fails", made)
	}
	return Cause{}
}

// recreates reports whether a command made its call's key again after the work began. An acquire with a new id does
// not count: it is a further try, such as one that a waiter had sent before it got the lock.
func (h *history) recreates(cmd *command) bool {
	c := cmd.call
	isOwnID := func(id string) bool { return slices.Contains(h.idsOf(c), id) }
	ids := cmd.ids(h.ttl)
	isFurtherTry := len(c.acquire().like(cmd)) > 0 && len(ids) > 0 && !slices.ContainsFunc(ids, isOwnID)
	return cmd.takes() && c.workBegan < cmd.index && !isFurtherTry && !isLateVote(cmd)
}

// whyKeyIsLeft explains why the lock is still taken though every call has returned.
func (h *history) whyKeyIsLeft(now int) Cause {
	lock := h.events[now].Lock
	c := h.owner(cmp.Or(lock.Holder, lock.Part))
	if c == nil {
		return Cause{}
	}
	if cause := h.whyKeyWasMade(c); cause.Recognised() {
		return cause
	}
	if h.nodes() > 1 {
		return h.whyKeysAreLeft(c, now)
	}
	if made := c.commands.where((*command).takes).last(); made != nil && c.workBegan < made.index {
		return Cause{} // this is not the key under which it worked
	}
	if h.find(c.began, is[model.Nests]) != never {
		return Cause{} // its count of holds may be wrong, which the events do not show
	}

	from := c.workEnded
	if c.workBegan == never {
		from = c.granted
	}
	release := c.commands.between(from, never).where(func(cmd *command) bool { return !cmd.renews() }).last()
	knewOfGrant := c.workBegan != never || c.grant() != nil && !c.grant().replyLost && !h.had(model.HeldReply)
	switch {
	case !knewOfGrant && h.had():
		return Cause{ID: "key-stays-until-expiry"}
	case release != nil && release.Fate == model.Cancelled:
		return blame("release-with-ended-context", release)
	case release != nil && release.isBroken():
		return blame("command-always-fails", release)
	case h.hadBetween(c.began, never, append(disconnects, model.LostReply, model.HeldReply)...):
		return Cause{ID: "key-stays-until-expiry"}
	case release == nil && c.workBegan == never:
		return blame("release-skipped", c.grant())
	case release == nil:
		return h.blameWork("release-skipped", c)
	case c.workBegan != never && !release.failed() && !h.had():
		return blame("release-has-no-effect", release)
	}
	return Cause{}
}

// whyHung explains why a call never returns.
func (h *history) whyHung(c *call) Cause {
	if h.isTied(c) {
		return blame("tied-vote-hangs", c.commands.last())
	}
	if c.workBegan == never {
		return Cause{}
	}
	refused := c.commands.between(h.loss(c)-1, never).where(func(cmd *command) bool {
		return cmd.Heard() && len(c.duringWork().like(cmd)) > 0
	})
	last := c.commands.between(c.workEnded, never).last()
	const enoughToBeALoop = 3
	switch {
	case c.told == never && len(refused) >= enoughToBeALoop:
		return blame("refused-renewal-ignored", refused.first())
	case min(c.told, h.loss(c)) < c.workEnded && c.workEnded != never && (last == nil || last.failed()):
		return Cause{ID: "release-hangs-after-loss"}
	}
	return Cause{}
}

// whyExited explains why the call's process ended by itself.
func (h *history) whyExited(c *call) Cause {
	if last := c.commands.last(); last != nil && last.failed() {
		return blame("uncaught-redis-error", last)
	}
	if h.hadBetween(c.began, never, disconnects...) {
		return Cause{ID: "uncaught-redis-error"}
	}
	return Cause{}
}
