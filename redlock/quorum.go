package redlock

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// A quorum makes the nodes look like one Redis, for one call of TryDo.
type quorum struct {
	redis.Scripter // nil: the watchdog calls only EvalSha and Eval

	nodes   []*node
	timeout time.Duration   // for a node's answer
	latest  []chan struct{} // for each node: closed once its latest command has ended
}

func newQuorum(nodes []*node, ttl time.Duration) *quorum {
	timeout := min(max(ttl/10, 200*time.Millisecond), 800*time.Millisecond)
	return &quorum{nodes: nodes, timeout: timeout, latest: make([]chan struct{}, len(nodes))}
}

// SetNX returns true as soon as a majority has set the key. If a majority has
// answered and too few have set it, the lock is busy. Fewer answers are an error.
func (q *quorum) SetNX(ctx context.Context, key, id string, ttl time.Duration) (bool, error) {
	v := q.vote(ctx, q.timeout, func(ctx context.Context, rdb redis.Cmdable) (bool, error) {
		return rdb.SetNX(ctx, key, id, ttl).Result()
	})
	v.wait(ctx, q.timeout, v.mostAnswered)
	if !v.mostAnswered() {
		return false, v.failure(ctx)
	}
	v.waitBriefly(v.decided) // after one yes and one no, the third node decides
	return v.won(), ctx.Err()
}

// Eval is the watchdog's renewal. It counts if a majority confirms it.
func (q *quorum) Eval(ctx context.Context, script string, keys []string, args ...any) *redis.Cmd {
	v := q.vote(ctx, q.timeout, func(ctx context.Context, rdb redis.Cmdable) (bool, error) {
		return rdb.Eval(ctx, script, keys, args...).Bool()
	})
	return redis.NewCmdResult(v.result(ctx, q.timeout))
}

// EvalSha always says "unknown script". go-redis then calls Eval, with the whole
// script, which any node can run.
func (q *quorum) EvalSha(context.Context, string, []string, ...any) *redis.Cmd {
	return redis.NewCmdResult(nil, redis.ErrNoScript)
}

// Release runs the script on every node, and reports whether a majority still had
// the key. We wait only for patience; the commands go on for up to 10 s.
func (q *quorum) Release(ctx context.Context, key, id string, patience time.Duration) (bool, error) {
	v := q.vote(ctx, 10*time.Second, func(ctx context.Context, rdb redis.Cmdable) (bool, error) {
		return releaseScript.Run(ctx, rdb, []string{key}, id).Bool()
	})
	defer v.waitBriefly(func() bool { return false }) // so that healthy nodes are free when the call returns
	return v.result(context.WithoutCancel(ctx), patience)
}
