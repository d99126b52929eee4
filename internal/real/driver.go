package real

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"example.com/locklab/internal/judge"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real/ids"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/story"
)

// A Driver is one run on real processes, and implements [story.Driver]. Use it only on the script's goroutine.
type Driver struct {
	// Freezes makes a stall during the work stop the whole process, with its timers.
	Freezes bool

	// BeforeMove, if it is set, is called before each move is made.
	BeforeMove func(model.Move)

	engine  *Engine
	bed     *testbed
	attempt int  // The number of earlier attempts at this run.
	reuses  bool // The run may use processes of earlier runs.

	key     string        // The key that the clients lock.
	ttl     time.Duration // The TTL that they are given.
	nominal time.Duration // The TTL that the moves assume.

	nodes    []*node   // It is nil until the first move.
	clients  []*client // The first is A.
	heldBack []*client // Their commands do not flow, though time passes.
	lasting  []lastingFault
	shop     judge.Shop
	ids      ids.Table
	probed   *bool // Whether a newcomer was refused, or nil if anything has changed since.

	judge   judge.Judge
	run     sim.Run
	ended   bool // Only the newcomer of the move End is left.
	unclear bool // See errUnclear.

	clock
}

// DriverOf returns the driver behind a director that an [Engine] has given to a script.
func DriverOf(d *story.Director) *Driver { return d.Driver.(*Driver) }

func (e *Engine) newDriver(bed *testbed, attempt int, reuse bool) *Driver {
	ttl := e.TTL << attempt
	if e.fixedTTL {
		ttl = e.TTL
	}
	return &Driver{
		engine:  e,
		bed:     bed,
		attempt: attempt,
		reuses:  reuse,
		key:     "lock-" + strings.ToLower(rand.Text()[:8]),
		ttl:     ttl,
		nominal: model.DefaultTTL,
		shop:    judge.Shop{Stock: judge.Opening},
		ids:     ids.Table{},
		judge:   judge.New(ttl),
		clock:   clock{stalled: never, over: make(chan struct{})},
	}
}

// Sharing says how many may hold the lock at once.
func (d *Driver) Sharing() model.Sharing { return d.engine.Sharing }

// Nodes returns the number of servers.
func (d *Driver) Nodes() int { return d.engine.Nodes }

// Clients returns the number of clients so far.
func (d *Driver) Clients() int { return len(d.clients) }

// Moves returns the moves that have been made.
func (d *Driver) Moves() []model.Move { return slices.Clip(d.run.Moves) }

// Events returns all that has happened.
func (d *Driver) Events() []model.Event { return slices.Clip(d.run.Events) }

// Status returns what a client is doing, which is nothing if it has not started.
func (d *Driver) Status(who model.Client) model.Status {
	c := d.client(who)
	if c == nil {
		return model.Status{}
	}
	return model.Status{
		Owner:        who,
		Dead:         c.dead,
		Stalled:      d.suffers(c, model.Stall),
		Faulty:       d.faulty(c),
		Mode:         c.mode,
		Calling:      c.calling,
		Waits:        c.waits,
		Reached:      len(c.sent) > 0,
		Sending:      len(c.pending()) > 0,
		Working:      c.working,
		Worked:       c.worked,
		Checked:      c.checked,
		ContextEnded: c.cancelled,
		Quick:        c.working && !c.slow && !d.faulty(c),
	}
}

// maxSends is more commands than any lock needs for one step of a call.
const maxSends = 30

// Flush delivers the client's commands until it has none. A waiter is left alone
// once it has repeated a command while another client has the lock.
func (d *Driver) Flush(who model.Client) {
	c := d.client(who)
	if c == nil || c.dead || d.suffers(c, model.Stall) {
		return
	}
	from := len(c.sent)
	for len(c.sent) < from+maxSends {
		d.settle(c)
		if len(c.pending()) == 0 || d.isPolling(c, c.sent[from:]) {
			break
		}
		d.Make(model.Move{Action: model.Send, Client: who})
	}
	c.retrying = c.calling && !c.working && !c.waiting() && d.anyNodeDown()
	d.stopIfHealthyCallFailed(c)
}

func (d *Driver) anyNodeDown() bool {
	return slices.ContainsFunc(d.nodes, func(n *node) bool { return n.down })
}

// finishRetries goes on with each Flush that a down node has cut short. In the simulator, a call
// gives up on such a node at once. A real client pauses between its retries, for a random time.
func (d *Driver) finishRetries() {
	for _, c := range d.where(func(c *client) bool { return c.retrying }) {
		d.Flush(c.id)
	}
}

// isPolling reports whether a waiter's latest command repeats an earlier one, while another client has the lock.
func (d *Driver) isPolling(c *client, sent []string) bool {
	last := len(sent) - 1
	repeats := last > 0 && slices.Contains(sent[:last], sent[last])
	lock := d.Lock()
	return repeats && c.waiting() && lock.Blocked && lock.Holder != c.id
}

// Wake does nothing, because real time passes while Flush waits for the client.
func (*Driver) Wake(model.Client, time.Duration) bool { return false }

// Pid returns the id of a client's process.
func (d *Driver) Pid(who model.Client) int { return d.client(who).Pid }

// Log returns the last lines that a client's process has written.
func (d *Driver) Log(who model.Client) []string { return d.client(who).Blame("").Log }

// Watch lets the processes run for a while, with no move.
func (d *Driver) Watch(t time.Duration) { d.idle(t, never) }

// Server names the server's make and version, once a move has been made.
func (d *Driver) Server() string { return d.nodes[0].Describe(d.engine.ctx) }
