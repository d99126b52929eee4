package prodlock

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"example.com/locklab/internal/slot"
	"example.com/locklab/prodlock/internal/link"
	"github.com/google/uuid"
)

// A call is one call of TryDo or Do.
type call struct {
	*lock
	session *session
	key, id string
	keys    []string // as queue.lua takes them, and then the receipt

	// sent is when the command that last set the TTL, of the lock or of the place
	// in line, was sent. Redis began to count later, so this errs on the safe side.
	sent       time.Time
	unanswered bool // a copy of an acquire may still be on its way
}

func (l *lock) newCall(key string) *call {
	id := uuid.NewString()
	return &call{lock: l, session: enter(l.target, l.rdb), key: key, id: id, keys: []string{
		key, slot.Beside(key, "fence"), slot.Beside(key, "queue"), slot.Beside(key, "places"), slot.Beside(key, "released:"+id),
	}}
}

// left is how much longer the lease can be trusted. The last twentieth is
// given up, for clock drift and for the work to stop in.
func (c *call) left(sent time.Time) time.Duration { return c.ttl - c.ttl/20 - time.Since(sent) }

// acquire returns the token of a grant that work may start under, or 0 if the lock is busy.
func (c *call) acquire(ctx context.Context, waits bool) (token int64, err error) {
	if waits {
		token, err = c.waitInLine(ctx)
	} else {
		reply := c.ask(ctx, "", false)
		token, err = reply.Int(), reply.Err
	}
	switch {
	case err != nil || token == 0:
		return 0, err
	case c.left(c.sent) <= 0:
		return 0, fmt.Errorf("the reply came too late for a TTL of %v", c.ttl)
	}
	return token, ctx.Err()
}

// ask runs acquire.lua. With an address, it takes a place in line. A caller that
// is queued already waits out a failover, where a newcomer fails quickly.
func (c *call) ask(ctx context.Context, address string, queued bool) link.Reply {
	cmd := link.Command{
		Script: acquireScript, Keys: c.keys, Args: []any{&c.id, c.ttl.Milliseconds(), address},
		Persist: queued, RefuseEviction: !c.AllowEviction,
	}
	checks := !c.session.mayPublish.Load()
	if checks {
		cmd.Args = append(cmd.Args, "check")
	}
	reply := c.runAfterMove(ctx, cmd)
	c.sent, c.unanswered = cmp.Or(reply.Sent, c.sent), c.unanswered || reply.Unanswered
	if checks && reply.Err == nil {
		c.session.mayPublish.Store(true)
	}
	return reply
}

const (
	maxMove   = time.Minute // after which a slot that is still moving is the caller's error
	movePause = 100 * time.Millisecond
)

// runAfterMove runs a script with several keys, which a Cluster refuses while it
// moves their slot.
func (c *call) runAfterMove(ctx context.Context, cmd link.Command) (reply link.Reply) {
	for waited := time.Duration(0); ; waited += movePause {
		reply = c.session.Run(ctx, cmd).After(reply)
		if !c.session.SlotIsMoving(reply.Err) || waited >= maxMove {
			return reply
		}
		if err := link.Sleep(ctx, movePause); err != nil {
			reply.Err = fmt.Errorf("%w, after: %w", err, reply.Err)
			return reply
		}
	}
}

// urgent returns a command of a holder. Its first reply is awaited for only a
// sixth of the TTL, which leaves time to try again on a new connection.
func (c *call) urgent(script *link.Script, keys []string, args ...any) link.Command {
	return link.Command{Script: script, Keys: keys, Args: args, Urgent: true, Timeout: c.ttl / 6}
}
