package link

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// checkEvery is how long a connection trusts what its server has said of eviction.
const checkEvery = 10 * time.Second

// A pool is what a conn needs of a go-redis client.
type pool interface {
	Process(context.Context, redis.Cmder) error
	Pipelined(context.Context, func(redis.Pipeliner) error) ([]redis.Cmder, error)
}

// A conn is one connection, with one user at a time.
type conn struct {
	rdb      pool
	own      *redis.Client // nil if rdb is the caller's
	checked  time.Time
	eviction error // nil if the server evicts nothing, or will not say
}

func (k *conn) close() {
	if k.own != nil {
		_ = k.own.Close()
	}
}

// roundTrip gives each request its reply. It returns a failure of the network. With
// borrow it uses the caller's pool rather than dial, and ctx may not interrupt it.
func (s *Server) roundTrip(ctx context.Context, batch []*request, borrow bool) error {
	timeout := maxTimeout
	for _, r := range batch {
		timeout = min(timeout, r.Timeout)
	}
	k := s.takeConn(timeout, borrow)
	stop := context.AfterFunc(ctx, k.close) // which ends a blocked read
	err := catch(func() error { return k.run(withDeadline{ctx, time.Now().Add(timeout)}, batch) })
	if stop() && err == nil {
		s.keepConn(k)
		return nil
	}

	k.close()
	var failure error
	if _, answered := errors.AsType[redis.Error](err); ctx.Err() != nil {
		err = ctx.Err()
	} else if !answered {
		failure = networkError{err}
		err = failure
		s.closeIdle() // they have probably met the same fate
	}
	for _, r := range batch {
		if r.reply.Value == nil && r.reply.Err == nil {
			r.reply.Err, r.reply.Unanswered = err, !r.reply.Sent.IsZero()
		}
	}
	return failure
}

func (s *Server) takeConn(timeout time.Duration, borrow bool) *conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		k := s.idle[last]
		s.idle = s.idle[:last]
		return k
	}
	if borrow {
		return &conn{rdb: s.sentinel.pool}
	}
	if s.sentinel != nil {
		timeout = min(timeout, sentinelPatience)
	}
	own := s.connect(timeout)
	return &conn{rdb: own, own: own}
}

func (s *Server) keepConn(k *conn) {
	if k.own == nil {
		return
	}
	s.mu.Lock()
	s.idle = append(s.idle, k)
	s.mu.Unlock()
	if s.ctx.Err() != nil {
		s.closeIdle()
	}
}

// withDeadline sets the socket's deadline, with no timer and no goroutine.
type withDeadline struct {
	context.Context
	at time.Time
}

func (c withDeadline) Deadline() (time.Time, bool) { return c.at, true }

// run returns an error if the connection should not be used again.
func (k *conn) run(ctx context.Context, batch []*request) error {
	if time.Since(k.checked) > checkEvery && slices.ContainsFunc(batch, func(r *request) bool { return r.RefuseEviction }) {
		if err := k.checkEviction(ctx); err != nil {
			return err
		}
	}
	if k.eviction != nil {
		batch = slices.DeleteFunc(slices.Clone(batch), func(r *request) bool {
			if r.RefuseEviction {
				r.reply.Err = k.eviction
			}
			return r.RefuseEviction
		})
	}
	unknown, err := k.eval(ctx, batch, false)
	if len(unknown) > 0 && err == nil {
		_, err = k.eval(ctx, unknown, true)
	}
	return err
}

// eval returns the requests whose script Redis does not know. With teach, it
// sends each script's source.
func (k *conn) eval(ctx context.Context, batch []*request, teach bool) (unknown []*request, err error) {
	var taught []*Script
	var all []redis.Cmder
	cmds, now := make([]*redis.Cmd, len(batch)), time.Now()
	for i, r := range batch {
		args := append(make([]any, 0, 3+len(r.Keys)+len(r.Args)), "evalsha", r.Script.sha, len(r.Keys))
		if teach && !slices.Contains(taught, r.Script) {
			args[0], args[1], taught = "eval", r.Script.source, append(taught, r.Script)
		}
		for i := range r.Keys {
			args = append(args, &r.Keys[i])
		}
		if r.asking {
			all = append(all, redis.NewCmd(ctx, "asking"))
		}
		cmds[i], r.reply.Sent = redis.NewCmd(ctx, append(args, r.Args...)...), now
		all = append(all, cmds[i])
	}

	failure := k.process(ctx, all)
	for i, r := range batch {
		value, refusal := cmds[i].Result()
		if value == nil { // before v9.24, go-redis tells no command of a pipeline that the login failed
			refusal = cmp.Or(refusal, failure)
		}
		switch _, answered := errors.AsType[redis.Error](refusal); {
		case refusal == nil:
			r.reply.Value = value
		case !answered:
			err = refusal
		case hasCode(refusal, "NOSCRIPT") && !teach:
			unknown = append(unknown, r)
		default:
			r.reply.Err, k.checked = refusal, time.Time{}
			if mayPass(refusal) { // a new connection may lead to a new primary
				err = cmp.Or(err, refusal)
			}
		}
	}
	return unknown, err
}

func (k *conn) process(ctx context.Context, cmds []redis.Cmder) error {
	if len(cmds) == 1 {
		return k.rdb.Process(ctx, cmds[0])
	}
	_, err := k.rdb.Pipelined(ctx, func(p redis.Pipeliner) error { return p.BatchProcess(ctx, cmds...) })
	return err
}

// checkEviction asks INFO, since hosted servers often refuse CONFIG.
func (k *conn) checkEviction(ctx context.Context) error {
	info := redis.NewInfoCmd(ctx, "info", "memory")
	_ = k.rdb.Process(ctx, info) // info has the error
	if _, answered := errors.AsType[redis.Error](info.Err()); info.Err() != nil && (!answered || mayPass(info.Err())) {
		return info.Err()
	}
	k.checked, k.eviction = time.Now(), nil
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" && info.Item("Memory", "maxmemory") != "0" {
		k.checked = time.Time{} // so that a corrected server is used at once
		k.eviction = fmt.Errorf("the server's maxmemory-policy is %s, so it may evict a held lock and let a second holder in. "+
			"Set it to noeviction, or accept that with prodlock.Config{AllowEviction: true}", policy)
	}
	return nil
}

// catch turns a panic in the caller's dialer or login code into an error.
func catch(do func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic in the Redis client: %v", p)
		}
	}()
	return do()
}
