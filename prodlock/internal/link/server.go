package link

import (
	"context"
	"net"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// A Server is one Redis, and our connections to it.
type Server struct {
	ctx   context.Context // of its Client
	login *redis.Options
	addr  string

	mu             sync.Mutex
	idle           []*conn
	urgent, others lane
	gathering      map[time.Duration][]*request

	sockets sync.Map // the open ones, if Sentinel chooses the server
}

// sentinelAddr stands in the options of a client that asks Sentinel at each dial.
const sentinelAddr = "FailoverClient"

func newServer(ctx context.Context, login *redis.Options, addr string) *Server {
	s := &Server{ctx: ctx, login: login, addr: addr, gathering: map[time.Duration][]*request{}}
	if addr == sentinelAddr {
		go s.followSentinel()
	}
	return s
}

// connect returns a go-redis client for one connection, which never resends.
func (s *Server) connect(dialTimeout time.Duration) *redis.Client {
	return redis.NewClient(&redis.Options{
		Network: s.login.Network, Addr: s.addr, DB: s.login.DB,
		Dialer:    s.dial, // the caller's own, with its TLS
		OnConnect: s.login.OnConnect, ClientName: s.login.ClientName,

		Username: s.login.Username, Password: s.login.Password,
		CredentialsProvider:          s.login.CredentialsProvider,
		CredentialsProviderContext:   s.login.CredentialsProviderContext,
		StreamingCredentialsProvider: s.login.StreamingCredentialsProvider,

		DialTimeout: dialTimeout, ReadTimeout: maxTimeout, ContextTimeoutEnabled: true,
		MaxRetries: -1, DialerRetries: 1,
		PoolSize:       2, // with 1, a failed dial would start a goroutine that dials again
		ReadBufferSize: 4 << 10, WriteBufferSize: 16 << 10,

		Protocol: 2, DisableIdentity: true,
		MaintNotificationsConfig: &maintnotifications.Config{
			Mode: maintnotifications.ModeDisabled, EndpointType: maintnotifications.EndpointTypeNone,
		},
	})
}

func (s *Server) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	var raw net.Conn
	if err := catch(func() (err error) { raw, err = s.login.Dialer(ctx, network, addr); return err }); err != nil {
		return nil, err
	}
	k := &socket{raw, s}
	if s.addr == sentinelAddr {
		for other := range s.sockets.Range {
			if other := other.(*socket); other.RemoteAddr().String() != k.RemoteAddr().String() {
				_ = other.Close() // it leads to a primary that Sentinel has replaced
			}
		}
		s.sockets.Store(k, nil)
	}
	return k, nil
}

// followSentinel dials now and then, since a primary that has been replaced can
// go on taking writes, and only a dial asks Sentinel.
func (s *Server) followSentinel() {
	for Sleep(s.ctx, time.Second/2) == nil {
		ctx, cancel := context.WithTimeout(s.ctx, maxTimeout)
		if k, err := s.dial(ctx, s.login.Network, s.addr); err == nil {
			_ = k.Close()
		}
		cancel()
	}
}

// A socket hides its file descriptor, or go-redis would spend a system call on
// checking it before each command. A dead one only costs a resend.
type socket struct {
	net.Conn
	server *Server
}

func (k *socket) Close() error {
	k.server.sockets.Delete(k)
	return k.Conn.Close()
}

func (s *Server) closeIdle() {
	s.mu.Lock()
	idle := s.idle
	s.idle = nil
	s.mu.Unlock()
	for _, k := range idle {
		k.close()
	}
}
