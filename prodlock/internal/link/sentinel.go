package link

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// sentinelAddr stands in the options of a client that asks Sentinel at each dial.
	sentinelAddr = "FailoverClient"

	sentinelPatience = 500 * time.Millisecond
)

// A sentinel keeps a server's connections on the primary that Sentinel names.
type sentinel struct {
	server  *Server
	pool    pool        // the caller's client
	silent  atomic.Bool // dials fail or stall, so commands use the caller's pool
	sockets sync.Map    // the open ones
}

// follow dials now and then, since a primary that has been replaced can go on
// taking writes. With no call under way the caller may have closed its client, so
// it drops the connections instead.
func (s *sentinel) follow(inUse func() bool) {
	for ctx := s.server.ctx; Sleep(ctx, sentinelPatience) == nil; {
		if !inUse() {
			s.server.closeIdle()
		} else if k, err := s.dial(ctx); err == nil {
			_ = k.Close()
		}
	}
}

// dial goes on behind a caller that has left: go-redis tries another Sentinel
// only if the dial's context is still live when the first has timed out.
func (s *sentinel) dial(ctx context.Context) (net.Conn, error) {
	var k *socket
	var err error
	done := make(chan struct{})
	go func() {
		start := time.Now()
		if k, err = s.server.dialOnce(s.server.ctx); err == nil {
			s.adopt(k)
		}
		s.silent.Store(err != nil || time.Since(start) >= sentinelPatience)
		select {
		case done <- struct{}{}:
		case <-ctx.Done():
			if err == nil {
				_ = k.Close()
			}
		}
	}()
	select {
	case <-ctx.Done():
		s.silent.Store(true)
		return nil, ctx.Err()
	case <-done:
		if err != nil {
			return nil, err
		}
		return k, nil
	}
}

// adopt closes the sockets that lead to another primary than k does.
func (s *sentinel) adopt(k *socket) {
	for other := range s.sockets.Range {
		if other := other.(*socket); other.RemoteAddr().String() != k.RemoteAddr().String() {
			_ = other.Close()
		}
	}
	k.closed = func() { s.sockets.Delete(k) }
	s.sockets.Store(k, nil)
}

func (s *sentinel) isSilent() bool { return s != nil && s.silent.Load() }
