package redlock

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// A vote is one command, sent to all the nodes at once.
type vote struct {
	answers  chan answer
	pending  []*node
	total    int // nodes
	yes, no  int
	failures []error
}

type answer struct {
	from *node
	yes  bool
	err  error
}

type command = func(context.Context, redis.Cmdable) (yes bool, err error)

// vote sends a command to each node, once that node has answered the one before.
// So a release cannot overtake a slow grant. The command is given up after limit.
func (q *quorum) vote(ctx context.Context, limit time.Duration, send command) *vote {
	v := &vote{answers: make(chan answer, len(q.nodes)), pending: slices.Clone(q.nodes), total: len(q.nodes)}
	for i, n := range q.nodes {
		before, done := q.latest[i], make(chan struct{})
		q.latest[i] = done
		go func() {
			if before != nil {
				<-before
			}
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
			defer cancel()
			start := time.Now()
			yes, err := send(ctx, n.rdb)
			n.slow.Store(err != nil || time.Since(start) > shortWait)
			close(done)
			v.answers <- answer{n, yes, err}
		}()
	}
	return v
}

func (v *vote) won() bool          { return 2*v.yes > v.total }
func (v *vote) lost() bool         { return 2*v.no >= v.total }
func (v *vote) decided() bool      { return v.won() || v.lost() }
func (v *vote) mostAnswered() bool { return 2*(v.yes+v.no) > v.total }

// wait counts answers until there are enough, so a hung node delays no majority.
func (v *vote) wait(ctx context.Context, limit time.Duration, enough func() bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for len(v.pending) > 0 && !enough() {
		select {
		case <-ctx.Done():
			return
		case a := <-v.answers:
			v.pending = slices.DeleteFunc(v.pending, func(n *node) bool { return n == a.from })
			if a.err != nil {
				v.failures = append(v.failures, fmt.Errorf("node %d: %w", a.from.number, a.err))
			} else if a.yes {
				v.yes++
			} else {
				v.no++
			}
		}
	}
}

// A node that takes longer than shortWait is slow.
const shortWait = 25 * time.Millisecond

// waitBriefly is wait, for shortWait at most, and not at all for slow nodes.
// A node that misses it becomes slow, so a hung node costs this time only once.
func (v *vote) waitBriefly(enough func() bool) {
	quick := func(n *node) bool { return !n.slow.Load() }
	v.wait(context.Background(), shortWait, func() bool {
		return enough() || !slices.ContainsFunc(v.pending, quick)
	})
	if !enough() {
		for _, n := range v.pending {
			n.slow.Store(true)
		}
	}
}

// result is an error if the nodes that do not answer in time could change it.
func (v *vote) result(ctx context.Context, limit time.Duration) (bool, error) {
	if v.wait(ctx, limit, v.decided); !v.decided() {
		return false, v.failure(ctx)
	}
	return v.won(), nil
}

func (v *vote) failure(ctx context.Context) error {
	errs := append(slices.Clone(v.failures), ctx.Err())
	for _, n := range v.pending {
		errs = append(errs, fmt.Errorf("node %d: timeout: no answer in time", n.number))
	}
	return fmt.Errorf("no majority: %d of %d nodes answered\n%w", v.yes+v.no, v.total, errors.Join(errs...))
}
