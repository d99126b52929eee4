package link

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// A conn is one connection, with one user at a time. Under Sentinel it may stand
// for any connection in the caller's pool.
type conn struct {
	process func(context.Context, []redis.Cmder) error
	own     *redis.Client // nil for the caller's pool

	opened     time.Time // when our own connection had logged in
	turnedAway error     // why Redis would not take it
	counted    bool      // in its server's working connections
	subscribes bool      // it listens for messages, and runs no scripts
	health     health
}

func (k *conn) close() {
	if k.own != nil {
		_ = k.own.Close()
	}
}

// neverOpened reports whether it is certain that no command has left on this connection.
func (k *conn) neverOpened() bool { return k.own != nil && k.opened.IsZero() }

func (k *conn) processOwn(ctx context.Context, cmds []redis.Cmder) error {
	if len(cmds) == 1 {
		return k.own.Process(ctx, cmds[0])
	}
	_, err := k.own.Pipelined(ctx, func(p redis.Pipeliner) error { return p.BatchProcess(ctx, cmds...) })
	return err
}

// run returns an error if the connection should not be used again.
func (k *conn) run(ctx context.Context, b batch) error {
	unknown, err := k.eval(ctx, b, false)
	if len(unknown) > 0 && err == nil {
		_, err = k.eval(ctx, unknown, true)
	}
	return err
}

// eval makes one round trip, and returns the groups whose script Redis does not know.
// With teach, it sends each script's source.
func (k *conn) eval(ctx context.Context, b batch, teach bool) (unknown batch, err error) {
	var taught []*Script
	cmds := make([]redis.Cmder, len(b))
	for i, g := range b {
		args := g.args()
		if script := g[0].Script; teach && !slices.Contains(taught, script) {
			args[0], args[1] = "eval", script.source
			taught = append(taught, script)
		}
		cmds[i] = redis.NewCmd(ctx, args...)
	}
	sent := time.Now()
	var questions []redis.Cmder
	if !teach && k.health.isDue(b, sent) {
		questions = k.health.questions(ctx)
	}

	failure := k.process(ctx, slices.Concat(questions, cmds))
	if k.neverOpened() {
		return nil, cmp.Or(k.turnedAway, failure)
	}
	if HasCode(cmds[0].Err(), "Protocol error: unauthenticated") { // a long command gets this in place of NOAUTH
		return nil, redisError("NOAUTH Authentication required.")
	}
	if k.opened.After(sent) {
		sent = k.opened
	}
	b.markSent(sent)
	if questions != nil {
		if err := k.health.learn(questions, failure); err != nil {
			return nil, err
		}
	}

	for i, g := range b {
		value, refusal := cmds[i].(*redis.Cmd).Result()
		if value == nil { // before v9.24, go-redis tells no command of a pipeline that the login failed
			refusal = cmp.Or(refusal, failure)
		}
		switch {
		case refusal != nil && !isAnswer(refusal):
			err = refusal
		case HasCode(refusal, "NOSCRIPT") && !teach:
			unknown = append(unknown, g)
		default:
			g.answer(value, refusal)
			for _, r := range g {
				if r.reply.Err == nil {
					k.health.judge(r)
				}
				if r.reply.Err != nil && mayPass(r.reply.Err) { // a new connection may lead to a new primary
					err = cmp.Or(err, r.reply.Err)
				}
			}
		}
	}
	return unknown, err
}
