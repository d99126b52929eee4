package redistest

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// A Link is a network between clients and a server, which can be slow or fail.
type Link struct {
	Addr string // for the clients

	listener net.Listener
	server   string
	oneWay   time.Duration
	conns    sync.Map // of *relayed
}

// NewLink relays to server, and adds roundTrip to each command's time. The
// caller must call Close.
func NewLink(server string, roundTrip time.Duration) (*Link, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	l := &Link{Addr: listener.Addr().String(), listener: listener, server: server, oneWay: roundTrip / 2}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go l.relay(client)
		}
	}()
	return l, nil
}

// Close refuses new connections. The others end with their clients.
func (l *Link) Close() { _ = l.listener.Close() }

// A relayed connection can lose all that goes one way, and stay open.
type relayed struct{ subscribed, noCommands, noReplies atomic.Bool }

// A Traffic is some of what a link carries.
type Traffic int

// The kinds of traffic.
const (
	Replies Traffic = iota
	Subscriptions
)

// Silence makes traffic vanish on the connections so far, and closes none of them.
func (l *Link) Silence(what Traffic) {
	for k := range l.conns.Range {
		if k := k.(*relayed); what != Subscriptions || k.subscribed.Load() {
			k.noReplies.Store(true)
			k.noCommands.Store(what != Replies)
		}
	}
}

func (l *Link) relay(client net.Conn) {
	server, err := net.Dial("tcp", l.server)
	if err != nil {
		_ = client.Close()
		return
	}
	k := &relayed{}
	l.conns.Store(k, nil)
	go l.carry(client, server, func([]byte) bool { return !k.noReplies.Load() })
	l.carry(server, client, func(data []byte) bool {
		if bytes.Contains(data, []byte("\r\nsubscribe\r\n")) {
			k.subscribed.Store(true)
		}
		return !k.noCommands.Load()
	})
}

// carry delays all data alike, however much is on its way.
func (l *Link) carry(to, from net.Conn, passes func([]byte) bool) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 256)
	defer close(packets)
	go func() {
		defer to.Close()
		for p := range packets {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the other direction's read reports a failure
		}
	}()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if passes(buffer[:n]) {
			packets <- packet{bytes.Clone(buffer[:n]), time.Now().Add(l.oneWay)}
		}
	}
}
