package process

import (
	"io"
	"net"
	"os"
	"strings"
	"time"

	"example.com/locklab/internal/model"
	"github.com/alicebob/miniredis/v2/proto"
	"github.com/redis/go-redis/v9"
)

// A conn is go-redis's end of a connection. Faults have to act down here, since
// hooks see neither resends nor subscriptions. It has no timer: the world says
// when a read times out.
type conn struct {
	in     *instance
	node   int
	number int // as in [Conn]; 0 while the connection is idle

	partial    []byte       // bytes that are written, and not yet a whole command
	parts      [][]string   // the commands since MULTI
	unanswered int          // how many commands await a reply
	client     model.Client // the client that the hook announced for those commands, if any
	subscribed bool
	watching   bool

	inbox    []byte
	readErr  error // what the next read fails with
	readable chan struct{}
	reading  bool
	deadline time.Time
	dropped  bool
	closed   bool
	late     bool // it was opened after the run had ended
}

func (in *instance) dial(node int) *conn {
	in.mu.Lock()
	defer in.mu.Unlock()
	k := &conn{in: in, node: node, readable: make(chan struct{}, 1), late: in.isOver()}
	in.conns = append(in.conns, k)
	return k
}

func (k *conn) report() Conn {
	c := Conn{Number: k.number, Node: k.node}
	if k.reading && !k.deadline.IsZero() {
		c.Deadline = max(k.in.timeOf(k.deadline), 1)
	}
	return c
}

// take passes an input on to the goroutine that reads the connection.
func (k *conn) take(input Input) {
	switch input.Kind {
	case Feed:
		k.inbox = append(k.inbox, k.in.ids.framesToRaw(input.Data)...)
		k.unanswered = max(k.unanswered-input.Frames, 0)
		if k.unanswered == 0 && !k.subscribed && !k.watching {
			k.number = 0
		}
	case Drop:
		k.dropped = true
		k.number = 0
	case TimeOut:
		k.readErr = os.ErrDeadlineExceeded
	}
	signal(k.readable)
}

func (k *conn) Write(p []byte) (int, error) {
	k.in.mu.Lock()
	defer k.in.mu.Unlock()
	switch {
	case k.closed:
		return 0, k.closedError()
	case k.dropped:
		return len(p), nil // as with TCP, it is the read that finds out
	}
	k.partial = append(k.partial, p...)
	for {
		args, rest, whole := cutCommand(k.partial)
		if !whole {
			return len(p), nil
		}
		k.partial = rest
		args[0] = strings.ToUpper(args[0])
		if k.late {
			k.refuse(args)
		} else {
			k.accept(args)
		}
	}
}

// refuse answers a command on a late connection. An error reply makes a lock give up at once.
// A broken connection would make it connect again many times, which is slow to simulate.
// Only a subscription is closed, since nothing else makes go-redis stop listening.
func (k *conn) refuse(args []string) {
	if strings.HasSuffix(args[0], "SUBSCRIBE") {
		k.closed = true
	} else {
		k.inbox = append(k.inbox, proto.Error("ERR the run has ended")...)
	}
}

// accept takes a command that go-redis has written. The handshake and the script cache
// are answered here, since they would only clutter a timeline.
func (k *conn) accept(args []string) {
	name := args[0]
	first := k.unanswered == 0 // and not the rest of a pipeline
	if first && isFree(args) {
		k.inbox = append(k.inbox, k.in.answerFree(k.node, args)...)
		return
	}
	if first {
		k.client = k.in.senders.take()
	}
	// A script that a restart has made the node forget goes on as it is, so that the timeline shows the refusal.
	if !k.in.isForgotten(k.node, args) {
		known := k.in.learnScript(k.node, args)
		if !known && first {
			k.inbox = append(k.inbox, proto.Error("NOSCRIPT No matching script. Please use EVAL.")...)
			return
		}
	}

	k.unanswered++
	switch {
	case strings.HasSuffix(name, "SUBSCRIBE"):
		k.subscribed = true
	case name == "WATCH":
		k.watching = true
	case name == "UNWATCH":
		k.watching = false
	}

	k.parts = append(k.parts, args)
	if k.parts[0][0] == "MULTI" && name != "EXEC" && name != "DISCARD" {
		return // the transaction is not whole yet
	}
	w := written{conn: k, node: k.node, parts: k.parts, client: k.client, source: k.in.here()}
	k.in.written = append(k.in.written, w)
	k.parts = nil
	signal(k.in.wake)
}

func (k *conn) Read(p []byte) (int, error) {
	k.in.mu.Lock()
	defer k.in.mu.Unlock()
	for len(k.inbox) == 0 {
		switch {
		case k.closed:
			return 0, k.closedError()
		case k.dropped:
			return 0, io.EOF
		case k.readErr != nil:
			err := k.readErr
			k.readErr = nil
			return 0, err
		}
		k.reading = true
		signal(k.in.wake)
		k.in.mu.Unlock()
		<-k.readable
		k.in.mu.Lock()
		k.reading = false
	}
	n := copy(p, k.inbox)
	k.inbox = k.inbox[n:]
	return n, nil
}

func (k *conn) Close() error {
	k.in.mu.Lock()
	defer k.in.mu.Unlock()
	k.closed = true
	signal(k.readable)
	signal(k.in.wake)
	return nil
}

// closedError returns the error of a closed connection. Once the run is over, that is one
// after which go-redis does not resend. All connections close together then. Each resend
// would wait on a timer that is already due, and two of those at once in a bubble can
// crash Go's race detector.
func (k *conn) closedError() error {
	if k.in.isOver() {
		return redis.ErrClosed
	}
	return net.ErrClosed
}

func (k *conn) SetReadDeadline(t time.Time) error {
	k.in.mu.Lock()
	defer k.in.mu.Unlock()
	k.deadline = t
	return nil
}

func (k *conn) SetDeadline(t time.Time) error  { return k.SetReadDeadline(t) }
func (*conn) SetWriteDeadline(time.Time) error { return nil } // a write never blocks
func (*conn) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (*conn) RemoteAddr() net.Addr             { return &net.TCPAddr{} }
