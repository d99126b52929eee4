package diagnosis

import "example.com/locklab/internal/model"

// A Design says what a lock sets out to do. It decides whether some damage is a mistake or a limit: a key that expires
// during long work is a limit of a lock that never renews, and a mistake in one that does.
type Design struct {
	// NotALock means that, with no fault, the code refuses a free key or lets a second client in.
	NotALock bool

	// Expires means that a holder's lock ends by itself.
	Expires bool

	// KeepsOwnDeadline means that it does so by a time that the lock stores, and not by the key's TTL.
	KeepsOwnDeadline bool

	// Renews means that the lock tries to extend its key during the work.
	Renews bool

	// RenewsTooLate means that none of those tries succeeds.
	RenewsTooLate bool

	// Cancels means that the lock cancels the work when it may have lost the key.
	Cancels bool

	// Fences means that the lock gives the work a fencing token.
	Fences bool

	// Fair means that waiters get the lock in the order in which they came.
	Fair bool
}

// Evidence gathers what runs show of a lock's design. The runs should include long work, and the loss of a key
// during it. The zero value has seen nothing.
type Evidence struct {
	keyHasTTL, expires      bool
	triesToRenew, renews    bool
	cancelsWork, givesToken bool
}

// Add takes note of one run.
func (ev *Evidence) Add(run Run) {
	h := read(Design{}, run)
	for _, c := range h.calls {
		if c.workBegan == never {
			continue
		}
		for _, cmd := range c.duringWork() {
			ev.triesToRenew = ev.triesToRenew || !cmd.nested && (cmd.renews() || cmd.carries(run.TTL) && !isLateTry(cmd))
			ev.renews = ev.renews || !cmd.nested && cmd.renews()
		}
		ev.cancelsWork = ev.cancelsWork || c.told != never && !h.had(model.Cancel)
		ev.givesToken = ev.givesToken || c.claim.Fenced
	}
	ev.expires = ev.expires || h.showsExpiry()
	for _, e := range run.Events {
		ev.keyHasTTL = ev.keyHasTTL || e.Lock.TTL > 0
		ev.expires = ev.expires || is[model.Expires](e)
	}
}

// isLateTry reports whether a command is a part of the acquire that was still on its way when the work began.
// A waiter can have two tries under way, one from its timer and one from the news of a release.
func isLateTry(cmd *command) bool {
	return cmd.call.Waits && len(cmd.call.acquire().like(cmd)) > 0 || isLateVote(cmd)
}

// Design returns what the runs have shown. It leaves NotALock and Fair false, since only particular runs can show them.
func (ev *Evidence) Design() Design {
	return Design{
		Expires:          ev.keyHasTTL || ev.expires,
		KeepsOwnDeadline: ev.expires && !ev.keyHasTTL,
		Renews:           ev.triesToRenew,
		RenewsTooLate:    ev.triesToRenew && !ev.renews,
		Cancels:          ev.cancelsWork,
		Fences:           ev.givesToken,
	}
}

// ServesInOrder reports whether a run shows a fair lock. In it, a newcomer must have asked just after a release, and
// must have got the lock only after the client that was already waiting.
func ServesInOrder(run Run) bool {
	h := read(Design{}, run)
	if len(h.calls) < 3 {
		return false
	}
	holder, waiter, newcomer := h.calls[0], h.calls[1], h.calls[2]
	released := h.events[newcomer.began].Lock.Holder != holder.client
	return released && waiter.workBegan < newcomer.workBegan
}
