package grade

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/testkit/locktest"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
)

const ifOurs = `if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end `

// A draft is a learner's lock of level 6. Each field that is set replaces one part.
type draft struct {
	id      func() string
	acquire func(c locktest.Call, id string) (context.Context, bool)
	renew   func(ctx context.Context, c locktest.Call, id string) (bool, error)
	release string

	leaks, releasesOnCallersContext, noAlarm bool
}

func (d draft) lock() failuresim.Factory {
	if d.id == nil {
		d.id = uuid.NewString
	}
	if d.acquire == nil {
		d.acquire = func(c locktest.Call, id string) (context.Context, bool) {
			return c, c.Redis.SetNX(c, c.Key, id, c.TTL).Val()
		}
	}
	if d.renew == nil {
		d.renew = renewWith(func(ttl time.Duration) any { return ttl.Milliseconds() })
	}
	if d.release == "" {
		d.release = ifOurs + `return redis.call('del', KEYS[1])`
	}
	return locktest.Lock(d.tryDo)
}

func renewWith(argument func(time.Duration) any) func(context.Context, locktest.Call, string) (bool, error) {
	return func(ctx context.Context, c locktest.Call, id string) (bool, error) {
		return c.Redis.Eval(ctx, ifOurs+`return redis.call('pexpire', KEYS[1], ARGV[2])`, []string{c.Key}, id, argument(c.TTL)).Bool()
	}
}

func (d draft) tryDo(c locktest.Call) (err error) {
	id := d.id()
	ctx, granted := d.acquire(c, id)
	if !granted {
		return locklab.ErrBusy
	}
	defer func() {
		ctx := context.WithoutCancel(c)
		if d.releasesOnCallersContext {
			ctx = c
		}
		if ours, failure := c.Redis.Eval(ctx, d.release, []string{c.Key}, id).Bool(); !ours {
			err = errors.Join(err, locklab.ErrLost, failure)
		}
	}()

	ctx, lose := context.WithCancel(ctx)
	held, stop := context.WithCancel(context.WithoutCancel(c))
	alarm := time.AfterFunc(c.TTL*9/10, func() {
		if !d.noAlarm {
			lose()
		}
	})
	defer func() { stop(); lose(); alarm.Stop() }()
	if d.leaks {
		go func() { select {} }()
	}
	go func() {
		for {
			select {
			case <-held.Done():
				return
			case <-time.After(c.TTL / 3):
			}
			sent := time.Now()
			if ours, err := d.renew(held, c, id); ours {
				alarm.Reset(c.TTL*9/10 - time.Since(sent))
			} else if err == nil {
				lose()
				return
			}
		}
	}()
	return c.Work(ctx)
}

// fencedBy acquires in a script, which stores a token and returns it.
func fencedBy(stored string) draft {
	return draft{acquire: func(c locktest.Call, id string) (context.Context, bool) {
		token, _ := c.Redis.Eval(c, `local holder = redis.call('get', KEYS[1])
if holder == ARGV[1] then return tonumber(redis.call('get', KEYS[2])) elseif holder then return 0 end
local time = redis.call('time')
local token = math.max((tonumber(redis.call('get', KEYS[2])) or 0) + 1, time[1] * 1000000 + time[2])
redis.call('set', KEYS[2], `+stored+`)
redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
return token`, []string{c.Key, c.Key + ":fence"}, id, c.TTL.Milliseconds()).Int64()
		return locklab.WithFence(c, c.Key, token), token > 0
	}}
}

func TestEachCommonMistakeFailsItsLevelAndIsNamed(t *testing.T) {
	nanoseconds := func() string { return strconv.FormatInt(time.Now().UnixNano(), 10) }
	for name, c := range map[string]struct {
		lock   failuresim.Factory
		passes int
		says   string
	}{
		"none":             {draft{}.lock(), 6, "Scenario pause"},
		"none, and fenced": {fencedBy(`string.format('%.0f', token)`).lock(), 7, "Scenario queue-jump"},

		"spins": {locktest.Spins, 0, "a loop that spins"},
		"SET with no NX": {draft{acquire: func(c locktest.Call, id string) (context.Context, bool) {
			return c, c.Redis.Set(c, c.Key, id, c.TTL).Err() == nil
		}}.lock(), 0, "A SET needs NX"},
		"a typo in Lua":       {draft{release: ifOurs + `return redis.call('dell', KEYS[1])`}.lock(), 0, "The lock uses DELL"},
		"a wrong call in Lua": {draft{release: ifOurs + `return redis.call('lpop', KEYS[1])`}.lock(), 0, "Redis answered this command with an error"},
		"a timestamp id":      {draft{id: nanoseconds}.lock(), 3, "sent equal values"},
		"never returns ErrLost": {altered(6, asIs, func(err error) error {
			if errors.Is(err, locklab.ErrLost) {
				return nil
			}
			return err
		}), 3, "should return locklab.ErrLost"},
		"releases on the caller's context": {draft{releasesOnCallersContext: true}.lock(), 4, "go-redis never sent this command"},
		"leaks a goroutine":                {draft{leaks: true}.lock(), 5, "This goroutine outlives the call"},
		"renews by nanoseconds":            {draft{renew: renewWith(func(ttl time.Duration) any { return ttl })}.lock(), 5, "arrives as nanoseconds"},
		"renews any key":                   {renewsAnyKey, 5, "without asking whose key it is"},
		"waits for its renewal":            {draft{noAlarm: true}.lock(), 5, "→ dropped"},
		"rounds its token":                 {fencedBy(`tostring(token)`).lock(), 6, "keep only 14 digits"},
		"a token from its own clock": {draft{acquire: func(c locktest.Call, id string) (context.Context, bool) {
			return locklab.WithFence(c, c.Key, time.Now().UnixNano()), c.Redis.SetNX(c, c.Key, id, c.TTL).Val()
		}}.lock(), 6, "equal to an earlier one"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assertReaches(t, c.lock, c.passes, c.says)
		})
	}
}

var renewsAnyKey = draft{renew: func(ctx context.Context, c locktest.Call, _ string) (bool, error) {
	return c.Redis.PExpire(ctx, c.Key, c.TTL).Result()
}}.lock()

func TestRenewingAnyKeyIsNoRepair(t *testing.T) {
	text, done := graded(t, "reports", renewsAnyKey)
	assert.False(t, done)
	assert.Contains(t, text, "foreign-renew")
}

func TestLevelsThatStillHoldStayOnScreen(t *testing.T) {
	text, _ := graded(t, "mylock", draft{releasesOnCallersContext: true}.lock())
	assert.Regexp(t, "✗ Level 5 .* ✓ Level 6", text)
}
