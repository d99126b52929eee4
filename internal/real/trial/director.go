package trial

import (
	"errors"
	"slices"
	"time"

	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/fault"
	"example.com/locklab/internal/sim/scenario"
	"example.com/locklab/internal/sim/words"
	"example.com/locklab/internal/sim/world"
)

// A run is a [scenario.Director]. As in the simulator, a client's commands wait
// while the script deals with another, and that is what makes a race happen.

// follow plays a script, and then asks its question.
func (r *run) follow(script func(scenario.Director)) {
	if r.asked == event.ForeignDelete || r.asked == event.Unfair {
		r.hire(3)
	} else {
		r.hire(2)
	}
	untilStopped(func() { script(r) })
	if r.missed == nil && r.err == nil && r.fatal == nil {
		r.ask()
	}
}

func (r *run) stopIfDecided() {
	if r.asked != "" && r.Broken(r.asked) {
		panic(stop{})
	}
}

// attend lets the commands of these clients through, and holds those of other calls.
func (r *run) attend(clients ...*client) {
	r.open, r.stepping = 0, nil
	for _, c := range clients {
		r.open = r.open.With(c.id)
	}
}

// attendWithHolders is attend for a client that contends for the lock, which may
// take long enough for a holder to need its renewal. After a failover a renewal
// would give the loss away, and the scenario is about a holder that has not seen it.
func (r *run) attendWithHolders(c *client) {
	r.attend(append(r.where(func(c *client) bool { return c.working && !r.failedOver }), c)...)
}

func (r *run) Broken(p event.Property) bool { return slices.Contains(r.result().Broken(), p) }

func (r *run) Waiting() bool { return len(r.where(waiting)) > 0 }

func (r *run) Do(m event.Move) {
	r.stopIfDecided()
	switch c := r.clients[m.Client]; m.Action {
	case event.Try:
		r.begin(m.Client, adapter.Try)
	case event.Send:
		r.deliver(c, false)
	case event.Step:
		r.check(c)
	case event.Heal:
		r.record(c.id, event.Heals{Fault: "stall"})
		if c.stalled = false; c.frozen {
			r.must(c.Thaw())
		}
	case event.End:
		r.end()
	default:
		r.strike(c, fault.Find(m.Action))
	}
}

func (r *run) strike(c *client, f *fault.Fault) {
	who, strikes := event.Nobody, event.Strikes{Fault: f.Name, Kills: f.Kills, Excuses: f.Excuses}
	if c != nil {
		who, strikes.Victims = c.id, strikes.Victims.With(c.id)
	}
	r.struck = r.struck || f.Name != "slow"
	switch f.Name {
	case "slow":
	case "crash":
		c.kill()
	case "panic":
		c.working = false
		r.record(who, event.Panics{})
		r.order(c, adapter.Throw)
	case "partition":
		c.proxy.Cut()
	case "lost-reply":
		r.deliver(c, true)
	case "stall":
		r.stall(c)
	case "failover":
		r.failOver()
		defer r.idle(r.grace()) // for a lock that takes a broken connection for a loss
	default:
		r.giveUp("not run: %s cannot be done to a real process", f.Name)
	}
	r.record(who, strikes)
}

// stall holds the client's commands. In its work, it is frozen as well.
func (r *run) stall(c *client) {
	r.spoiled = r.spoiled || r.overran(c)
	if c.stalled, c.frozen = true, c.working; c.frozen {
		err := c.Freeze()
		if errors.Is(err, errors.ErrUnsupported) {
			r.giveUp("not run: this system cannot freeze a process")
		}
		r.must(err)
	}
}

func (r *run) failOver() {
	r.must(r.redis.Wipe(r.ctx))
	r.failedOver, r.grant = true, grant{}
	r.look(nil)
	r.attend()
	for _, c := range r.where(anyone) { // those yet to come connect after the failover
		c.proxy.HangUp()
	}
}

// Pass scales d to the run's TTL. A stretch past the TTL gets some slack, so that
// it is sure to outlast a lease; a shorter one is halved, so that it is sure not to.
func (r *run) Pass(d time.Duration) {
	r.stopIfDecided()
	scaled := time.Duration(float64(r.ttl) * float64(d) / float64(world.TTL))
	if d > world.TTL {
		roundedUp := min(max(r.lock().TTL-r.ttl, 0), time.Second)
		scaled += r.grace() + roundedUp
		r.letLapse()
	} else {
		scaled /= 2
	}
	r.attend(r.where(anyone)...)
	r.idle(scaled)
}

// proceed takes a try as far as its work, or its end.
func (r *run) proceed(c *client) {
	r.attendWithHolders(c)
	r.awaitCall(c, func() bool { return c.worked || !c.calling })
}

// checkRefusal gives up if a healthy client's call has failed, which says nothing about the lock.
func (r *run) checkRefusal(c *client) {
	if !c.worked && c.ended.Result == event.Failed && !r.refusesByError {
		r.doubtful = true
		r.giveUp("%s was healthy, but its call failed: %s", c.name(), words.Inert(r.named(c.ended.Error), 200))
	}
}

func (r *run) Try(who event.Client) bool {
	r.stopIfDecided()
	c := r.begin(who, adapter.Try)
	r.proceed(c)
	r.checkRefusal(c)
	return c.working
}

func (r *run) Acquire(who event.Client) {
	if !r.Try(who) {
		r.doubtful = true
		r.giveUp("%s's work did not run, though nobody held the lock", who.Name())
	}
}

// Wait goes on until the client has the lock or is seen to wait: it repeats a
// command, or blocks in Redis. If it only falls silent, the run is in doubt.
func (r *run) Wait(who event.Client) {
	r.stopIfDecided()
	c := r.begin(who, adapter.Wait)
	r.attendWithHolders(c)
	r.awaitCall(c, func() bool { return len(c.steps) > 0 || !waiting(c) })
	for waiting(c) && !c.blocked && !slices.Contains(c.steps[:len(c.steps)-1], c.steps[len(c.steps)-1]) {
		sent := len(c.steps)
		if !r.await(2*r.grace(), func() bool { return len(c.steps) > sent || !waiting(c) }) {
			r.doubtful = true
			break
		}
	}
	r.await(r.grace()/4, func() bool { return !waiting(c) })

	for _, other := range r.where(func(other *client) bool { return other.waits }) {
		if !other.calling && !other.worked {
			r.doubtful = true
			r.giveUp("%s stopped waiting before it had the lock", other.id.Name())
		}
		if len(other.held) > 0 && time.Since(other.held[0].Since) > r.ttl/3 {
			r.doubtful = true // it may have lost its place in a queue
		}
	}
}

func (r *run) ReachCommand(who event.Client) {
	c := r.clients[who]
	r.attend()
	r.stepping = c
	sends := func() bool { return len(c.held) > 0 }
	for i := 1; ; i++ {
		r.awaitCall(c, func() bool { return sends() || c.working || !c.calling })
		if c.working || !r.await(r.grace(), sends) { // a release may come after the call's end
			r.spoiled = r.spoiled || r.overran(c)
			r.giveUp("%s sent no command for the fault to meet", who.Name())
		}
		if !slices.Contains(r.steps, step(c.held[0].Command)) {
			r.doubtful = true // a renewal, say, has taken the turn of another command
		}
		if i >= r.turn {
			return
		}
		r.deliver(c, false)
	}
}

// Work lets a renewal that is under way go first, so that the release is what follows.
func (r *run) Work(who event.Client) {
	r.stopIfDecided()
	c := r.clients[who]
	r.attend(c)
	r.sell(c)
	r.idle(r.grace() / 4)
	r.order(c, adapter.Finish)
}

func (r *run) Finish(who event.Client) {
	r.stopIfDecided()
	c := r.clients[who]
	r.focus = who
	r.attend(c)
	if waiting(c) && !r.await(r.ttl/2, func() bool { return !waiting(c) || len(r.where(working)) > 0 }) || waiting(c) {
		return
	}
	r.awaitCall(c, func() bool { return c.worked || !c.calling })
	r.stopIfDecided()
	r.sell(c)
	r.order(c, adapter.Finish)
	r.awaitCall(c, func() bool { return !c.calling && len(c.held) == 0 })
	r.await(r.grace(), func() bool { return r.grant.holder != who }) // a release may come after the call's end
}

// end lets every call finish, and then has a fresh client try until it can sell.
func (r *run) end() {
	patience := time.Duration(len(r.where(anyone))+2) * r.ttl
	for r.letLapse(); len(r.where(calling)) > 0; {
		r.attend(r.where(anyone)...)
		if !r.await(patience, func() bool { return len(r.where(calling)) == 0 || len(r.where(working)) > 0 }) {
			r.record(r.where(calling)[0].id, event.KeptOut{For: patience})
			return
		}
		for _, c := range r.where(working) {
			r.Finish(c.id)
		}
	}

	fresh := r.cast(event.Client(len(r.where(anyone)) + 1))
	fresh.fresh = true
	for start := r.now(); ; r.idle(r.ttl/2 + r.grace()) {
		waited := r.now() - start
		if r.Try(fresh.id); fresh.worked {
			r.Finish(fresh.id)
			r.record(fresh.id, event.Served{})
			return
		}
		if waited >= patience {
			r.recordBlocked(fresh.id, event.KeptOut{For: waited})
			return
		}
	}
}
