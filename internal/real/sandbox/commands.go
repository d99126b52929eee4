package sandbox

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A span says which arguments of a command are keys or channels.
type span struct {
	first, last, step int  // a last of -1 is the last argument, and -2 the one before it
	counted           bool // the argument before the first says how many there are
}

// allowed are the only commands that reach a user's server. Each touches nothing
// but its own connection and the names in its span.
var allowed = byCommand(map[span]string{
	{1, 0, 1, false}: `PING, ECHO, TIME, INFO, ROLE, HELLO, QUIT, READONLY, READWRITE, MULTI, EXEC, DISCARD, UNWATCH,
		COMMAND, CONFIG GET, MODULE LIST, CLUSTER INFO, CLUSTER NODES, CLUSTER SHARDS, CLUSTER SLOTS,
		CLIENT CACHING, CLIENT CAPA, CLIENT GETNAME, CLIENT ID, CLIENT INFO, CLIENT MAINT_NOTIFICATIONS,
		CLIENT NO-EVICT, CLIENT NO-TOUCH, CLIENT SETINFO, CLIENT SETNAME, CLIENT TRACKING`,
	{1, 1, 1, false}: `TYPE, TTL, PTTL, EXPIRE, PEXPIRE, EXPIREAT, PEXPIREAT, EXPIRETIME, PEXPIRETIME, PERSIST,
		GET, SET, SETNX, SETEX, PSETEX, GETSET, GETDEL, GETEX, DELIFEQ, DELEX, DIGEST, APPEND, STRLEN, GETRANGE, SETRANGE,
		INCR, INCRBY, INCRBYFLOAT, DECR, DECRBY, GETBIT, SETBIT, BITCOUNT,
		HGET, HSET, HSETNX, HMGET, HMSET, HDEL, HEXISTS, HLEN, HKEYS, HVALS, HGETALL, HINCRBY, HINCRBYFLOAT, HSCAN,
		HEXPIRE, HPEXPIRE, HEXPIREAT, HPEXPIREAT, HTTL, HPTTL, HPERSIST, HSETEX, HGETEX, HGETDEL,
		LPUSH, RPUSH, LPUSHX, RPUSHX, LPOP, RPOP, LINDEX, LINSERT, LLEN, LPOS, LRANGE, LREM, LSET, LTRIM,
		SADD, SREM, SCARD, SISMEMBER, SMISMEMBER, SMEMBERS, SPOP, SRANDMEMBER, SSCAN,
		ZADD, ZREM, ZCARD, ZCOUNT, ZINCRBY, ZSCORE, ZMSCORE, ZRANK, ZREVRANK, ZPOPMIN, ZPOPMAX, ZSCAN,
		ZRANGE, ZREVRANGE, ZRANGEBYSCORE, ZREVRANGEBYSCORE, ZRANGEBYLEX, ZREMRANGEBYRANK, ZREMRANGEBYSCORE, ZREMRANGEBYLEX,
		PUBLISH, SPUBLISH`,
	{1, 2, 1, false}: `RENAME, RENAMENX, RPOPLPUSH, BRPOPLPUSH, LMOVE, BLMOVE, SMOVE`,
	{1, -1, 1, false}: `DEL, UNLINK, EXISTS, TOUCH, MGET, WATCH, SDIFF, SINTER, SUNION,
		SUBSCRIBE, UNSUBSCRIBE, PSUBSCRIBE, PUNSUBSCRIBE, SSUBSCRIBE, SUNSUBSCRIBE`,
	{2, -1, 1, false}: `PUBSUB NUMSUB`,
	{1, -2, 1, false}: `BLPOP, BRPOP, BZPOPMIN, BZPOPMAX`,
	{1, -1, 2, false}: `MSET, MSETNX`,
	{2, 0, 1, true}:   `LMPOP, ZMPOP`,
	{3, 0, 1, true}:   `BLMPOP, BZMPOP, EVAL, EVAL_RO`,
})

func byCommand(lists map[span]string) map[string]span {
	spans := map[string]span{}
	for s, list := range lists {
		for name := range strings.SplitSeq(list, ",") {
			spans[strings.TrimSpace(name)] = s
		}
	}
	return spans
}

// commandName includes the subcommand, of a command that has them.
func commandName(args []string) string {
	containers := []string{"ACL", "CLIENT", "CLUSTER", "CONFIG", "DEBUG", "FUNCTION", "MODULE", "PUBSUB", "SCRIPT"}
	if len(args) > 1 && slices.Contains(containers, args[0]) {
		return args[0] + " " + strings.ToUpper(args[1])
	}
	return args[0]
}

func refusal(name string) error {
	return Refusal{name, fmt.Errorf("the lock sent %.40s, which locklab does not pass on to your server, "+
		"since it is not known to touch only the run's own keys", name)}
}

// serverChannel matches the start of a channel on which Redis itself publishes.
// The name of a key follows __keyspace@0__: and its like.
var serverChannel = regexp.MustCompile(`^(__keyspace[^:]*:|(__keyevent|__redis__).*)`)

// confine returns the command with the prefix in front of each key and channel.
func (s *Sandbox) confine(args []string) ([]string, error) {
	span, isAllowed := allowed[commandName(args)]
	if !isAllowed {
		return nil, refusal(commandName(args))
	}
	last := span.last
	if last < 0 {
		last += len(args)
	} else if span.counted && len(args) >= span.first {
		count, _ := strconv.Atoi(args[span.first-1]) // Redis refuses anything but a number
		last = span.first - 1 + min(count, len(args))
	}

	args = slices.Clone(args)
	for i := span.first; i <= min(last, len(args)-1); i += span.step {
		if !strings.HasSuffix(args[0], "SUBSCRIBE") {
			s.names.Store(args[i], true)
			args[i] = s.prefix + args[i]
		} else if start := serverChannel.FindString(args[i]); start == "" || strings.HasPrefix(start, "__keyspace") {
			args[i] = start + s.prefix + args[i][len(start):]
		}
	}
	if strings.HasPrefix(args[0], "EVAL") && len(args) > 2 {
		args[1] = guarded(args[1])
		args = append(args, s.prefix)
	}
	return args, nil
}

//go:embed guard.lua
var guardSource string

// guard is one line, so that a script's errors keep their line numbers.
var guard = func() string {
	var spans []string
	for _, name := range slices.Sorted(maps.Keys(allowed)) {
		if s := allowed[name]; !s.counted && !strings.Contains(name, " ") {
			spans = append(spans, fmt.Sprintf("%s={%d,%d,%d}", name, s.first, s.last, s.step))
		}
	}
	code := regexp.MustCompile(`--.*`).ReplaceAllString(guardSource, "")
	return strings.Replace(strings.Join(strings.Fields(code), " "), "SPANS", strings.Join(spans, ","), 1)
}()

var shebang = regexp.MustCompile(`^#!.*\n?`)

// guarded returns a script that can call only what is allowed, under the prefix.
func guarded(script string) string {
	flags := shebang.FindString(script)
	return flags + strings.Replace(guard, "BODY", script[len(flags):]+"\n", 1)
}

var refusedInScript = regexp.MustCompile(`(?m)^-.*LOCKLAB-REFUSED (\S*)`)
