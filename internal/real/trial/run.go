package trial

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/locklab/internal/real/proxy"
	"example.com/locklab/internal/real/sandbox"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/judge"
	"example.com/locklab/internal/sim/store"
	"example.com/locklab/internal/sim/words"
)

// A run is one script, played once on processes and keys of its own. All its
// methods run on one goroutine, and the world moves only inside [run.await].
type run struct {
	*trial
	ctx   context.Context
	ttl   time.Duration
	asked event.Property
	turn  int

	redis   *sandbox.Sandbox
	key     string // for the clients to lock
	inbox   chan func()
	hired   []*client
	clients [event.D + 1]*client
	start   time.Time // of the first call

	focus      event.Client  // that the script has dealt with last
	open       event.Clients // whose commands are delivered as they come
	stepping   *client       // whose commands are held, even after its call
	struck     bool          // by any fault but slow work
	failedOver bool

	shop   judge.Shop
	keys   *store.Keyspace
	grant  grant
	ids    ids
	events []event.Event

	spoiled  bool  // time that the script did not ask for has changed the story
	doubtful bool  // it may have
	missed   error // why the script could not be played to its end
	err      error // how the lock or its process misbehaved
	fatal    error // why no run can go on
}

func (t *trial) newRun(ctx context.Context, ttl time.Duration) *run {
	return &run{
		trial: t, ctx: ctx, ttl: ttl, inbox: make(chan func(), 1024),
		shop: judge.Shop{Stock: judge.Opening}, keys: store.Empty, ids: ids{}, key: "locklab:" + strings.ToLower(rand.Text()[:12]),
	}
}

// A stop unwinds a script that has nothing more to find out.
type stop struct{}

func untilStopped(script func()) {
	defer func() {
		if p := recover(); p != nil && p != (stop{}) {
			panic(p)
		}
	}()
	script()
}

// play runs the script, and cleans up. Its error is fatal to the whole trial.
func (r *run) play(script func()) (err error) {
	if r.redis, err = sandbox.Open(r.Redis); err != nil {
		return err
	}
	defer func() {
		for _, c := range r.hired {
			c.kill()
		}
		err = cmp.Or(r.fatal, r.redis.Close())
	}()
	untilStopped(script)
	return nil
}

func (r *run) giveUp(format string, args ...any) {
	r.missed = fmt.Errorf(format, args...)
	panic(stop{})
}

func (r *run) blame(c *client, cause string) {
	r.err = &misbehaviour{c.Blame(c.name() + " " + cause)}
	panic(stop{})
}

func (r *run) must(err error) {
	if err != nil {
		r.fatal = cmp.Or(context.Cause(r.ctx), err)
		panic(stop{})
	}
}

func (r *run) now() time.Duration { return time.Since(r.start) }

func (r *run) record(who event.Client, what event.Fact) {
	if c := r.clients[who]; !r.start.IsZero() && (c == nil || !c.probes) {
		r.events = append(r.events, event.Event{What: what, At: r.now(), Client: who, Lock: r.lock(), Stock: r.shop.Stock, Sold: r.shop.Sold})
	}
}

// result has the judge go over the events.
func (r *run) result() sim.Run {
	log, j := words.Log{TTL: r.ttl, Named: r.named}, judge.New(r.ttl)
	for _, e := range r.events {
		log.Events = append(append(log.Events, e), j.Next(&e)...)
	}
	return sim.Run{Log: log, Asked: r.asked, Missed: r.missed, Err: r.err}
}

// await lets the processes run until done is true, or for limit, and reports done.
func (r *run) await(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); {
		left := time.Until(deadline)
		if left <= 0 {
			return false
		}
		if expires := r.expiry(); expires != 0 {
			left = min(left, expires-r.now())
		}
		if left <= 0 {
			r.look(nil)
		} else if c := r.nextToSend(); c != nil {
			r.deliver(c, false)
		} else {
			select {
			case news := <-r.inbox:
				news()
			case <-time.After(left):
			case <-r.ctx.Done():
				r.must(r.ctx.Err())
			}
		}
	}
	return true
}

func (r *run) idle(d time.Duration) { r.await(d, func() bool { return false }) }

// hangsAfter is how long a step of a call may take, on top of a TTL.
const hangsAfter = 10 * time.Second

// awaitCall is await for something that the client's call must do.
func (r *run) awaitCall(c *client, done func() bool) {
	if limit := hangsAfter + r.ttl; !r.await(limit, done) {
		r.err = fmt.Errorf("%s hangs: it has not answered %s after %v", c.name(), c.order, limit)
		panic(stop{})
	}
}

// grace is how long a healthy process is given for something that it may never do.
func (r *run) grace() time.Duration { return r.ttl / 10 }

// nextToSend returns the client with the oldest command that need not be held.
func (r *run) nextToSend() (next *client) {
	for _, c := range r.hired {
		flows := !c.stalled && c != r.stepping && (r.open.Has(c.id) || !c.calling)
		if flows && len(c.held) > 0 && (next == nil || c.held[0].Since.Before(next.held[0].Since)) {
			next = c
		}
	}
	return next
}

// deliver takes the client's oldest command to Redis.
func (r *run) deliver(c *client, loseReply bool) {
	request, before, sent := c.held[0], r.lock(), r.now()
	c.held = c.held[1:]
	sends, err := request.Deliver(loseReply)
	if errors.Is(err, proxy.ErrClosed) {
		return
	}
	r.must(err)
	if c.id == event.Nobody {
		return // it is still starting
	}
	if len(c.steps) == 0 {
		c.began = sent
	}
	sends.Before, sends.Command.Client = before, c.id
	c.steps, c.blocked = append(c.steps, step(sends.Command)), sends.Fate == event.Delivered && sends.Reply == ""
	r.ids.learn(sends.Command, r.key)
	r.look(c)
	if c.calling && !c.waits && !c.worked && r.overran(c) {
		r.spoiled = true // a key that this try made may have run out between two looks
	}
	r.record(c.id, sends)
}

// step is the same for two commands that differ only in their arguments.
func step(cmd *event.Command) (name string) {
	for _, args := range cmd.Parts {
		if name += args[0] + " "; event.IsScript(args) {
			name += args[1]
		}
	}
	return name
}
