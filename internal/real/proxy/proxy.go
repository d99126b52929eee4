// Package proxy stands between a real client and Redis. It lets handshakes and
// pings through, and holds every other command until its owner delivers it.
package proxy

import (
	"context"
	"net"
	"sync"
	"sync/atomic"

	"example.com/locklab/internal/real/sandbox"
)

// Host is where every proxy listens.
const Host = "127.0.0.1"

// A Proxy serves all the connections of one client.
type Proxy struct {
	server   *sandbox.Sandbox
	owner    Owner
	listener *net.TCPListener
	cut      atomic.Bool
	running  sync.WaitGroup

	mu      sync.Mutex
	current context.Context // of the connections since the last HangUp
	hangUp  context.CancelFunc
}

// An Owner is told what happens. Its functions are called from many goroutines.
type Owner struct {
	// Hold gets each command that waits to be delivered. A connection has one at a time.
	Hold func(*Request)

	// Hear gets a message, or the reply to a command that blocked, in RESP2. It must not block.
	Hear func(frame string)

	// Fail gets the reason why the run cannot go on.
	Fail func(error)
}

// Listen starts a proxy to the server, on a free port.
func Listen(s *sandbox.Sandbox, owner Owner) (*Proxy, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(Host)})
	if err != nil {
		return nil, err
	}
	p := &Proxy{server: s, owner: owner, listener: listener}
	p.current, p.hangUp = context.WithCancel(context.Background())
	p.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.mu.Lock()
			ctx := p.current
			p.mu.Unlock()
			p.running.Go(func() { p.serve(ctx, client) })
		}
	})
	return p, nil
}

// Port is the one that the proxy listens on.
func (p *Proxy) Port() int { return p.listener.Addr().(*net.TCPAddr).Port }

// Cut makes all that is sent from now on vanish, in both directions.
func (p *Proxy) Cut() { p.cut.Store(true) }

// HangUp closes the connections, with any commands that they hold. The client may connect again.
func (p *Proxy) HangUp() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hangUp()
	p.current, p.hangUp = context.WithCancel(context.Background())
}

// Close ends the proxy. The owner's functions must not block meanwhile.
func (p *Proxy) Close() {
	_ = p.listener.Close()
	p.mu.Lock()
	p.hangUp()
	p.mu.Unlock()
	p.running.Wait()
}
