package judge

import "example.com/locklab/internal/sim/event"

// rules say when each property breaks. Each sees an event, and the memory as it
// was before that event. They are in the order of [event.AllProperties].
var rules = []struct {
	property event.Property
	broken   func(*Memory, *event.Event) (event.Damage, bool)
}{
	{event.Deadlock, deadlock},
	{event.ForeignDelete, foreignDelete},
	{event.Overlap, overlap},
	{event.LostUpdate, lostUpdate},
	{event.LateRelease, lateRelease},
	{event.NeverGranted, neverGranted},
	{event.LockedOut, lockedOut},
	{event.Unfair, unfair},
	{event.NeverTold, neverTold},
	{event.WrongTTL, wrongTTL},
	{event.ForeignRenew, foreignRenew},
	{event.IdleWait, idleWait},
	{event.FalseFailure, falseFailure},
	{event.Unguarded, unguarded},
}

// to is damage to a victim, if there is one.
func to(victim event.Client) (event.Damage, bool) {
	return event.Damage{Victim: victim}, victim != event.Nobody
}

func deadlock(_ *Memory, e *event.Event) (event.Damage, bool) {
	kept, is := e.What.(event.KeptOut)
	return event.Damage{For: kept.For}, is
}

func foreignDelete(m *Memory, e *event.Event) (event.Damage, bool) {
	sent, is := e.What.(event.Sends)
	if !is || !sent.Before.Blocked {
		return to(event.Nobody)
	}
	victims := sent.Erased.Without(e.Client) & m.where(working)
	// A newcomer that takes the lock over is an overlap, and is judged as one.
	now := e.Lock.Holder
	overwritten := victims.Has(sent.Before.Holder) && now != event.Nobody && now != sent.Before.Holder &&
		(now != e.Client || m.clients[e.Client].worked || !m.clients[e.Client].calling)
	freedANode := e.Node != 0 && !e.Nodes[e.Node-1].Blocked
	if e.Lock.Blocked && !overwritten && !freedANode {
		return to(event.Nobody)
	}
	return to(first(victims))
}

func overlap(m *Memory, e *event.Event) (event.Damage, bool) {
	if read, is := e.What.(event.Reads); !is || read.Cancelled {
		return to(event.Nobody)
	}
	return to(first(m.where(func(c *client) bool { return c.working && !c.told }).Without(e.Client)))
}

func lostUpdate(m *Memory, e *event.Event) (event.Damage, bool) {
	write, is := e.What.(event.Writes)
	return event.Damage{}, is && !write.Refused && m.clients[e.Client].outdated
}

func lateRelease(m *Memory, e *event.Event) (event.Damage, bool) {
	rest, is := e.What.(event.Rests)
	// A fault may cost a lock one of several nodes until its key expires. With none, that is a leak.
	taken := e.Lock.Blocked || e.Lock.Part != event.Nobody && !m.anyFault
	return event.Damage{}, is && rest == event.Rests{} && taken && m.where(calling) == 0
}

func neverGranted(m *Memory, e *event.Event) (event.Damage, bool) {
	if is[event.Ticks](*e) {
		return to(first(m.where(func(c *client) bool { return c.unopposed && c.waits && !m.oddTTL && e.At-c.leaseBegan >= m.ttl })))
	}
	ended, is := e.What.(event.Returns)
	c := &m.clients[e.Client]
	return event.Damage{}, is && (c.unopposed && !m.refusesTTL(e) || ended.Result == event.Succeeded && !c.worked)
}

// refusesTTL reports whether a call ends in an error that an odd TTL explains.
func (m *Memory) refusesTTL(e *event.Event) bool {
	ended, is := e.What.(event.Returns)
	c := &m.clients[e.Client]
	return is && m.oddTTL && ended.Result == event.Failed && !c.worked && !c.faulted
}

func lockedOut(m *Memory, e *event.Event) (event.Damage, bool) {
	write, _ := e.What.(event.Writes)
	c := &m.clients[e.Client]
	outranked := write.Refused && e.Lock.Holder == e.Client && !c.rivalled && !c.faulted // by one that had lost the lock
	return event.Damage{}, outranked || is[event.Served](*e) && m.freshRefused
}

func unfair(m *Memory, e *event.Event) (event.Damage, bool) {
	if _, is := e.What.(event.Reads); !is {
		return to(event.Nobody)
	}
	return to(first(m.clients[e.Client].behind & m.where(waiting)))
}

func neverTold(m *Memory, e *event.Event) (event.Damage, bool) {
	if is[event.Ticks](*e) {
		return to(first(m.where(func(c *client) bool { return c.working && !c.told && c.couldKnow.set && e.At-c.couldKnow.at > m.ttl })))
	}
	ended, is := e.What.(event.Returns)
	c := &m.clients[e.Client]
	return event.Damage{}, is && ended.Result == event.Succeeded && c.rivalled && !c.told
}

func foreignRenew(_ *Memory, e *event.Event) (event.Damage, bool) {
	if sent, is := e.What.(event.Sends); is && sent.Renewed != e.Client {
		return to(sent.Renewed)
	}
	return to(event.Nobody)
}

func idleWait(m *Memory, e *event.Event) (event.Damage, bool) {
	if _, is := e.What.(event.Ticks); !is || m.anyFault || !m.idleSince.set || e.At-m.idleSince.at < m.ttl/10 {
		return to(event.Nobody)
	}
	return event.Damage{Victim: first(m.where(waiting)), For: e.At - m.idleSince.at}, true
}

// someoneIdles reports whether a client waits, though no other has the lock.
func (m *Memory) someoneIdles(lock event.Lock) bool {
	waiters := m.where(waiting)
	unheld := !lock.Blocked || lock.Holder == event.Nobody || waiters.Has(lock.Holder)
	return !m.anyFault && waiters != 0 && unheld && m.where(working) == 0
}
