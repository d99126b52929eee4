package proxy

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"example.com/locklab/internal/sim/event"
	"github.com/mediocregopher/radix/v4/resp/resp3"
)

// A Request is a command that the proxy holds: one, or MULTI to EXEC.
type Request struct {
	Command *event.Command // as the client wrote it
	Since   time.Time

	conn      *conn
	args      []string // as Redis gets it
	loseReply bool
	blocked   atomic.Bool
	reply     resp3.RawMessage // nil if the command vanished
	replied   chan struct{}
}

func (r *Request) send() {
	if r.conn.cut.Load() {
		close(r.replied)
		return
	}
	r.conn.awaited.Store(r)
	if err := r.conn.redis.Write(r.args); err != nil {
		r.conn.fail(err)
	}
}

// ErrClosed means that a request's connection has been closed.
var ErrClosed = errors.New("the connection is closed")

// blocksAfter is how long a command that can block is given to answer.
const blocksAfter = 20 * time.Millisecond

// Deliver sends the command to Redis, and says what became of it. With loseReply
// the connection is closed in place of the reply.
func (r *Request) Deliver(loseReply bool) (event.Sends, error) {
	sends, limit := event.Sends{Command: r.Command}, patience
	if r.conn.ctx.Err() != nil {
		return sends, ErrClosed
	}
	if mayBlock(r.args) {
		limit = blocksAfter
	}
	r.loseReply = loseReply
	r.send()
	select {
	case <-r.replied:
	case <-r.conn.ctx.Done():
	case <-time.After(limit):
	}

	select {
	case <-r.replied:
	default:
		if r.conn.ctx.Err() != nil {
			return sends, ErrClosed
		}
		if !mayBlock(r.args) {
			return sends, fmt.Errorf("%s did not answer the lock's %.40s", r.conn.server.Name(), r.args[0])
		}
		r.blocked.Store(true)
		go r.endIfAbandoned()
		return sends, nil
	}
	if r.reply == nil {
		sends.Fate = event.Dropped
	} else {
		sends.Reply = asRESP2(r.reply)
	}
	return sends, nil
}

// endIfAbandoned keeps Redis from serving a blocked client that has gone.
func (r *Request) endIfAbandoned() {
	select {
	case <-r.replied:
	case <-r.conn.clientLeft:
		r.conn.end()
	}
}
