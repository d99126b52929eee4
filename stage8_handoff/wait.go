package stage8_handoff

import (
	"context"
	"fmt"
	"time"

	"example.com/locklab"
	"example.com/locklab/stage6_watchdog"
	"github.com/redis/go-redis/v9"
)

// waitInLine returns the token once the lock is ours. In each turn it asks, which takes or
// renews its place, and then sleeps. Asking also finds a grant whose message was lost.
func (l lock) waitInLine(ctx context.Context, lease *stage6_watchdog.Lease) (int64, error) {
	channel, turn := "locklab:"+lease.ID, 0
	ask := func() (int64, error) {
		turn, lease.Sent = turn+1, time.Now()
		return l.acquire(ctx, lease.Key, lease.ID, fmt.Sprint(channel, " ", turn))
	}
	reply, err := ask()
	if reply > 0 || err != nil {
		return reply, err
	}

	var news <-chan any
	if ctx.Err() == nil {
		sub := l.rdb.Subscribe(ctx, channel)
		defer func() { time.AfterFunc(100*time.Millisecond, func() { _ = sub.Close() }) }() // delays no work
		news = sub.ChannelWithSubscriptions(redis.WithChannelHealthCheckInterval(0))
	}
	for reply < 0 && ctx.Err() == nil {
		token := awaitToken(ctx, news, turn, time.Duration(-reply)*time.Millisecond)
		if token > 0 && lease.Check() == nil {
			reply = token
		} else if ctx.Err() == nil {
			reply, err = ask()
		}
	}
	if ctx.Err() != nil {
		return 0, fmt.Errorf("%w: %w", locklab.ErrBusy, ctx.Err())
	}
	return reply, err
}

// awaitToken returns the token from a message "turn token", or 0 if it is time to ask again.
func awaitToken(ctx context.Context, news <-chan any, turn int, limit time.Duration) (token int64) {
	select {
	case <-ctx.Done():
	case <-time.After(limit):
	case n := <-news: // the first is "you are subscribed"; a grant may have come before that
		if message, ok := n.(*redis.Message); ok {
			// A message for an earlier turn does not match. Its grant may have expired.
			_, _ = fmt.Sscanf(message.Payload, fmt.Sprint(turn, " %d"), &token)
		}
	}
	return token
}
