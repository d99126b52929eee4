package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"example.com/locklab/internal/real/sandbox"
	"example.com/locklab/internal/sim/event"
	"github.com/mediocregopher/radix/v4/resp/resp3"
	"github.com/tidwall/redcon"
)

// patience is for a login, for a write, and for the reply to a command that does not block.
const patience = 10 * time.Second

// A conn is one connection of the client, and its partner to Redis. It sends
// Redis one command at a time, so each reply belongs to the latest.
type conn struct {
	*Proxy
	ctx        context.Context
	end        context.CancelFunc
	client     net.Conn
	redis      *sandbox.Conn
	clientLeft chan struct{}

	awaited     atomic.Pointer[Request]
	transaction [][]string // from MULTI on
}

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	defer client.Close()
	redis, err := p.server.Dial(ctx)
	if err != nil {
		if ctx.Err() == nil {
			p.owner.Fail(err)
		}
		return
	}
	c := &conn{Proxy: p, client: client, redis: redis, clientLeft: make(chan struct{})}
	c.ctx, c.end = context.WithCancel(ctx)
	defer c.end()
	context.AfterFunc(c.ctx, func() { _ = client.Close(); redis.Close() })

	// What a client wrote before it hung up is still delivered, as a network would.
	commands := make(chan []string, 64)
	go c.readCommands(commands)
	go c.readReplies()
	for args := range commands {
		if c.ctx.Err() == nil {
			c.handle(args)
		}
	}
}

func (c *conn) readCommands(commands chan<- []string) {
	defer close(commands)
	defer close(c.clientLeft)
	for reader := redcon.NewReader(c.client); ; {
		command, err := reader.ReadCommand()
		if err != nil {
			if _, network := errors.AsType[*net.OpError](err); !network && !errors.Is(err, io.EOF) {
				c.owner.Fail(fmt.Errorf("the lock sent something that is not RESP (%w); the proxy speaks plain TCP", err))
			}
			return
		}
		var args []string
		for _, arg := range command.Args {
			args = append(args, string(arg))
		}
		args[0] = strings.ToUpper(args[0])
		commands <- args
	}
}

func (c *conn) handle(args []string) {
	args = c.server.Resolve(args)
	r := &Request{conn: c, args: args, replied: make(chan struct{})}
	parts := append(c.transaction, args)
	c.transaction = nil
	switch {
	case args[0] == "MULTI" || len(parts) > 1 && args[0] != "EXEC" && args[0] != "DISCARD":
		c.transaction = parts
		r.send()
	case sandbox.IsHousekeeping(args) || strings.HasPrefix(args[0], "EVALSHA") && len(parts) == 1: // a script that is not loaded
		r.send()
	default:
		r.Command, r.Since = &event.Command{Parts: parts}, time.Now()
		c.owner.Hold(r)
	}

	select {
	case <-r.replied:
	case <-c.ctx.Done():
	}
}

func (c *conn) readReplies() {
	defer c.end()
	subscribed := false
	for {
		text, err := c.redis.Read()
		if err != nil {
			c.fail(err)
			return
		}
		frame := resp3.RawMessage(text)
		r := c.awaited.Load()
		subscribes := r != nil && strings.HasSuffix(r.args[0], "SUBSCRIBE")
		subscribed = subscribed || subscribes
		kind := ""
		if frame[0] == '>' || subscribed && frame[0] == '*' {
			kind = firstWord(frame)
		}

		// A command that names several channels gets a confirmation for each.
		confirms := strings.HasSuffix(kind, "subscribe")
		isMessage := strings.HasSuffix(kind, "message") || frame[0] == '>' && !confirms
		isReply := r != nil && !isMessage && (subscribes || !confirms)
		if (isMessage || isReply && r.blocked.Load()) && !c.cut.Load() {
			c.owner.Hear(asRESP2(frame))
		}
		if !isReply || !r.loseReply {
			c.write(text)
		}
		if isReply {
			c.awaited.Store(nil)
			r.reply = frame
			close(r.replied)
			if r.loseReply {
				return
			}
		}
	}
}

// write sends to the client. A client that has gone is noticed by readCommands.
func (c *conn) write(frame string) {
	if !c.cut.Load() {
		_ = c.client.SetWriteDeadline(time.Now().Add(patience))
		_, _ = io.WriteString(c.client, frame)
	}
}

// fail ends the connection, and the run if the sandbox has refused a command.
func (c *conn) fail(err error) {
	if errors.As(err, new(sandbox.Refusal)) {
		c.owner.Fail(err)
	}
	c.end()
}
