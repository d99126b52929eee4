package real

import (
	"cmp"
	"slices"
	"time"

	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/real/proxy"
	"example.com/locklab/internal/story"
)

// Make makes a move, and waits until the client has reacted. How often a waiter
// polls is up to real time, so a send with no command to deliver does nothing.
func (d *Driver) Make(m model.Move) {
	if d.isMistimed() || d.run.Asked != "" && d.judge.Broken.Has(d.run.Asked) {
		story.Stop(nil)
	}
	if m.Action.Opens() {
		story.CheckOpening(d, m)
		return
	}
	if m.Action == model.Try && d.engine.waitsOnly {
		m.Action = model.Wait
	}
	if m.Action == model.SetTTL && d.nodes == nil {
		d.nominal = m.For
		d.ttl = m.For + time.Duration(d.attempt)*2*time.Second // A later attempt's TTL is longer, and just as odd.
	}
	if d.nodes == nil {
		d.prepare(d.engine.processes() + min(d.attempt, 1))
	}
	c := d.client(m.Client)
	if c != nil && m.Action != model.Heal {
		d.settle(c)
		d.awaitCommands(c, m)
	}
	if m.Action == model.Again {
		d.finishRetries()
		d.rest()
	}
	if !d.ended {
		if d.BeforeMove != nil {
			d.BeforeMove(m)
		}
		d.run.Moves = append(d.run.Moves, m)
	}
	if !d.Can(m) {
		reason := cmp.Or(d.engine.CannotPlay(m.Action), "real processes cannot make it now")
		story.Stop(&model.MoveError{Number: len(d.run.Moves), Move: m.String(), Reason: reason})
	}

	switch m.Action {
	case model.SetTTL:
		d.record(nil, nil, model.SetsTTL{TTL: d.ttl})
	case model.Try, model.Wait, model.TryAll, model.TryRead, model.WaitRead:
		call, _ := d.Sharing().CallOf(m.Action)
		d.begin(d.join(), call.Mode, call.Waits)
	case model.Inside:
		d.beginWith(d.join(), model.Calls{Mode: d.Sharing().Usual(), OtherKey: model.Inside})
	case model.Nest, model.NestOther:
		d.nest(c, m.Action == model.NestOther)
	case model.Again:
		d.begin(c, c.mode, c.waits)
	case model.Send:
		d.send(c, m.Skip)
	case model.Step:
		d.step(c)
	case model.Heal:
		d.heal(c, d.node(m.Node))
	case model.Pass:
		d.letPass(m.For)
	case model.Next:
		d.pass(d.ttl+d.grace(), func() bool {
			return d.anyClient(func(c *client) bool { return c.calling && len(c.held) > 0 && !d.faulty(c) })
		})
	case model.End:
		d.end()
	default:
		d.inject(m)
	}
}

// awaitCommands waits for the command that a move is about. If the lock sends to all
// nodes at once, it waits for all, so that the order of arrival plays no part.
func (d *Driver) awaitCommands(c *client, m model.Move) {
	if f := model.FindFault(m.Action); m.Skip > 0 || f != nil && f.Target == model.TargetCommand {
		d.idle(d.ttl/2, func() bool { return len(c.pending()) > m.Skip })
	}
	if d.engine.sendsAtOnce && len(c.pending()) > 0 && c.held[0].Since.Sub(d.start) > c.activeAt {
		up := slices.DeleteFunc(slices.Clone(d.nodes), func(n *node) bool {
			return n.down || slices.Contains(d.lasting, lastingFault{model.Partition, c, n})
		})
		allArrived := d.idle(d.grace()/2, func() bool { return len(c.pending()) >= len(up) })
		if !allArrived && len(c.sent) == 0 && d.attempt == 0 {
			d.mistimed = true // The machine may be busy, and the next attempt waits longer.
		}
	}
}

// Can reports whether a move is possible now.
func (d *Driver) Can(m model.Move) bool {
	if d.engine.lacks(m.Action) != "" {
		return false
	}
	c := d.client(m.Client)
	awake := c != nil && !c.dead && !d.suffers(c, model.Stall)
	switch m.Action {
	case model.SetTTL:
		return len(d.clients) == 0 && !slices.ContainsFunc(d.run.Events, model.Is[model.SetsTTL])
	case model.Try, model.Wait, model.TryAll, model.TryRead, model.WaitRead, model.Inside:
		return int(m.Client) == len(d.clients)+1
	case model.Again:
		return awake && !c.calling
	case model.Send:
		return awake
	case model.Step, model.Nest, model.NestOther:
		return awake && c.working && c.helper.state != innerRuns
	case model.Heal:
		return slices.ContainsFunc(d.lasting, func(t lastingFault) bool { return t.isOf(c, d.node(m.Node)) })
	case model.Pass, model.Next, model.End:
		return !d.ended
	}
	return d.canInject(m)
}

// join gives the next client a process.
func (d *Driver) join() *client {
	c := &client{id: model.Client(len(d.clients) + 1), process: d.spare()}
	c.client, d.clients = c, append(d.clients, c)
	return c
}

func (d *Driver) begin(c *client, mode model.Mode, waits bool) {
	d.beginWith(c, model.Calls{Mode: mode, Waits: waits})
}

// beginWith starts a call of the given kind.
func (d *Driver) beginWith(c *client, calls model.Calls) {
	if d.start.IsZero() {
		d.start = time.Now()
		if !d.passing { // An unpaused run has no story that a stall could change.
			d.stalled = watchForStall(d.harmless(), d.over)
		}
		for _, n := range d.nodes {
			d.look(n, nil)
		}
	}
	calls.Fresh, calls.Reused, calls.Again = d.ended, c.order != "", c.order != ""
	d.record(c, nil, calls)
	c.call = call{mode: calls.Mode, calling: true, waits: calls.Waits, activeAt: d.now(), delayBefore: d.allDelay()}
	c.order, c.used = adapter.OrderFor(calls.Mode == model.Reader, calls.Waits), true
	if calls.Mode == model.EveryPermit {
		d.appointDeputies(c)
	}
	if calls.OtherKey == model.Inside {
		c.helper.state = outerAcquires
		c.Send(c.order, d.otherKey())
	} else {
		d.askNext(c)
	}
	if c.id != model.Nobody {
		d.settle(c)
	}
}

func (d *Driver) send(c *client, skip int) {
	if held := c.pending(); skip < len(held) {
		d.deliverAndSettle(c, held[skip], proxy.Delivery{})
	}
}

func (d *Driver) deliverAndSettle(c *client, r request, how proxy.Delivery) {
	wasWorking := c.working
	d.deliver(c.process, r, how)
	if wasWorking {
		d.letReact(c)
	}
	d.settle(c)
}

// letReact gives a lock the time to tell its work of what it has just heard.
func (d *Driver) letReact(c *client) {
	d.idle(d.grace(), func() bool { return c.cancelled || !c.working || len(c.held) > 0 })
}

// letPass lets a nominal time pass. As in the simulator, it ends early if a healthy waiter gets the lock.
func (d *Driver) letPass(nominal time.Duration) {
	waiters := d.where(func(c *client) bool { return c.waiting() && !d.faulty(c) })
	d.leaseAge += nominal
	d.pass(d.scale(nominal), func() bool { return slices.ContainsFunc(waiters, (*client).isWorking) })
	if nominal > d.nominal {
		d.timeOutCutCalls()
	}
}

// scale returns the real time that stands for a nominal one. A time past the TTL gets some
// slack, so that it is sure to outlast a lease. A shorter time is halved, so that it is sure
// not to, unless the earlier ones have already used up the rest of the lease.
func (d *Driver) scale(nominal time.Duration) time.Duration {
	scaled := time.Duration(float64(d.ttl) * float64(nominal) / float64(d.nominal))
	left := d.Lock().TTL
	switch {
	case nominal > d.nominal:
		roundedUp := min(max(left-d.ttl, 0), time.Second)
		return scaled + d.grace() + roundedUp
	case d.Sharing().IsShared(): // It has many leases, and its stories leave room for delays.
		return scaled
	case d.leaseAge > d.nominal && left > 0:
		return max(scaled/2, min(left, d.ttl)+d.grace()/2)
	}
	return scaled / 2
}

// hangsAfter is how long a step of a call may take, on top of a TTL.
const hangsAfter = 10 * time.Second

// settle waits until the client has a command to send, is in its work, or has
// returned. One that waits for the lock or for a fault to end may only fall silent.
func (d *Driver) settle(c *client) {
	settled := func() bool {
		return len(c.pending()) > 0 || c.working && c.helper.state != innerRuns || !c.calling && !d.releasing(c)
	}
	silentFor := func(limit time.Duration) { d.idle(c.activeAt+limit-d.now(), settled) }
	switch holder := d.Lock().Holder; {
	case d.passing || d.cutOff(c):
	case !c.calling:
		silentFor(d.grace())
	case d.faulty(c) || d.anyNodeDown():
		silentFor(d.ttl / 2)
	case !c.waiting() || len(c.sent) == 0:
		if !d.await(hangsAfter+d.ttl, func() bool { return settled() || !c.calling }) {
			d.hangs(c, hangsAfter+d.ttl)
		}
		silentFor(d.grace()) // for a release that comes after the call's end
	case d.Lock().Blocked && holder != c.id:
		silentFor(d.grace() * 3 / 2)
	case d.anyClient((*client).isWorking):
		silentFor(d.ttl / 3)
	default: // It waits for a key of its own, or for nothing, so an expiry changes no other client's story.
		d.unhurried = true
		silentFor(d.ttl * 3 / 2)
		d.unhurried = false
	}
}

// releasing reports whether the client's call has just ended, and has yet to free the lock.
func (d *Driver) releasing(c *client) bool {
	return !c.calling && c.worked && d.Lock().Holder == c.id && d.now() < c.activeAt+d.grace()
}
