package stage8_handoff

import (
	"context"
	"fmt"
	"time"

	"example.com/locklab"
	"example.com/locklab/stage6_watchdog"
	"github.com/redis/go-redis/v9"
)

// waitInLine asks, sleeps and asks again, and returns the token once the lock is ours.
// Each attempt takes or renews our place. It also finds a grant whose message was lost.
func (l lock) waitInLine(ctx context.Context, lease *stage6_watchdog.Lease) (int64, error) {
	channel, attempt := "locklab:"+lease.ID, 0
	ask := func() (int64, error) {
		attempt, lease.Sent = attempt+1, time.Now()
		return l.acquire(ctx, lease.Key, lease.ID, fmt.Sprint(channel, " ", attempt))
	}
	reply, err := ask()
	if err != nil || reply > 0 {
		return reply, err
	}
	if ctx.Err() != nil {
		return 0, gaveUp(ctx)
	}

	news, unsubscribe := l.subscribe(ctx, channel)
	defer time.AfterFunc(100*time.Millisecond, unsubscribe) // later, so that the work starts at once
	for err == nil && reply < 0 && ctx.Err() == nil {
		token := awaitToken(ctx, news, attempt, time.Duration(-reply)*time.Millisecond)
		if token > 0 && lease.Check() == nil { // and not too old to trust
			reply = token
		} else if ctx.Err() == nil {
			reply, err = ask()
		}
	}
	if ctx.Err() != nil {
		return 0, gaveUp(ctx)
	}
	return reply, err
}

func gaveUp(ctx context.Context) error { return fmt.Errorf("%w: %w", locklab.ErrBusy, ctx.Err()) }

// subscribe sends no pings: if the connection dies, the next attempt finds the grant.
func (l lock) subscribe(ctx context.Context, channel string) (news <-chan any, unsubscribe func()) {
	sub := l.rdb.Subscribe(ctx, channel)
	return sub.ChannelWithSubscriptions(redis.WithChannelHealthCheckInterval(0)), func() { _ = sub.Close() }
}

// awaitToken sleeps until hand_off sends "attempt token". It returns 0 if it is time to ask again.
func awaitToken(ctx context.Context, news <-chan any, attempt int, limit time.Duration) int64 {
	select {
	case <-ctx.Done():
	case <-time.After(limit):
	case n := <-news:
		// The first news is "you are subscribed". We may have missed a message before it.
		if message, ok := n.(*redis.Message); ok {
			var answers int
			var token int64
			_, _ = fmt.Sscan(message.Payload, &answers, &token)
			if answers == attempt { // an older grant may have expired
				return token
			}
		}
	}
	return 0
}
