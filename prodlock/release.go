package prodlock

import (
	"context"
	"errors"
	"time"

	"example.com/locklab"
	"example.com/locklab/prodlock/internal/link"
)

// grace is how long a call that has given up still waits for its clean-up.
const grace = 700 * time.Millisecond

// receiptTTL is how long a resend can take, or the lock could have lasted.
func (c *call) receiptTTL() int64 { return min(c.ttl, link.Patience).Milliseconds() }

// release frees the lock, even if ctx ends. It then waits for the grace at most.
func (c *call) release(ctx context.Context) error {
	reply := c.sendRelease(ctx)
	if reply.Err != nil && ctx.Err() != nil {
		unconfirmed := reply
		if reply = c.cleanUp(c.sendRelease); reply.Value == nil && reply.Err == nil {
			reply = unconfirmed
		}
	}
	if reply.Int() != 1 {
		return errors.Join(locklab.ErrLost, reply.Err)
	}
	return nil
}

func (c *call) sendRelease(ctx context.Context) link.Reply {
	cmd := c.urgent(releaseScript, c.keys, &c.id, c.receiptTTL())
	cmd.Persist = true
	reply := c.session.Run(ctx, cmd)
	if c.session.SlotIsMoving(reply.Err) { // free the lock alone now, and hand it on after the move
		cmd.Script, cmd.Keys = unlockScript, c.keys[:1]
		reply = c.session.Run(ctx, cmd)
		c.inBackground(c.sendLeave)
	}
	return reply
}

// abandon gives up the place in line, and the lock if Redis has granted it.
func (c *call) abandon() {
	if !c.sent.IsZero() {
		c.cleanUp(c.sendLeave)
	}
}

func (c *call) sendLeave(ctx context.Context) link.Reply {
	cmd := link.Command{Script: leaveScript, Keys: c.keys, Args: []any{&c.id}, Persist: true}
	if c.unanswered {
		cmd.Args = append(cmd.Args, c.receiptTTL())
	}
	return c.runAfterMove(ctx, cmd)
}

// cleanUp returns the zero reply if send is still at work after the grace.
func (c *call) cleanUp(send func(context.Context) link.Reply) link.Reply {
	select {
	case reply := <-c.inBackground(send):
		return reply
	case <-time.After(grace):
		return link.Reply{}
	}
}

// inBackground keeps the session open until send has ended.
func (c *call) inBackground(send func(context.Context) link.Reply) <-chan link.Reply {
	session, done := enter(c.target, c.rdb), make(chan link.Reply, 1)
	go func() {
		defer session.leave()
		done <- send(context.Background())
	}()
	return done
}
