package trial

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/real/proxy"
	"example.com/locklab/internal/sim/event"
)

// A client is one process, with its proxy.
type client struct {
	*adapter.Process
	proxy *proxy.Proxy
	kill  func()

	id     event.Client // Nobody until the script has a part for it
	ready  bool
	dead   bool
	probes bool // it only finds out whether the lock is free, and is no part of the story
	fresh  bool // it comes at the end, to see whether the lock still works

	stalled, frozen bool
	held            []*proxy.Request

	call
}

// A call is a client's latest try or wait.
type call struct {
	calling, waits bool
	ordered        time.Duration // when the process was told to make it
	began          time.Duration // the same, until its first command is delivered
	order          adapter.Order // the latest
	steps          []string      // of the commands that were delivered
	blocked        bool          // the last of them waits in Redis
	lapsed         bool          // the script has let a TTL pass since it began
	ended          event.Returns
	endedAt        time.Duration

	working, worked bool
	told, checked   bool
	claim           event.Claim
	stock           int // as it was read
}

func (c *client) name() string {
	if c.id == event.Nobody || c.probes {
		return "the process"
	}
	return c.id.Name() + "'s process"
}

// hire starts processes, and waits until they are ready. They are started ahead
// of their parts, since that takes time and a lease does not wait.
func (r *run) hire(count int) {
	select {
	case r.starting <- struct{}{}:
		defer func() { <-r.starting }()
	case <-r.ctx.Done():
		r.must(r.ctx.Err())
	}
	for range count {
		r.must(r.startProcess())
	}

	limit := r.Startup
	if len(r.hired) > 1 {
		limit *= 4 // the command is known to work, and now has company
	}
	starting := func(c *client) bool { return !c.ready }
	if !r.await(limit, func() bool { return !slices.ContainsFunc(r.hired, starting) }) {
		r.blame(r.hired[slices.IndexFunc(r.hired, starting)], fmt.Sprintf(
			"did not say \"locklab ready\" within %v. It must write that line to standard output, and flush it. "+
				"If it is slow to start, build it first or raise --startup.", limit))
	}
}

func (r *run) startProcess() (err error) {
	c, gone := &client{}, make(chan struct{})
	unlessDead := func(news func()) func() {
		return func() {
			if !c.dead {
				news()
			}
		}
	}
	post := func(news func()) {
		select {
		case r.inbox <- unlessDead(news):
		case <-gone:
		}
	}

	c.proxy, err = proxy.Listen(r.redis, proxy.Owner{
		Hold: func(request *proxy.Request) { post(func() { c.held = append(c.held, request) }) },
		Fail: func(err error) { post(func() { r.must(c.Blame(err.Error())) }) },
		Hear: func(frame string) {
			select {
			case r.inbox <- unlessDead(func() { r.receive(c, frame) }):
			default: // the timeline can do without it
			}
		},
	})
	if err != nil {
		return err
	}
	c.Process, err = adapter.Start(r.Command, proxy.Host, c.proxy.Port(), r.ttl, func(line adapter.Line, err error) {
		post(func() {
			if err != nil {
				r.blame(c, err.Error())
			}
			r.hear(c, line)
		})
	})
	c.kill = sync.OnceFunc(func() {
		c.dead, c.held, c.call = true, nil, call{}
		close(gone)
		if c.Process != nil {
			c.Kill()
		}
		c.proxy.Close()
	})
	r.hired = append(r.hired, c)
	return err
}

// cast returns the client of that name, and gives it a process if it has none.
func (r *run) cast(who event.Client) *client {
	if r.clients[who] == nil {
		spare := func(c *client) bool { return c.id == event.Nobody }
		if !slices.ContainsFunc(r.hired, spare) {
			r.hire(1)
		}
		r.clients[who] = r.hired[slices.IndexFunc(r.hired, spare)]
		r.clients[who].id = who
	}
	return r.clients[who]
}

// where returns the clients of which is holds.
func (r *run) where(is func(*client) bool) (found []*client) {
	for _, c := range r.clients {
		if c != nil && is(c) {
			found = append(found, c)
		}
	}
	return found
}

// Conditions on a client.
func anyone(*client) bool    { return true }
func calling(c *client) bool { return c.calling }
func working(c *client) bool { return c.working }
func waiting(c *client) bool { return c.calling && c.waits && !c.worked }

// begin starts a call.
func (r *run) begin(who event.Client, order adapter.Order) *client {
	c := r.cast(who)
	if r.start.IsZero() {
		r.start = time.Now()
	}
	r.record(who, event.Calls{Waits: order == adapter.Wait, Fresh: c.fresh, Reused: c.order != "", Again: c.order != ""})
	r.focus, c.call = who, call{calling: true, waits: order == adapter.Wait, ordered: r.now(), began: r.now(), order: order}
	c.Send(order, r.key)
	return c
}

func (r *run) receive(c *client, frame string) {
	if c.id != event.Nobody {
		r.look(nil) // a command that blocked may have changed a key just now
		r.record(c.id, event.Receives{Frame: frame})
	}
}

// hear takes in a line of the protocol.
func (r *run) hear(c *client, line adapter.Line) {
	outOfTurn := func(when string) {
		r.blame(c, fmt.Sprintf("broke the protocol: it said \"locklab %s\" %s", line.Word, when))
	}
	switch {
	case line.Word == adapter.Ready:
		c.ready = true
	case line.Word == adapter.Lost: // which may repeat, and may come late
		if c.working && !c.told {
			c.told = true
			r.doubtful = r.doubtful || !r.struck // a busy machine may have made its renewal late
			r.record(c.id, event.Told{Cause: locklab.ErrLost.Error()})
		}
	case !c.ready:
		outOfTurn("before it was ready")
	case !c.calling:
		outOfTurn("with no call under way")
	case line.Word == adapter.Unsupported:
		r.giveUp("not run: the lock does not support %s", c.order)
	case line.Word == adapter.Working && c.worked:
		outOfTurn("twice in one call")
	case line.Word == adapter.Working:
		r.startWork(c, line)
	case line.Word == adapter.Done && !c.worked:
		outOfTurn("though its work had not begun")
	case line.Word == adapter.Busy && c.worked:
		outOfTurn("though its work had begun")
	case line.Word == adapter.Done && c.working && !c.told:
		outOfTurn("before it was sent finish")
	default:
		r.endCall(c, line)
	}
}

func (r *run) startWork(c *client, line adapter.Line) {
	if c.worked = true; c.probes {
		return
	}
	// A lease may be a deadline in a value. No key's TTL shows it, and it counts
	// from when the holder read its clock, which may be long before its first command.
	r.spoiled = r.spoiled || slices.ContainsFunc(r.where(working), func(holder *client) bool {
		return r.overranSince(holder, holder.ordered)
	})
	r.grantTo(c)
	c.working, c.stock, c.claim = true, r.shop.Stock, r.shop.Read(line.Token, line.Fenced)
	r.record(c.id, event.Reads{Claim: c.claim})
	if c.claim.Refused {
		c.working = false
		r.order(c, adapter.Finish)
	}
}

// check is the moment at which careful work looks whether it has been told to stop.
func (r *run) check(c *client) {
	if c.working && !c.checked {
		r.spoiled = r.spoiled || c.told && !c.lapsed && r.now()-c.began > r.ttl/3 // a timer may have told it
		c.checked, c.working = true, !c.told
		r.record(c.id, event.Checks{Stops: c.told})
	}
}

// sell takes the work to its end in the shop. The process has yet to be told.
func (r *run) sell(c *client) {
	if r.check(c); c.working {
		c.working = false
		r.record(c.id, event.Writes{Claim: r.shop.Write(c.claim.Token, c.claim.Fenced, c.stock)})
		r.stopIfDecided()
	}
}

// order ends the process's work, unless that has been done.
func (r *run) order(c *client, order adapter.Order) {
	if c.calling && c.worked && (c.order == adapter.Try || c.order == adapter.Wait) {
		c.order = order
		c.Send(order, "")
	}
}

func (r *run) endCall(c *client, line adapter.Line) {
	if c.working { // the lock has ended the work itself
		c.working = false
		r.record(c.id, event.Checks{Stops: true})
	}
	// A timeline cuts an error at its last colon, which suits only Go's.
	c.ended = event.Returns{Error: strings.ReplaceAll(line.Text, ": ", ", "), Routine: c.fresh && !c.worked}
	c.calling, c.endedAt = false, r.now()
	switch {
	case c.order == adapter.Throw:
		c.ended.Result = event.Recovered
	case line.Word == adapter.Busy:
		c.ended.Result = event.Busy
	case line.Word == adapter.Failed:
		c.ended.Result = event.Failed
	}
	r.record(c.id, c.ended)
}
