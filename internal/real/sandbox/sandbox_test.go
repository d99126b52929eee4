package sandbox

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"example.com/locklab/internal/sim/store"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// onAUsersServer runs a test in a sandbox. Afterwards the server must be as it was.
func onAUsersServer(t *testing.T, test func(*Sandbox, *redis.Client)) {
	server := redistest.Start(t, "--notify-keyspace-events", "KA")
	defer server.Furnish(t)()
	s, err := Open(&redis.Options{Addr: server.Addr, DB: 3})
	require.NoError(t, err)
	test(s, server.Client(t))
	assert.NoError(t, s.Close())
}

func dial(t *testing.T, s *Sandbox) *Conn {
	c, err := s.Dial(t.Context())
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

func ask(c *Conn, args ...string) (string, error) {
	refused := c.Write(args)
	reply, err := c.Read()
	return reply, cmp.Or(refused, err)
}

func must(t *testing.T, c *Conn, args ...string) string {
	t.Helper()
	reply, err := ask(c, args...)
	require.NoError(t, err, args)
	return reply
}

func TestACommandThatCouldReachBeyondTheRunIsRefusedByName(t *testing.T) {
	onAUsersServer(t, func(s *Sandbox, _ *redis.Client) {
		c := dial(t, s)
		for name, rest := range map[string]string{
			"CONFIG SET": "maxmemory 1mb", "CONFIG RESETSTAT": "", "ACL SETUSER": "new on", "FUNCTION DELETE": "theirs",
			"FUNCTION LOAD": "REPLACE x", "FCALL": "theirs 0", "SCRIPT FLUSH": "", "FLUSHALL": "", "FLUSHDB": "", "SWAPDB": "0 3",
			"MOVE": "lock 1", "COPY": "lock lock DB 1", "SORT": "list STORE lock", "KEYS": "*", "CLIENT PAUSE": "1", "RESET": "",
			"CLIENT REPLY": "OFF", "A.NEW.COMMAND": "lock",
		} {
			args := strings.Fields(name + " " + rest)
			_, err := ask(c, args...)
			assert.ErrorContains(t, err, "the lock sent "+name+", which")
			assert.ErrorAs(t, err, new(Refusal))

			_, err = ask(c, append([]string{"EVAL", "return redis.call(unpack(ARGV))", "0"}, args...)...)
			assert.ErrorContains(t, err, "the lock sent "+args[0]+" from a script")
		}
	})
}

func TestAScriptIsHeldToTheListHoweverItCallsRedis(t *testing.T) {
	onAUsersServer(t, func(s *Sandbox, _ *redis.Client) {
		c := dial(t, s)
		for _, script := range []string{
			"return redis.pcall('flushdb')",
			"pcall(redis.call, 'FlushDB') return 1",
			"local call = redis['ca' .. 'll'] call('flush' .. 'db')",
			"#!lua\nreturn server.call('flushdb')",
		} {
			_, err := ask(c, "EVAL", script, "0")
			assert.ErrorContains(t, err, "FLUSHDB from a script", script)
		}
		for _, script := range []string{"_G.redis.call('del', 'lock')", `loadstring("redis.call('del', 'lock')")()`} {
			assert.Contains(t, must(t, c, "EVAL", script, "0"), "-ERR", script)
		}
	})
}

func TestALockMeetsOnlyItsOwnKeysUnderItsOwnNames(t *testing.T) {
	onAUsersServer(t, func(s *Sandbox, _ *redis.Client) {
		c := dial(t, s)
		assert.Equal(t, "+OK\r\n", must(t, c, "SELECT", "0"))
		assert.Equal(t, ":1\r\n", must(t, c, "SETNX", "lock", "lock"))
		assert.Equal(t, Frame([]string{"lock", "lock", "last"}), must(t, c, "EVAL",
			"redis.call('select', 0) redis.call('set', '{' .. KEYS[1] .. '}:fence', 7) return {KEYS[1], redis.call('get', KEYS[1]), ARGV[#ARGV]} -- a comment", "1", "lock", "last"))
		assert.Equal(t, ":1\r\n", must(t, c, "EVAL", "return redis.call('incr', ARGV[1])", "0", "counter"))
		assert.Contains(t, must(t, c, "EVAL", "local x\nerror('here')", "0"), ":2: here")
		must(t, c, "RPUSH", "list", "x")
		assert.Equal(t, Frame([]string{"list", "x"}), must(t, c, "BLPOP", "none", "list", "0"))

		keys, _, err := s.Keys(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []store.Entry{
			{Key: "counter", Type: "string", Values: []string{"1"}},
			{Key: "lock", Type: "string", Values: []string{"lock"}},
			{Key: "{lock}:fence", Type: "string", Values: []string{"7"}},
		}, keys.Entries)
	})
}

func TestALockMeetsOnlyItsOwnChannels(t *testing.T) {
	onAUsersServer(t, func(s *Sandbox, theirs *redis.Client) {
		user := theirs.Subscribe(t.Context(), "news")
		defer user.Close()
		_, err := user.Receive(t.Context())
		require.NoError(t, err)

		listener, c := dial(t, s), dial(t, s)
		must(t, listener, "SUBSCRIBE", "news")
		must(t, listener, "SUBSCRIBE", "__keyspace@3__:lock")
		assert.Equal(t, ":1\r\n", must(t, c, "EVAL", "return redis.call('publish', KEYS[1], 'hello')", "1", "news"), "the user does not hear it")
		must(t, c, "SET", "lock", "ours")
		for _, want := range [][]string{{"message", "news", "hello"}, {"message", "__keyspace@3__:lock", "set"}} {
			message, err := listener.Read()
			require.NoError(t, err)
			assert.Equal(t, Frame(want), message)
		}
	})
}

func TestEachAllowedCommandHasItsKeysWhereTheServerSays(t *testing.T) {
	onAUsersServer(t, func(s *Sandbox, theirs *redis.Client) {
		known, err := theirs.Command(t.Context()).Result()
		require.NoError(t, err)
		for name, span := range allowed {
			info := known[strings.ToLower(name)]
			switch {
			case info == nil || strings.HasSuffix(name, "SUBSCRIBE") || name == "PUBLISH": // a channel is no key
			case span.counted:
				assert.Contains(t, info.Flags, "movablekeys", name)
			case span.last == 0:
				assert.Zero(t, info.FirstKeyPos, name)
				assert.NotContains(t, info.Flags, "write", name)
			default:
				assert.Equal(t, []int8{info.FirstKeyPos, info.LastKeyPos, info.StepCount}, []int8{int8(span.first), int8(span.last), int8(span.step)}, name)
				assert.NotContains(t, info.Flags, "movablekeys", name)
			}
		}
	})
}

func TestScriptsAreTheRunsOwn(t *testing.T) {
	onAUsersServer(t, func(s *Sandbox, _ *redis.Client) {
		c, theirs, ours := dial(t, s), redis.NewScript("return 'theirs'").Hash(), redis.NewScript("return 1").Hash()
		assert.Contains(t, must(t, c, "EVALSHA", theirs, "0"), "-NOSCRIPT")
		assert.Equal(t, Frame(ours), must(t, c, "SCRIPT", "load", "return 1"))
		assert.Equal(t, Frame([]int{1, 0}), must(t, c, "SCRIPT", "EXISTS", ours, theirs))
		assert.Equal(t, ":1\r\n", must(t, c, "EVALSHA", ours, "0"))
		s.ForgetScripts()
		assert.Contains(t, must(t, c, "EVALSHA", ours, "0"), "-NOSCRIPT")
	})
}

func TestKeysCanBePutBackAsTheyWere(t *testing.T) {
	test := func(s *Sandbox, _ *redis.Client) {
		c, ctx := dial(t, s), t.Context()
		for _, command := range []string{"SET a 1", "RPUSH b 1 2", "HSET c f 1", "ZADD d 1 m", "SADD e m"} {
			must(t, c, strings.Fields(command)...)
		}
		before, _, err := s.Keys(ctx)
		require.NoError(t, err)
		for _, command := range []string{"EXPIRE a 100", "LPOP b", "DEL c", "ZADD d 2 m", "SREM e m", "SET f 1"} {
			must(t, c, strings.Fields(command)...)
		}
		after, _, err := s.Keys(ctx)
		require.NoError(t, err)
		assert.InDelta(t, 100*time.Second, after.Entries[0].Expires, float64(Patience))

		require.NoError(t, s.Replace(ctx, after, before, 0))
		again, _, err := s.Keys(ctx)
		require.NoError(t, err)
		assert.Equal(t, before, again)
	}
	own, err := Open(nil)
	require.NoError(t, err)
	test(own, nil)
	require.NoError(t, own.Close())
	onAUsersServer(t, test)
}
