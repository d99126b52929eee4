package link

import (
	"context"
	"net"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// newConn connects when it is first used.
func (s *Server) newConn(dialTimeout time.Duration) *conn {
	if s.sentinel != nil {
		if s.sentinel.isReady() {
			return &conn{process: s.sentinel.process, health: health{asksRole: true}}
		}
		dialTimeout = min(dialTimeout, sentinelPatience)
	}
	return s.connect(dialTimeout)
}

// connect returns a connection of our own, with the caller's dialer and login. It never resends.
func (s *Server) connect(dialTimeout time.Duration) *conn {
	k := &conn{health: health{asksRole: s.sentinel != nil}}
	k.process = k.processOwn
	k.own = redis.NewClient(&redis.Options{
		Network: s.login.Network, Addr: s.login.Addr, DB: s.login.DB, ClientName: s.login.ClientName,
		Dialer: func(ctx context.Context, _, _ string) (net.Conn, error) {
			raw, err := s.dial(ctx)
			if err != nil {
				return nil, err
			}
			if !k.subscribes {
				raw = &corked{Conn: raw}
			}
			return &socket{Conn: raw, turnedAway: &k.turnedAway}, nil
		},
		OnConnect: func(ctx context.Context, c *redis.Conn) error {
			if k.turnedAway != nil {
				return k.turnedAway
			}
			if s.login.OnConnect != nil {
				if err := s.login.OnConnect(ctx, c); err != nil {
					return err
				}
			}
			k.opened = time.Now()
			return nil
		},

		Username: s.login.Username, Password: s.login.Password,
		CredentialsProvider:          s.login.CredentialsProvider,
		CredentialsProviderContext:   s.login.CredentialsProviderContext,
		StreamingCredentialsProvider: s.login.StreamingCredentialsProvider,

		DialTimeout: dialTimeout, ReadTimeout: maxTimeout, ContextTimeoutEnabled: true,
		MaxRetries: -1, DialerRetries: 1,
		PoolSize:         2,  // with 1, a failed dial would start a goroutine that dials again
		PipelinePoolSize: -1, // or go-redis v9.24 would open a second connection for pipelines
		ReadBufferSize:   4 << 10, WriteBufferSize: 4 << 10,

		Protocol: 2, DisableIdentity: true,
		// This also keeps go-redis from looking the address up in DNS.
		MaintNotificationsConfig: &maintnotifications.Config{
			Mode: maintnotifications.ModeDisabled, EndpointType: maintnotifications.EndpointTypeNone,
		},
	})
	return k
}

// dial returns when ctx ends, even if the caller's dialer does not.
func (s *Server) dial(ctx context.Context) (net.Conn, error) {
	dialCtx := ctx
	if s.sentinel != nil {
		// go-redis tries another Sentinel only if the context is still live when the first has timed out.
		dialCtx = s.client.ctx
	}
	var raw net.Conn
	done := make(chan error)
	go func() {
		err := catch(func() (err error) {
			raw, err = s.login.Dialer(dialCtx, s.login.Network, s.login.Addr)
			return err
		})
		select {
		case done <- err:
		case <-ctx.Done():
			if err == nil {
				_ = raw.Close()
			}
		}
	}()
	select {
	case err := <-done:
		return raw, err
	case <-ctx.Done():
		return nil, dialTimeout{s.login.Addr}
	}
}

// A dialTimeout does not match context.DeadlineExceeded, which would read as the caller's deadline.
type dialTimeout struct{ addr string }

func (e dialTimeout) Error() string { return "dial " + e.addr + ": timeout" }
