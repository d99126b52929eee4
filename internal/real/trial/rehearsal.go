package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/store"
	"example.com/locklab/internal/sim/words"
)

// traits are what a lock shows of itself when it runs with no fault.
type traits struct {
	unfit error // why no scenario can be played

	excludes       bool // it refuses a second client
	refusesByError bool // which then says error, and not busy

	steps []string // of an acquire and a release: see [step]
	turns int      // the most commands that either takes

	// lockKey is the [run.shape] of the key that stands for a grant. It is empty
	// for a lock that has no such key.
	lockKey string

	server string
	notes  []string
}

// rehearse plays one sale with one rival. It starts one process at first, so
// that a command that cannot work fails once, and quickly.
func (t *trial) rehearse(ctx context.Context) error {
	for attempt := range attempts {
		t.traits = traits{}
		r := t.newRun(ctx, t.TTL<<attempt)
		if err := r.play(r.rehearse); err != nil {
			return err
		}
		if misbehaved, is := errors.AsType[*misbehaviour](r.err); is {
			misbehaved.blame.Cause += r.hint()
			return misbehaved.blame
		}
		if r.err != nil {
			return r.clients[r.focus].Blame(r.err.Error() + r.hint())
		}
		if !r.spoiled {
			if hint := r.hint(); hint != "" {
				t.notes = append(t.notes, strings.TrimSpace(hint))
			}
			t.unfit = r.missed
			return nil
		}
	}
	return t.spoiled()
}

func (r *run) rehearse() {
	r.server = r.redis.Name()
	r.hire(1)
	r.hire(1)
	a := r.begin(event.A, adapter.Try)
	r.proceed(a)
	if a.ended.Result == event.Failed {
		r.blame(a, "could not take a free lock: "+words.Inert(a.ended.Error, 300))
	}
	if len(a.steps) == 0 {
		r.blame(a, "ignores the proxy: it answered try, but sent no command to LOCKLAB_HOST:LOCKLAB_PORT")
	}
	if !a.worked {
		r.spoiled = r.overran(a)
		r.giveUp("A's work did not run, though nobody held the lock")
	}
	acquire, held := len(a.steps), r.keys

	b := r.begin(event.B, adapter.Try)
	r.attendWithHolders(b)
	if !r.await(hangsAfter+r.ttl, func() bool { return b.worked || !b.calling }) {
		r.blame(b, "did not answer try while A held the lock. A try must not wait: it should say \"locklab busy\".")
	}
	r.excludes, r.refusesByError = !b.worked, b.ended.Result == event.Failed
	disturbed := r.keys.Content != held.Content
	r.Finish(event.B)

	r.Work(event.A)
	beforeRelease, last := len(a.steps), r.keys
	r.Finish(event.A)
	// A release that finds its key gone may leave commands out.
	ranOut := slices.ContainsFunc(last.Entries, func(e store.Entry) bool { return e.Expires != 0 && e.Expires <= r.now() })
	r.spoiled = r.overran(a) && (disturbed || b.worked || last.Content != held.Content || ranOut)
	r.idle(r.grace())
	r.steps = slices.Concat(a.steps[:acquire], a.steps[beforeRelease:])
	if r.turns = max(acquire, len(a.steps)-beforeRelease); disturbed {
		r.turns = len(r.steps) + 10 // a release may take a short cut when its key has gone
	}
	r.learnKey(held, r.keys)
}

// learnKey picks the key for the Redis lane of a timeline. No verdict rests on it.
func (r *run) learnKey(held, released *store.Keyspace) {
	var best store.Entry
	bestScore := 0
	for _, e := range held.Entries {
		score := 0
		after, stays := released.Find(e.Key)
		for _, sign := range []bool{!stays, e.Key == r.key, e.Expires != 0} { // the strongest first
			if score *= 2; sign {
				score++
			}
		}
		if score > bestScore && (!stays || after.Same(e)) {
			best, bestScore, r.lockKey = e, score, r.shape(e.Key)
		}
	}
	if lease := best.Expires - r.clients[event.A].began; best.Expires != 0 && lease > 2*r.ttl+time.Second {
		r.notes = append(r.notes, fmt.Sprintf("The lock was given a TTL of %v, but its key had one of about %v. Does it read LOCKLAB_TTL_MS?",
			r.ttl, lease.Round(time.Second)))
	}
}

// hint quotes an error of miniredis's that a real server might not have given.
func (r *run) hint() string {
	for _, e := range r.events {
		if sends, is := e.What.(event.Sends); is && r.Redis == nil && strings.HasPrefix(sends.Reply, "-") {
			return fmt.Sprintf("\nminiredis answered %.40s with %q. If a real server would not, give one with --redis ADDR.",
				words.Inert(sends.Command.Name(), 40), words.Inert(strings.TrimSpace(sends.Reply[1:]), 160))
		}
	}
	return ""
}
