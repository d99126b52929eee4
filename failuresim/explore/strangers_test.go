package explore_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/testkit/locktest"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These locks were written without a look at the simulator, in the ways that other projects write theirs.

// between runs the work if take succeeds, and then free.
func between(c locktest.Call, take func() (bool, error), free func(context.Context) (bool, error)) (err error) {
	if ok, err := take(); !ok || err != nil {
		return cmp.Or(err, locklab.ErrBusy)
	}
	defer func() {
		if ours, failed := free(context.WithoutCancel(c)); !ours {
			err = errors.Join(err, locklab.ErrLost, failed)
		}
	}()
	return c.Work(c)
}

// leased renews on a ticker, and moves a deadline for the work after each success.
func leased(c locktest.Call, extend func(context.Context) (bool, error)) locktest.Call {
	began, work := time.Now(), c.Work
	c.Work = func(ctx context.Context) error {
		left := func(since time.Time) time.Duration { return time.Until(since.Add(c.TTL * 7 / 8)) }
		if left(began) <= 0 {
			return locklab.ErrLost
		}
		background, stop := context.WithCancel(context.WithoutCancel(ctx))
		defer stop()
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		deadline := time.AfterFunc(left(began), func() { cancel(locklab.ErrLost) })
		defer deadline.Stop()
		go func() {
			for due := began; ; {
				select {
				case <-background.Done():
					return
				case <-time.After(time.Until(due.Add(c.TTL / 4))):
				}
				due = time.Now()
				if ours, err := extend(background); ours {
					deadline.Reset(left(due))
				} else if err == nil {
					cancel(locklab.ErrLost)
					return
				}
			}
		}()
		return work(ctx)
	}
	return c
}

func lua(c locktest.Call, script string, args ...any) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		return c.Redis.Eval(ctx, script, []string{c.Key, c.Key + ":side"}, args...).Bool()
	}
}

func takes(c locktest.Call, script string, args ...any) func() (bool, error) {
	return func() (bool, error) { return lua(c, script, args...)(c) }
}

// wakesByList waits in BLPOP for a signal that each release pushes.
type wakesByList struct {
	locklab.Locker
	rdb redis.UniversalClient
}

func (w wakesByList) Do(ctx context.Context, key string, work locklab.Work) error {
	for {
		worked := false
		err := w.TryDo(ctx, key, func(ctx context.Context) error { worked = true; return work(ctx) })
		if worked || !errors.Is(err, locklab.ErrBusy) {
			return err
		}
		if err := w.rdb.BLPop(ctx, 10*time.Second, key+":side").Err(); err != nil && !errors.Is(err, redis.Nil) {
			return err
		}
	}
}

var soundStrangers = map[string]struct {
	stage int
	lock  failuresim.Factory
}{
	"a set with one member, renewed": {6, locktest.Lock(func(c locktest.Call) error {
		id, ms := rand.Text(), c.TTL.Milliseconds()
		c = leased(c, lua(c, `return redis.call('sismember', KEYS[1], ARGV[1]) == 1 and redis.call('pexpire', KEYS[1], ARGV[2]) or 0`, id, ms))
		return between(c, takes(c, `if redis.call('scard', KEYS[1]) > 0 then return 0 end
			redis.call('sadd', KEYS[1], ARGV[1]) return redis.call('pexpire', KEYS[1], ARGV[2])`, id, ms),
			func(ctx context.Context) (bool, error) {
				n, err := c.Redis.SRem(ctx, c.Key, id).Result()
				return n == 1, err
			})
	})},
	"JSON in the value, renewed by GETEX": {6, locktest.Lock(func(c locktest.Call) error {
		const ifOurs = `local v = redis.call('GET', KEYS[1]) if not v or cjson.decode(v).owner ~= ARGV[1] then return 0 end `
		id := rand.Text()
		c = leased(c, lua(c, ifOurs+`redis.call('GETEX', KEYS[1], 'PX', ARGV[2]) return 1`, id, c.TTL.Milliseconds()))
		return between(c, c.Redis.SetNX(c, c.Key, `{"owner":"`+id+`","job":"sale"}`, c.TTL).Result, lua(c, ifOurs+`return redis.call('UNLINK', KEYS[1])`, id))
	})},
	"SET NX GET, and a release that expires the key": {5, locktest.Lock(func(c locktest.Call) error {
		id := rand.Text()
		return between(c, func() (bool, error) {
			err := c.Redis.Do(c, "SET", c.Key, id, "NX", "GET", "PX", c.TTL.Milliseconds()).Err()
			if errors.Is(err, redis.Nil) {
				return true, nil
			}
			return false, err
		}, lua(c, `return redis.call('get', KEYS[1]) == ARGV[1] and redis.call('pexpire', KEYS[1], 0) or 0`, id))
	})},
	"a transaction that renames its own key": {5, locktest.Lock(func(c locktest.Call) error {
		id := rand.Text()
		return between(c, func() (bool, error) {
			var moved *redis.BoolCmd
			_, err := c.Redis.TxPipelined(c, func(p redis.Pipeliner) error {
				p.HSet(c, c.Key+":new", id, 1)
				p.PExpire(c, c.Key+":new", c.TTL)
				moved = p.RenameNX(c, c.Key+":new", c.Key)
				p.Del(c, c.Key+":new")
				return nil
			})
			return moved.Val(), err
		}, func(ctx context.Context) (bool, error) {
			n, err := c.Redis.HDel(ctx, c.Key, id).Result()
			return n == 1, err
		})
	})},
	"waiters woken by a list": {5, func(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
		return wakesByList{locktest.Lock(func(c locktest.Call) error {
			id := rand.Text()
			return between(c, c.Redis.SetNX(c, c.Key, id, c.TTL).Result, lua(c, `if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end
				redis.call('del', KEYS[1], KEYS[2]) redis.call('lpush', KEYS[2], 1) return redis.call('pexpire', KEYS[2], 1000)`, id))
		})(rdb, ttl), rdb}
	}},
}

var flawedStrangers = map[string]struct {
	want failuresim.Property
	lock failuresim.Factory
}{
	"GETSET on a deadline, released by its own clock": {failuresim.ForeignDelete, locktest.Lock(func(c locktest.Call) error {
		until := time.Now().Add(c.TTL)
		past := func(text string) bool { ms, _ := strconv.ParseInt(text, 10, 64); return ms < time.Now().UnixMilli() }
		return between(c, func() (bool, error) {
			if ok, err := c.Redis.SetNX(c, c.Key, until.UnixMilli(), 0).Result(); ok || err != nil {
				return ok, err
			}
			if old, err := c.Redis.Get(c, c.Key).Result(); err != nil || !past(old) {
				return false, nil //nolint:nilerr // it is busy, for all that it knows
			}
			old, err := c.Redis.GetSet(c, c.Key, until.UnixMilli()).Result()
			return past(old), err
		}, func(ctx context.Context) (bool, error) {
			return time.Now().Before(until) && c.Redis.Del(ctx, c.Key).Val() == 1, nil
		})
	})},
	"GETDEL, and puts another's id back": {failuresim.ForeignDelete, locktest.Lock(func(c locktest.Call) error {
		id := rand.Text()
		return between(c, c.Redis.SetNX(c, c.Key, id, c.TTL).Result, func(ctx context.Context) (bool, error) {
			was, err := c.Redis.GetDel(ctx, c.Key).Result()
			if err == nil && was != id {
				c.Redis.SetNX(ctx, c.Key, was, c.TTL)
			}
			return was == id, nil
		})
	})},
	"a refusal renews the holder's key": {failuresim.Deadlock, locktest.Lock(func(c locktest.Call) error {
		id := rand.Text()
		return between(c, takes(c, `local won = redis.call('setnx', KEYS[1], ARGV[1]) redis.call('pexpire', KEYS[1], ARGV[2]) return won`, id, c.TTL.Milliseconds()),
			lua(c, release, id))
	})},
	"renews by taking the key again": {failuresim.NeverTold, locktest.Lock(func(c locktest.Call) error {
		const takeOrRenew = `if (redis.call('get', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2]) return 1`
		id := rand.Text()
		c = leased(c, lua(c, takeOrRenew, id, c.TTL.Milliseconds()))
		return between(c, takes(c, takeOrRenew, id, c.TTL.Milliseconds()), lua(c, release, id))
	})},
	"a counter that the refused count down": {failuresim.Overlap, locktest.Lock(func(c locktest.Call) error {
		down := func(ctx context.Context) (bool, error) {
			n, err := c.Redis.Decr(ctx, c.Key).Result()
			return n >= 0, err
		}
		return between(c, func() (bool, error) {
			ok, err := takes(c, `local n = redis.call('incr', KEYS[1]) redis.call('pexpire', KEYS[1], ARGV[1], 'NX') return n == 1 and 1 or 0`, c.TTL.Milliseconds())()
			if !ok && err == nil {
				_, err = down(c)
			}
			return ok, err
		}, down)
	})},
}

// own returns the findings of a lock's audit that a stage does not share.
func own(t *testing.T, lock failuresim.Factory, stage int) (broken []failuresim.Property, told string) {
	skipUnlessLong(t)
	r := explore.Audit(t, lock)
	for _, f := range r.Findings {
		if !course.Stages[stage-1].Shares(f) {
			broken, told = append(broken, f.Property), told+caused(f)+" "+f.Schedule.String()+"\n"+f.Result.Timeline()
			t.Log(caused(f), f.Schedule)
		}
	}
	require.True(t, r.Complete, "%s: %s", r.Reason, r.Culprit)
	return broken, told
}

func TestASoundLockInAnotherStyleHasOnlyItsStagesLimits(t *testing.T) {
	for name, c := range soundStrangers {
		t.Run(name, func(t *testing.T) {
			broken, told := own(t, c.lock, c.stage)
			assert.Empty(t, broken, told)
		})
	}
}

func TestAFlawInAnotherStyleIsFound(t *testing.T) {
	for name, c := range flawedStrangers {
		t.Run(name, func(t *testing.T) {
			broken, _ := own(t, c.lock, 5)
			assert.Contains(t, broken, c.want)
		})
	}
}
