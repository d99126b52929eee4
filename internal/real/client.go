package real

import (
	"fmt"
	"slices"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real/adapter"
)

// A client is a process's part in one run.
type client struct {
	id model.Client // It is Nobody for a probe.
	*process
	call
}

// A call is a client's latest try or wait.
type call struct {
	deputies
	mode            model.Mode
	calling, waits  bool
	order           adapter.Order // The latest order that the process was sent.
	sent            []string      // The kind of each command that was delivered.
	activeAt        time.Duration // When the client was last given something to react to.
	delayBefore     time.Duration // The run's delay when the call began.
	faulted         bool          // The call met a fault that is reason enough to fail.
	lateBeforeFault bool          // A delay came before that fault, so the call may have failed already.
	retrying        bool          // See finishRetries.
	ending          model.Returns
	helper          helper

	entering        *adapter.Line // The line that said that the work begins, until the sale starts.
	working, worked bool
	cancelled       bool // The lock has told the work that it is lost.
	checked         bool // The work has looked whether it is cancelled.
	slow            bool
	unaware         bool // Redis has lost keys during the work, and no time has passed since.
	claim           model.Claim
	stock           int // The stock that the work read.
}

func (c *client) isCalling() bool { return c.calling }
func (c *client) isWorking() bool { return c.working }
func (c *client) waiting() bool   { return c.calling && c.waits && !c.worked }

// pending returns the commands that a move could deliver, in order of node.
func (p *process) pending() []request {
	p.held = slices.DeleteFunc(p.held, request.Closed)
	byNode := func(a, b request) int { return a.node.number - b.node.number }
	return slices.SortedStableFunc(slices.Values(p.held), byNode)
}

// client returns nil for one that has not started.
func (d *Driver) client(who model.Client) *client {
	if who == model.Nobody || int(who) > len(d.clients) {
		return nil
	}
	return d.clients[who-1]
}

func (d *Driver) where(is func(*client) bool) []*client {
	return slices.DeleteFunc(slices.Clone(d.clients), func(c *client) bool { return !is(c) })
}

func (d *Driver) anyClient(is func(*client) bool) bool { return slices.ContainsFunc(d.clients, is) }

var errUnclear = lang.Errorf(`one work began beside another, and said "lost" a moment later. ` +
	`If the lock told it only after its start, that is an overlap. ` +
	`If the lock was lost before the work began, say "lost" before "working"`)

// hear takes in a line of the protocol.
func (d *Driver) hear(p *process, line adapter.Line) {
	outOfTurn := func(when string) {
		d.blame(p, fmt.Sprintf("broke the protocol: it said \"locklab %s\" %s", line.Word, when))
	}
	c := p.client
	if c != nil && d.hearHelper(c, line) {
		return
	}
	if c != nil {
		if c.entering != nil && line.Word == adapter.Lost {
			d.unclear = true
			d.engine.note("In one run, %v. The audit counts that work as cancelled from its start.", errUnclear)
		}
		d.enter(c, line.Word == adapter.Lost)
	}
	switch {
	case line.Word == adapter.Ready:
		p.ready = true
	case line.Word == adapter.Declares && p.ready:
		outOfTurn("after it was ready")
	case line.Word == adapter.Declares:
		d.engine.declare(adapter.Feature(line.Text))
	case line.Word == adapter.Lost: // which may repeat, and may come late
		if c != nil && c.calling && !c.cancelled {
			d.cancel(c)
		}
	case !p.ready:
		outOfTurn("before it was ready")
	case c == nil || !c.calling:
		outOfTurn("with no call under way")
	case line.Word == adapter.Unsupported:
		d.stopUnsupported(c.order)
	case line.Word == adapter.Working && c.worked:
		outOfTurn("twice in one call")
	case line.Word == adapter.Working:
		d.startWork(c, line)
	case line.Word == adapter.Done && !c.worked:
		outOfTurn("though its work had not begun")
	case line.Word == adapter.Busy && c.worked:
		outOfTurn("though its work had begun")
	case line.Word == adapter.Done && c.working && !c.cancelled:
		outOfTurn("before it was sent finish")
	default:
		d.endCall(c, line)
	}
}

// startWork waits a moment if the work meets another's. A lock may start work that
// it has already told to stop, and the protocol needs two lines to say so.
func (d *Driver) startWork(c *client, line adapter.Line) {
	c.entering = &line
	if c.id == model.Nobody || !d.anyClient((*client).isWorking) {
		d.enter(c, false)
		return
	}
	d.noteIfLate() // the other's lease may simply have run out
	inbox := d.bed.inbox
	time.AfterFunc(d.grace()/4, func() {
		inbox <- func(now *Driver) {
			if now == d {
				d.enter(c, false)
			}
		}
	})
}

// enter begins the sale, if the process has said that its work begins.
func (d *Driver) enter(c *client, cancelled bool) {
	line := c.entering
	c.entering = nil
	if line == nil {
		return
	}
	c.worked = true
	if c.principal != nil {
		d.askNext(c.principal)
	}
	if c.id == model.Nobody {
		return
	}
	d.grantTo(c)
	c.working, c.stock = true, d.shop.Stock
	if c.mode.Sells() {
		c.claim = d.shop.Read(line.Token, line.Fenced)
	}
	d.record(c, nil, model.Reads{Claim: c.claim, Mode: c.mode, Cancelled: cancelled || c.cancelled})
	if c.claim.Refused {
		c.endWork(adapter.Finish)
	}
}

// cancel notes that the lock has told the work to stop.
func (d *Driver) cancel(c *client) {
	c.cancelled = true
	if c.principal != nil && !c.principal.cancelled {
		d.cancel(c.principal)
	}
	if c.working {
		if d.anyClient(func(rival *client) bool { return rival.calling && !rival.worked }) {
			d.noteIfLate() // the rival should have been in before this
		}
		d.record(c, nil, model.ContextEnds{Cause: locklab.ErrLost.Error()})
	}
}

// step is the work's next one. Like careful real work, it looks whether it has
// been told to stop just before it writes.
func (d *Driver) step(c *client) {
	if !c.checked {
		stops := c.cancelled || c.stock <= 0
		c.checked = true
		d.record(c, nil, model.Checks{Stops: stops})
		if !stops {
			return
		}
	} else if c.mode.Sells() {
		d.record(c, nil, model.Writes{Claim: d.shop.Write(c.claim.Token, c.claim.Fenced, c.stock)})
	} else {
		d.record(c, nil, model.Writes{Mode: c.mode})
	}
	c.activeAt = d.now()
	c.endWork(adapter.Finish)
	d.settle(c)
}

func (c *client) endWork(order adapter.Order) {
	c.working, c.order = false, order
	c.Send(order, "")
}

func (d *Driver) endCall(c *client, line adapter.Line) {
	if c.principal != nil {
		d.endDeputy(c, line)
		return
	}
	if c.working { // the lock has ended the work itself
		c.working = false
		d.record(c, nil, model.Checks{Stops: true})
	}
	if d.dismissDeputies(c, line) {
		return
	}
	c.ending = returnsOf(line)
	c.ending.Routine = d.ended && !c.worked
	d.timedOut = d.timedOut || d.mayHaveTimedOut(c)
	c.calling, c.activeAt, c.helper = false, d.now(), helper{}
	if c.order == adapter.Throw {
		c.ending.Result = model.Recovered
	} else if c.ending.Result == model.Failed && c.cancelled {
		c.ending.Result = model.Lost
	}
	d.record(c, nil, c.ending)
}
