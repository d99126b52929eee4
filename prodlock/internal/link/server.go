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

	sentinel *sentinel // nil unless Sentinel chooses the server

	mu        sync.Mutex
	idle      []*conn
	lanes     [maxLanes]lane
	gathering map[time.Duration][]*request
}

func newServer(ctx context.Context, login *redis.Options, addr string) *Server {
	return &Server{ctx: ctx, login: login, addr: addr, gathering: map[time.Duration][]*request{}}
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
		MaintNotificationsConfig: noNotifications(),
	})
}

// noNotifications also keeps go-redis from looking the address up in DNS.
func noNotifications() *maintnotifications.Config {
	return &maintnotifications.Config{Mode: maintnotifications.ModeDisabled, EndpointType: maintnotifications.EndpointTypeNone}
}

func (s *Server) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	if s.sentinel != nil {
		return s.sentinel.dial(ctx)
	}
	k, err := s.dialOnce(ctx)
	if err != nil {
		return nil, err
	}
	return k, nil
}

func (s *Server) dialOnce(ctx context.Context) (*socket, error) {
	k := &socket{closed: func() {}}
	return k, catch(func() (err error) {
		k.Conn, err = s.login.Dialer(ctx, s.login.Network, s.addr)
		return err
	})
}

// A socket hides its file descriptor, or go-redis would spend a system call on
// checking it before each command. A dead one only costs a resend.
type socket struct {
	net.Conn
	closed func()
}

func (k *socket) Close() error {
	k.closed()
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
