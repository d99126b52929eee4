package prodlock

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"example.com/locklab"
	"example.com/locklab/prodlock/internal/link"
)

// A heldKey finds, in the work's context, a context that ends with the hold on that key.
type heldKey struct {
	target link.Target
	key    string
}

// hold runs work, and renews the lease until it returns. If the lease can no longer
// be trusted, it cancels the work's context, before the key can have expired.
func (c *call) hold(ctx context.Context, work locklab.Work) (err error) {
	// Cancelled work may take a while to stop, and needs the lock until it has.
	held, endHold := context.WithCancelCause(context.Background())
	ctx, endWork := context.WithCancelCause(context.WithValue(ctx, heldKey{c.target, c.key}, held))
	lose := func(why error) {
		endHold(fmt.Errorf("%w: %w", locklab.ErrLost, why))
		endWork(locklab.ErrLost)
	}
	if c.MaxHold > 0 {
		defer time.AfterFunc(c.MaxHold, func() { lose(errors.New("the work ran past MaxHold")) }).Stop()
	}
	// Short work ends before the first renewal, and so costs no goroutine.
	sent := c.sent
	defer time.AfterFunc(c.untilRenewal(sent), func() { c.keepAlive(held, sent, lose) }).Stop()

	// A renewal may still be on its way after this. It is harmless, since it checks the id.
	defer func() {
		endHold(nil)
		endWork(nil)
		if cause := context.Cause(held); errors.Is(cause, locklab.ErrLost) {
			err = errors.Join(err, cause)
		}
	}()
	return work(ctx)
}

// A renewal is due a third of the TTL after the last. It starts a thirtieth
// early, and spends that time gathering others for the same round trip.
func (c *call) untilRenewal(sent time.Time) time.Duration {
	return c.ttl/3 - c.ttl/30 - time.Since(sent)
}

func (c *call) keepAlive(ctx context.Context, sent time.Time, lose func(why error)) {
	// The alarm is a timer of its own: it rings even while a renewal hangs.
	var failure atomic.Pointer[error]
	alarm := time.AfterFunc(c.left(sent), func() {
		why := errors.New("no renewal was confirmed in time")
		if last := failure.Load(); last != nil {
			why = fmt.Errorf("%w: %w", why, *last)
		}
		lose(why)
	})
	defer alarm.Stop()

	cmd := c.urgent(renewScript, c.keys[:1], &c.id, c.ttl.Milliseconds())
	cmd.Gather, cmd.Failed = c.ttl/30, func(err error) { failure.Store(&err) }
	for link.Sleep(ctx, c.untilRenewal(sent)) == nil {
		switch reply := c.session.Run(ctx, cmd); {
		case reply.Err != nil: // a failure is not a loss
		case reply.Int() == 1:
			sent = reply.Sent
			failure.Store(nil)
			alarm.Reset(c.left(sent))
		default:
			lose(errors.New("the key is no longer ours"))
		}
	}
}
