package prodlock

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/locklab"
)

// waitInLine returns the token once the lock is ours.
func (c *call) waitInLine(ctx context.Context) (token int64, err error) {
	line := c.session.room.joinLine(c)
	defer c.session.room.leaveLine(line)
	queued := false
	for token == 0 && err == nil {
		token, err = c.waitOneTurn(ctx, line, &queued)
	}
	// In a crowd a wait can end before its first answer. The lock is then busy only
	// if Redis has told another caller that this same key is held.
	if end := ctx.Err(); end != nil && (err == nil || errors.Is(err, end)) && (queued || line.held.Load()) {
		return 0, fmt.Errorf("%w: %w", locklab.ErrBusy, end)
	}
	return token, err
}

// waitOneTurn takes a place in line, and sleeps until the lock is handed over.
// It returns 0 if it is time to ask again.
func (c *call) waitOneTurn(ctx context.Context, line *line, queued *bool) (int64, error) {
	// Each turn has its own ticket, so that late news of a grant that has
	// since expired is not taken for a new one.
	room := c.session.room
	t := room.takeTicket(c.id)
	defer room.dropTicket(t)
	reply := c.ask(ctx, t.address, *queued)
	if reply.Err != nil {
		return 0, reply.Err
	}
	if reply.Int() > 0 {
		line.held.Store(*queued)
		return reply.Int(), nil
	}

	*queued = true
	line.held.Store(true)
	if reply.Unanswered { // the ticket was sent twice, and may hold the first copy's grant, long expired
		return 0, nil
	}
	room.addSleeper(line, t, reply.Server, time.Duration(-reply.Int())*time.Millisecond)
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case news := <-t.news:
		if kept := t.kept.Load(); kept != nil {
			c.sent = *kept
		}
		if c.left(c.sent) <= 0 { // the news is too old to act on
			return 0, news.err
		}
		return news.token, news.err
	}
}
