package trial

import (
	"strings"
	"time"

	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/store"
)

// A grant is what the lock's key shows. It fills the Redis lane of a timeline,
// and tells when timing has spoiled a run.
type grant struct {
	holder   event.Client
	mayLapse bool // the script or the lock means it to run out
	freed    bool // the last one was removed by a command
}

func (r *run) entry(keys *store.Keyspace) (store.Entry, bool) {
	for _, e := range keys.Entries {
		if r.shape(e.Key) == r.lockKey {
			return e, true
		}
	}
	return store.Entry{}, false
}

// shape is a key's name without the parts that differ from run to run.
func (r *run) shape(key string) string {
	return idSyntax.ReplaceAllStringFunc(strings.ReplaceAll(key, r.key, "*"), func(word string) string {
		if mixed.MatchString(word) {
			return "*"
		}
		return word
	})
}

// expiry is when the grant runs out, or 0.
func (r *run) expiry() time.Duration {
	if e, _ := r.entry(r.keys); r.grant.holder != event.Nobody {
		return e.Expires
	}
	return 0
}

func (r *run) lock() event.Lock {
	if r.grant.holder == event.Nobody {
		// A lock with no such key shows as reserved while it is in use.
		if r.lockKey == "" && len(r.where(working)) > 0 {
			return event.Lock{Blocked: true, TTL: r.ttl}
		}
		return event.Lock{}
	}
	lock := event.Lock{Blocked: true, Holder: r.grant.holder}
	if expires := r.expiry(); expires != 0 {
		lock.TTL = max(expires-r.now(), time.Millisecond)
	}
	return lock
}

// look reads the keys again, after a command of the sender's or none.
func (r *run) look(sender *client) {
	was, _ := r.entry(r.keys)
	keys, err := r.redis.Keys(r.ctx, r.now())
	r.must(err)
	r.keys = keys
	is, exists := r.entry(keys)

	old := r.grant
	switch ranOut := was.Expires != 0 && was.Expires <= r.now()+r.ttl/20; {
	case !exists && old.holder != event.Nobody && ranOut:
		r.grant, r.spoiled = grant{}, r.spoiled || !old.mayLapse
		r.record(event.Nobody, event.Expires{Holder: old.holder})
	case !exists:
		r.grant = grant{freed: old.freed || old.holder != event.Nobody}
	case is.Same(was) && old.holder != event.Nobody:
		r.grant.mayLapse = old.mayLapse || is.Expires != 0 && is.Expires < was.Expires-r.ttl/2 // a release by a short TTL
	default:
		// A lock can change hands without ever being free.
		if makers := r.ids.makers(is.Values...); len(makers) == 1 && makers[0] != old.holder {
			r.grant = grant{holder: makers[0]}
		} else if old.holder == event.Nobody && sender != nil {
			r.grant = grant{holder: sender.id}
		}
	}
}

// grantTo notes that the client says that it has the lock.
func (r *run) grantTo(c *client) {
	if _, exists := r.entry(r.keys); exists && r.grant.holder != c.id {
		r.grant = grant{holder: c.id}
	}
}

// letLapse notes that the script is about to let a TTL pass.
func (r *run) letLapse() {
	r.grant.mayLapse = true
	for _, c := range r.where(calling) {
		c.lapsed = true
	}
}

// overran reports whether the lease of the client's call may have run out by itself.
func (r *run) overran(c *client) bool { return r.overranSince(c, c.began) }

func (r *run) overranSince(c *client, start time.Duration) bool {
	return !c.lapsed && r.now()-start > r.ttl-r.grace()
}
