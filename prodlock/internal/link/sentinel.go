package link

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// sentinelAddr stands in the options of a client that asks Sentinel at each dial.
	sentinelAddr = "FailoverClient"

	// sentinelTrust is how long a connection of our own is taken to lead to the primary.
	sentinelTrust = 250 * time.Millisecond

	// sentinelPatience limits a dial, after which the caller's pool gets another try.
	sentinelPatience = time.Second
)

// A sentinel is the pool of a client that follows Sentinel.
//
// A primary that has been replaced goes on taking writes for about 10 s. go-redis
// hears of the change and closes the connections in its pool, but tells no one else.
// So commands use that pool. While it is full or failing they use connections of our
// own, each only for a moment after Sentinel has named its server.
type sentinel struct {
	rdb    *redis.Client // a copy of the caller's client, with the same pool
	failed atomic.Pointer[time.Time]
}

// sentinelOf returns nil for a client of one fixed server.
func sentinelOf(rdb plainClient) *sentinel {
	if rdb.Options().Addr != sentinelAddr {
		return nil
	}
	s := &sentinel{rdb: rdb.WithTimeout(maxTimeout)}
	options := s.rdb.Options() // the copy's own
	options.ContextTimeoutEnabled, options.MaxRetries, options.Limiter = true, 0, nil
	return s
}

// A lastHook takes hold of what comes after all hooks, so that the caller's hooks
// see no more of the lock under Sentinel than elsewhere.
type lastHook struct{ send *redis.ProcessPipelineHook }

func (lastHook) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (lastHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (h lastHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	if *h.send == nil { // go-redis calls this again for transactions
		*h.send = next
	}
	return next
}

// isReady reports whether the pool can take a command without a wait.
func (s *sentinel) isReady() bool {
	if failed := s.failed.Load(); failed != nil && time.Since(*failed) < sentinelTrust {
		return false
	}
	stats := s.rdb.PoolStats()
	return stats.IdleConns > 0 || int(stats.TotalConns) < s.rdb.Options().PoolSize
}

// accepts reports whether an idle connection may be used now.
func (s *sentinel) accepts(k *conn) bool {
	if k.own == nil {
		return s.isReady()
	}
	return time.Since(k.opened) < sentinelTrust
}

// process runs commands on one of the pool's connections. It asks for one by itself, since go-redis
// v9.24 would give a pipeline to another pool, which may be empty and then needs Sentinel to answer.
func (s *sentinel) process(ctx context.Context, cmds []redis.Cmder) error {
	deadline, _ := ctx.Deadline()
	ctx, cancel := context.WithDeadline(context.Background(), deadline) // which also ends a wait for the pool
	defer cancel()
	conn := s.rdb.Conn()
	defer conn.Close()
	var send redis.ProcessPipelineHook
	conn.AddHook(lastHook{&send})

	err := send(ctx, cmds)
	if err != nil && (!isAnswer(err) || mayPass(unwrapped(err))) {
		s.failed.Store(new(time.Now())) // our own dial then makes go-redis ask Sentinel again
	}
	return err
}

// missesChannel reports whether the primary knows of no subscriber to a channel.
// A subscription outside the pool stays on a primary that has been replaced.
func (s *sentinel) missesChannel(channel string) bool {
	if s == nil || !s.isReady() {
		return false
	}
	ctx := withDeadline{context.Background(), time.Now().Add(pongLimit)}
	publish := redis.NewIntCmd(ctx, "publish", channel, "")
	return s.process(ctx, []redis.Cmder{publish}) == nil && publish.Val() == 0
}
