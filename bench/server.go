package main

import (
	"bytes"
	"context"
	"errors"
	"net"
	"strconv"
	"sync/atomic"
	"time"

	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9"
)

// A server is the Redis under test, with a count of the commands sent to it.
type server struct {
	addr  string
	ttl   time.Duration // for every lock
	admin *redis.Client // not counted

	sent, writes atomic.Int64
}

func newServer(addr string) *server {
	return &server{addr: addr, ttl: ttl, admin: redis.NewClient(&redis.Options{Addr: addr})}
}

// behindSlowLink returns the same Redis, as clients far from it see it.
func (s *server) behindSlowLink() (_ *server, closeLink func(), _ error) {
	link, err := redistest.NewLink(s.addr, slowRoundTrip)
	if err != nil {
		return nil, nil, err
	}
	return &server{addr: link.Addr, ttl: slowTTL, admin: s.admin}, link.Close, nil
}

func (s *server) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, addr)
	if err != nil {
		return nil, err
	}
	return countingConn{conn.(*net.TCPConn), s}, nil
}

// A countingConn counts commands on the wire, the same way for every library.
// Redis's own count would include the calls that a script makes.
type countingConn struct {
	*net.TCPConn
	to *server
}

func (c countingConn) Write(p []byte) (int, error) {
	// A command is an array, so it starts a line with "*".
	n := bytes.Count(p, []byte("\r\n*"))
	if bytes.HasPrefix(p, []byte("*")) {
		n++
	}
	c.to.sent.Add(int64(n))
	c.to.writes.Add(1)
	return c.TCPConn.Write(p)
}

// A reading is what has been spent up to one moment.
type reading struct {
	at       time.Time
	commands int64
	cpu      time.Duration // of the Redis process
}

func (s *server) read(ctx context.Context) (reading, error) {
	info := s.admin.InfoMap(ctx, "cpu")
	if err := info.Err(); err != nil {
		return reading{}, err
	}
	user, userErr := strconv.ParseFloat(info.Item("CPU", "used_cpu_user"), 64)
	system, systemErr := strconv.ParseFloat(info.Item("CPU", "used_cpu_sys"), 64)
	cpu := time.Duration((user + system) * float64(time.Second))
	return reading{time.Now(), s.sent.Load(), cpu}, errors.Join(userErr, systemErr)
}
