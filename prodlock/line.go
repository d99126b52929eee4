package prodlock

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/locklab/prodlock/internal/link"
)

const placesPerCommand = 500

// A line is the callers of a session that wait for one key. One command renews
// many of their places, so that a crowd leaves Redis free for grants.
type line struct {
	lineID
	keys []string
	held atomic.Bool // Redis has refused one of them, and has not found the key free since

	// The room's mutex guards these.
	callers     int
	server      *link.Server    // that it listens on, if any
	sleepers    map[int]*ticket // by number
	stopKeeping context.CancelFunc
	due         chan struct{} // asks for keep.lua at once
}

type lineID struct {
	key string
	ttl time.Duration
}

func (r *room) joinLine(c *call) *line {
	r.mu.Lock()
	defer r.mu.Unlock()
	id := lineID{c.key, c.ttl}
	if r.lines[id] == nil {
		r.lines[id] = &line{lineID: id, keys: c.keys[:4]}
	}
	r.lines[id].callers++
	return r.lines[id]
}

func (r *room) leaveLine(l *line) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if l.callers--; l.callers == 0 {
		delete(r.lines, l.lineID)
		r.listen(l, nil)
	}
}

// addSleeper has the ticket's place kept, and listens for its grant.
func (r *room) addSleeper(l *line, t *ticket, server *link.Server, keepAfter time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t.line, t.server = l, server
	r.listen(l, server)
	if len(l.sleepers) == 0 {
		ctx, stop := context.WithCancel(context.Background())
		l.sleepers, l.stopKeeping, l.due = map[int]*ticket{}, stop, make(chan struct{}, 1)
		go r.keepLine(ctx, l, l.due, keepAfter)
	}
	l.sleepers[t.number] = t
}

func (l *line) removeSleeper(t *ticket) {
	if delete(l.sleepers, t.number); len(l.sleepers) == 0 {
		l.stopKeeping()
	}
}

// keepNow needs the room's mutex, and a sleeper.
func (l *line) keepNow() {
	select {
	case l.due <- struct{}{}:
	default: // it has been asked for already
	}
}

func (r *room) keepLine(ctx context.Context, l *line, due <-chan struct{}, pause time.Duration) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-due:
		case <-time.After(pause):
		}
		r.mu.Lock()
		sleepers := slices.Collect(maps.Values(l.sleepers))
		r.mu.Unlock()
		slices.SortFunc(sleepers, func(a, b *ticket) int { return a.number - b.number })

		batches := slices.Collect(slices.Chunk(sleepers, placesPerCommand))
		pauses := make([]time.Duration, len(batches))
		var commands sync.WaitGroup
		for i, batch := range batches {
			commands.Go(func() { pauses[i] = r.keep(ctx, l, batch) })
		}
		commands.Wait()
		pause = slices.Min(append(pauses, l.ttl/3))
	}
}

// keep runs keep.lua, and returns how soon to run it again. It is urgent, so that
// a flood of newcomers does not cost the line its places.
func (r *room) keep(ctx context.Context, l *line, sleepers []*ticket) time.Duration {
	args := []any{l.ttl.Milliseconds()}
	for _, t := range sleepers {
		args = append(args, &t.id)
	}
	reply := r.redis.Run(ctx, link.Command{Script: keepScript, Keys: l.keys, Args: args, Urgent: true, Timeout: l.ttl / 6})
	values, _ := reply.Value.([]any)
	for i, t := range sleepers {
		if reply.Err == nil && values[i+1] == int64(1) && reply.Server == t.server {
			t.kept.Store(&reply.Sent)
		} else { // it has the lock, has lost its place, or will meet the error or the new server itself
			t.tell(news{})
		}
	}
	if reply.Err != nil {
		return l.ttl
	}
	return time.Duration(values[0].(int64)) * time.Millisecond
}
