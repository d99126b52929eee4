// Package proxy stands between a real client and a sandbox. It lets handshakes
// and pings through, and holds every other command until its owner delivers it.
package proxy

import (
	"net"
	"sync"

	"example.com/locklab/internal/real/sandbox"
)

// A Proxy serves all the connections of one process to one node.
type Proxy struct {
	sandbox  *sandbox.Sandbox
	owner    Owner
	listener net.Listener

	mu      sync.Mutex // also guards the fields that conn marks
	conns   map[*conn]bool
	link    Link
	stalled bool
}

// An Owner is told what happens. Its functions are called from many goroutines.
type Owner struct {
	// Hold gets each command that waits to be delivered. A connection has one at a time.
	Hold func(*Request)

	// Hear gets a message, or a reply that came late, in RESP2. It must not block.
	Hear func(frame string)

	// Fail gets a [sandbox.Refusal], which the client gets as an error reply, or
	// the reason why the run cannot go on.
	Fail func(error)
}

// A Link is the state of the network between the client and the node.
type Link uint8

// The states.
const (
	Open      Link = iota
	Silent         // all that is sent vanishes, in both directions
	Resetting      // the same, and a connection on which anything has vanished is closed
	Down           // every connection is closed at once
)

// Listen starts a proxy on a free loopback port.
func Listen(s *sandbox.Sandbox, owner Owner) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{sandbox: s, owner: owner, listener: listener, conns: map[*conn]bool{}}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.serve(client)
		}
	}()
	return p, nil
}

// Addr is the host:port that the proxy listens on.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// SetLink changes the state of the network. A connection that has lost anything
// cannot be used again, and is closed as soon as the link is no longer silent.
func (p *Proxy) SetLink(link Link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.link = link
	for c := range p.conns {
		if link == Down || link != Silent && c.lostData {
			c.close()
		}
	}
}

// HangUp closes the connections, with any commands that they hold. The client may connect again.
func (p *Proxy) HangUp() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for c := range p.conns {
		c.close()
	}
}

// Stall keeps back all that Redis sends to the client, until [Proxy.Resume].
func (p *Proxy) Stall() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stalled = true
}

// Resume sends the client all that a stall or a held reply has kept back.
func (p *Proxy) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stalled = false
	for c := range p.conns {
		kept := c.kept
		c.kept, c.keeps = nil, false
		for _, frame := range kept {
			c.write(frame, true)
		}
	}
}

// Close ends the proxy and its connections.
func (p *Proxy) Close() {
	_ = p.listener.Close()
	p.SetLink(Down)
}
