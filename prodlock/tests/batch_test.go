package tests

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim/lab"
	"example.com/locklab/internal/testkit/redistest"
	"example.com/locklab/prodlock"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// atOnce makes a TryDo on each key at the same moment, so that they share scripts.
func atOnce(t *testing.T, lock locklab.Locker, keys []string, work locklab.Work) []error {
	errs := make([]error, len(keys))
	var calls sync.WaitGroup
	for i, key := range keys {
		calls.Go(func() { errs[i] = lock.TryDo(t.Context(), key, work) })
	}
	calls.Wait()
	return errs
}

func numbered(prefix string, n int) (keys []string) {
	for i := range n {
		keys = append(keys, fmt.Sprint(prefix, i))
	}
	return keys
}

func calls(t testing.TB, server *redistest.Server, command string) (n int) {
	stats := server.Admin.InfoMap(t.Context(), "commandstats").Item("Commandstats", "cmdstat_"+command)
	_, _ = fmt.Sscanf(stats, "calls=%d", &n) // it is missing if there were none
	return n
}

func TestManyCallsShareAFewScripts(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	rdb, _ := clientOver(t, server, 200*time.Millisecond, redis.Options{})
	lock := prodlock.New(rdb, time.Minute)
	require.NoError(t, lock.TryDo(t.Context(), "warm", nothing))

	assert.NoError(t, errors.Join(atOnce(t, lock, numbered("key", 640), nothing)...))
	assert.GreaterOrEqual(t, calls(t, server, "evalsha"), 2*640/64, "no script is long")
	assert.Less(t, calls(t, server, "evalsha"), 640/2)
	assert.Empty(t, server.Admin.Keys(t.Context(), "key*").Val())
}

func TestOneKeysFailureSparesTheOthersInItsBatch(t *testing.T) {
	t.Parallel()
	for _, program := range redistest.Programs() {
		ctx, server := t.Context(), program.Start(t)
		logIn(t, []any{"~*order*", "&*", "+@all"}, 0, server)
		rdb, _ := clientOver(t, server, 50*time.Millisecond, redis.Options{Username: "app", Password: "secret"})
		lock := prodlock.New(rdb, time.Minute)
		hold(t, lock, "order:held")
		require.NoError(t, server.Admin.Set(ctx, "order:data", "10", 0).Err())
		require.NoError(t, server.Admin.HSet(ctx, "{order:fenced}:fence", "a", "b").Err())

		for bad, cause := range map[string]string{
			"order:held": "busy", "order:data": "holds data", "order:fenced": "fence holds data", "forbidden": "NOPERM",
		} {
			keys := slices.Insert(numbered("order:", 40), 20, bad)
			errs := atOnce(t, lock, keys, nothing)
			assert.ErrorContains(t, errs[20], cause)
			assert.NoError(t, errors.Join(slices.Delete(errs, 20, 21)...), bad)
		}
	}
}

func TestOneKeyTwiceInABatchHasOneHolder(t *testing.T) {
	lab.Run(t, func(t *testing.T, l *lab.Lab) {
		lock := prodlock.New(connect(t, l, time.Millisecond), ttl)
		var grants atomic.Int32
		errs := atOnce(t, lock, slices.Repeat(numbered("key", 10), 4), func(context.Context) error {
			grants.Add(1)
			time.Sleep(time.Second)
			return nil
		})
		assert.EqualValues(t, 10, grants.Load())
		for _, err := range errs {
			assert.True(t, err == nil || errors.Is(err, locklab.ErrBusy), err)
		}
	})
}

func TestABatchOfReleasesWhoseReplyIsLostGivesEachItsOwnAnswer(t *testing.T) {
	lab.Run(t, func(t *testing.T, l *lab.Lab) {
		rdb, keys := connect(t, l, time.Millisecond), numbered("key", 20)
		lock := prodlock.New(rdb, ttl)
		require.NoError(t, lock.TryDo(t.Context(), "warm", nothing))
		var errs []error
		end := time.Now().Add(time.Second)
		done := begin(func() error {
			errs = atOnce(t, lock, keys, func(context.Context) error {
				time.Sleep(time.Until(end))
				return nil
			})
			return nil
		})
		l.Pass(time.Second / 2)
		l.Redis.Del("key7")
		var lost atomic.Int32
		rdb.loseReply.Store(new(func(command string) bool {
			return strings.Count(command, ":queue") > 2 && lost.Add(1) == 1
		}))

		<-done
		require.Positive(t, lost.Load())
		assert.ErrorIs(t, errs[7], locklab.ErrLost)
		assert.NoError(t, errors.Join(slices.Delete(errs, 7, 8)...))
	})
}

func TestRenewalsThatAreDueTogetherLeaveInOneWrite(t *testing.T) {
	lab.Run(t, func(t *testing.T, l *lab.Lab) {
		rdb := connect(t, l, 0)
		lock := prodlock.New(rdb, ttl)
		for _, key := range numbered("key", 200) {
			hold(t, lock, key)
		}
		l.Pass(ttl / 2) // the first renewal also teaches Redis its script
		rdb.writes.Store(0)

		l.Pass(ttl / 3)
		assert.EqualValues(t, 1, rdb.writes.Load())
	})
}

func TestALongRunOfDeadWaitersIsRemovedInShortScripts(t *testing.T) {
	t.Parallel()
	const dead = 2000
	ctx, server := t.Context(), redistest.Start(t)
	lock := prodlock.New(server.Client(t), unprompted)
	queueTheDead := func() {
		_, err := server.Admin.Pipelined(ctx, func(p redis.Pipeliner) error {
			for _, id := range numbered("dead", dead) {
				p.HSet(ctx, "{key}:places", id, "1 locklab:dead 1")
				p.RPush(ctx, "{key}:queue", id)
			}
			return nil
		})
		require.NoError(t, err)
	}

	queueTheDead()
	release := hold(t, lock, "key")
	assert.GreaterOrEqual(t, calls(t, server, "evalsha"), dead/250)

	queueTheDead()
	waited := queueUp(t, server.Admin, lock, "key")
	assert.NoError(t, release())
	assert.NoError(t, <-waited)
}
