package link

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	firstPing = time.Second // after this much silence
	pongLimit = time.Second
)

// A Listener is told what a subscription receives.
type Listener struct {
	MaxQuiet time.Duration // the longest time between two pings

	Subscribed func() // from now on; earlier messages may have been missed
	Message    func(payload string)
	Refused    func(error) // the user may not subscribe
}

// Listen subscribes on the server that holds key, until ctx ends. It replaces a
// subscription that breaks, stops answering, or is left behind by a failover.
func (c *Client) Listen(ctx context.Context, key, channel string, l Listener) {
	for pause := time.Duration(0); Sleep(ctx, pause) == nil; {
		start := time.Now()
		err := catch(func() error { return c.listenOnce(ctx, key, channel, l) })
		if ctx.Err() != nil {
			return
		}
		c.cluster.reload()
		if HasCode(err, "NOPERM", "unknown command") {
			l.Refused(err)
		}
		pause = min(max(2*pause, firstPause), maxPause) - time.Since(start)
	}
}

// listenOnce pings a quiet connection: soon after a message, and less often the
// longer nothing happens.
func (c *Client) listenOnce(ctx context.Context, key, channel string, l Listener) error {
	s, err := c.locate(ctx, key)
	if err != nil {
		return err
	}
	k := s.connect(maxTimeout)
	k.subscribes = true
	rdb := k.own
	defer rdb.Close()
	defer context.AfterFunc(ctx, func() { _ = rdb.Close() })() // which ends a blocked read
	sub := rdb.Subscribe(ctx)
	defer sub.Close()
	if err := sub.Subscribe(ctx, channel); err != nil {
		return err
	}

	for quiet, limit, pinged := firstPing, maxTimeout, true; ; {
		news, err := sub.ReceiveTimeout(ctx, limit)
		if errors.Is(err, os.ErrDeadlineExceeded) && !pinged {
			if s.hasLost(ctx, key) || s.sentinel.missesChannel(channel) {
				return errMasterChanged
			}
			if err = sub.Ping(ctx); err == nil {
				quiet, limit, pinged = min(2*quiet, max(l.MaxQuiet, firstPing)), pongLimit, true
				continue
			}
		}
		if err != nil {
			return err
		}
		switch news := news.(type) {
		case *redis.Subscription:
			l.Subscribed()
		case *redis.Message:
			if news.Payload == "" { // from missesChannel; the pong is still due
				continue
			}
			quiet = firstPing
			l.Message(news.Payload)
		}
		limit, pinged = quiet, false
	}
}
