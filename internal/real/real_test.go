package real_test

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/real/redisaddr"
	"example.com/locklab/internal/story"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func locks() map[string]failuresim.Factory {
	all := map[string]failuresim.Factory{}
	for _, stage := range append(slices.Clone(course.Stages), course.Prodlock) {
		all[stage.Name] = stage.New
	}
	for name, s := range shapes {
		all[name] = s.factory()
	}
	return all
}

// With "lock NAME" or "script RULE..." as its arguments, the test binary is an adapter.
// With "play", it plays one run.
func TestMain(m *testing.M) {
	logging.Disable()
	switch args := append(os.Args[1:], ""); args[0] {
	case "lock":
		fmt.Println(adapter.Serve(os.Stdin, os.Stdout, func(nodes []redis.UniversalClient, ttl time.Duration) locklab.Locker {
			if len(nodes) > 1 {
				return course.Redlock.NewQuorum(nodes, ttl)
			}
			return locks()[args[1]](nodes[0], ttl)
		}))
	case "script":
		followRules(args[1:])
	case "play":
		playAndTell()
	default:
		m.Run()
	}
}

// followRules answers each line by the first rule for it, such as "try=>SET;locklab working".
// An action is a line to print, unless it is one of those below.
func followRules(rules []string) {
	var conn *bufio.ReadWriter
	redisSays := func(command string) string {
		if conn == nil {
			c, _ := net.Dial("tcp", net.JoinHostPort(os.Getenv("LOCKLAB_HOST"), os.Getenv("LOCKLAB_PORT")))
			conn = bufio.NewReadWriter(bufio.NewReader(c), bufio.NewWriter(c))
		}
		fmt.Fprint(conn, command, "\r\n")
		_ = conn.Flush()
		reply, _ := conn.ReadString('\n')
		return reply
	}
	rules = append(rules, "start=>locklab ready", "try=>ACQUIRE;locklab working", "finish=>!del k;locklab done", "throw=>!del k;locklab error")
	follow := func(order string) {
		i := slices.IndexFunc(rules, func(rule string) bool { return strings.HasPrefix(rule, order+"=>") })
		for action := range strings.SplitSeq(strings.TrimPrefix(rules[i], order+"=>"), ";") {
			switch command, isCommand := strings.CutPrefix(action, "!"); {
			case isCommand:
				redisSays(command)
			case strings.HasPrefix(action, "ACQUIRE"): // A fixed TTL may follow.
				ttl := cmp.Or(strings.TrimSpace(strings.TrimPrefix(action, "ACQUIRE")), os.Getenv("LOCKLAB_TTL_MS"))
				if redisSays("set k v nx px "+ttl) != "+OK\r\n" {
					fmt.Println("locklab busy")
					return
				}
			case action == "WAIT":
				for redisSays("set k v nx px "+os.Getenv("LOCKLAB_TTL_MS")) != "+OK\r\n" {
					time.Sleep(10 * time.Millisecond)
				}
			case action == "DAWDLE":
				ttl, _ := time.ParseDuration(os.Getenv("LOCKLAB_TTL_MS") + "ms")
				time.Sleep(ttl)
			case action == "EXIT":
				os.Exit(3)
			case action == "FLOOD":
				for {
					fmt.Print(strings.Repeat("x", 1<<20))
				}
			default:
				fmt.Println(action)
			}
		}
	}
	follow("start")
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		follow(strings.Fields(in.Text())[0])
	}
}

func config(t *testing.T, args ...string) real.Config {
	long.InRealTime(t)
	self, err := os.Executable()
	require.NoError(t, err)
	return real.Config{Command: append([]string{self}, args...), TTL: 500 * time.Millisecond, Startup: time.Minute}
}

// only plays one scenario.
func only(t *testing.T, scenario string, c real.Config) (failuresim.Result, error) {
	lock, err := real.Open(t.Context(), c)
	if err != nil {
		return failuresim.Result{}, err
	}
	r := failuresim.ResultOf(lock.Run(story.Named(scenario)))
	return r, cmp.Or(lock.Close(), lock.Refusal())
}

func agrees(t *testing.T, c real.Config, simulator *failuresim.Simulator, scenarios []failuresim.Scenario) {
	lock, err := real.Open(t.Context(), c)
	require.NoError(t, err)
	for _, got := range audit.PlayScenarios(lock, scenarios, lang.English, func(audit.Cell) {}).Cells {
		want := simulator.Run(got.Scenario)
		assert.Equal(t, want.Mark(), got.Mark(), "%s\n%s\nIn the simulator:\n%s", got.Scenario.Name, got.Timeline(), want.Timeline())
	}
	require.NoError(t, lock.Close())
}

func agreesWithTheSimulator(t *testing.T, name string, server *redis.Options) {
	c := config(t, "lock", name)
	if c.Redis = server; name == "stage2_expire" {
		c.TTL = time.Second // it counts in whole seconds
	}
	agrees(t, c, failuresim.New(t, locks()[name]), failuresim.Scenarios())
}

// sideBySide runs four tests at a time, whatever -parallel says, since they mostly
// sleep. Each may have 30 processes.
func sideBySide(t *testing.T, names []string, test func(t *testing.T, name string)) {
	var tests errgroup.Group
	tests.SetLimit(4)
	for _, name := range names {
		tests.Go(func() error {
			t.Run(name, func(t *testing.T) { test(t, name) })
			return nil
		})
	}
	require.NoError(t, tests.Wait())
}

func TestEveryCellAgreesWithTheSimulator(t *testing.T) {
	t.Parallel()
	names := []string{"stage4_uuid_check", "deadline in the value"}
	if long.Enabled() {
		names = slices.Collect(maps.Keys(locks()))
	}
	sideBySide(t, names, func(t *testing.T, name string) { agreesWithTheSimulator(t, name, nil) })
}

func TestRedlockAgreesWithTheSimulatorOnThreeNodes(t *testing.T) {
	t.Parallel()
	c, stories := config(t, "lock", "redlock"), course.Redlock.Scenarios()
	c.Nodes = 3
	if long.Enabled() {
		stories = append(stories, failuresim.Scenarios()...)
	} else {
		stories = slices.DeleteFunc(stories, func(s failuresim.Scenario) bool {
			return !strings.Contains("node-down split-vote empty-restart", s.Name)
		})
	}
	agrees(t, c, course.Redlock.Simulator(), stories)
}

func TestAScheduleOfTheSimulatorBreaksARealLockAlike(t *testing.T) {
	t.Parallel()
	lock, err := real.Open(t.Context(), config(t, "lock", "stage3_setnx_ex"))
	require.NoError(t, err)
	defer func() { assert.NoError(t, lock.Close()) }()
	sideBySide(t, []string{
		"v1.A-try.A-send.A-step.A-step.A-lost-reply.B-try.B-send.A-send",
		"v1.A-try.A-held-reply.181s.B-try.B-send.A-heal",
		"v1.A-try.A-send.A-step.A-step.A-send.lag.B-try.B-send",
		"v1.A-try.A-send.clock-jump.B-try.B-send",
		"v1.A-try.A-send.A-step.A-step.A-error-reply.B-try.B-send",
	}, func(t *testing.T, schedule string) {
		moves, err := model.ParseSchedule(schedule)
		require.NoError(t, err)
		want, err := course.Stages[2].Simulator().Play(failuresim.Schedule(moves))
		require.NoError(t, err)
		got := failuresim.ResultOf(lock.Play(moves))
		assert.Equal(t, want.Broken, got.Broken, got.Timeline())
		assert.Equal(t, want.Trace[len(want.Trace)-1].Lock.Holder, got.Trace[len(got.Trace)-1].Lock.Holder)
	})

	moves, err := model.ParseSchedule("v1.A-try.A-cancel")
	require.NoError(t, err)
	assert.ErrorContains(t, lock.Play(moves).CutShort, `move 2, "A-cancel"`)
}

func TestOnARealServerTooAndNoKeyIsLeftOrLost(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	opt, err := redisaddr.Parse(server.Addr)
	require.NoError(t, err)
	defer server.Furnish(t)()

	names := []string{"stage8_handoff"}
	if long.Enabled() {
		names = append(names, "stage4_uuid_check", "prodlock", "hashed key, global counter", "pipeline, fixed key")
	}
	sideBySide(t, names, func(t *testing.T, name string) { agreesWithTheSimulator(t, name, opt) })

	for rule, want := range map[string]string{
		"start=>!acl setuser ours":                  "ACL SETUSER",
		`finish=>!eval "redis.pcall('flushall')" 0`: "FLUSHALL from a script",
	} {
		c := config(t, "script", rule)
		c.Redis = opt
		_, err := only(t, "failover", c)
		assert.ErrorContains(t, err, want)
	}
}

func TestAProcessThatMisbehavesIsToldWhy(t *testing.T) {
	t.Parallel()
	for rule, want := range map[string]string{
		"start=>oh \x1b[2Jno\a;EXIT":                         "exited early (exit status 3)\nThe end of its log:\n  oh no?",
		"start=>FLOOD":                                       "floods its output",
		"start=>locklab busy":                                `said "locklab busy" before it was ready`,
		"finish=>locklab done;locklab done":                  "with no call under way",
		"try=>locklab working":                               "ignores the proxy",
		"try=>!ping;locklab busy":                            "ignores the proxy",
		"try=>ACQUIRE;locklab working seven":                 `token "seven" is not a 64-bit integer`,
		"try=>ACQUIRE;locklab working;locklab working":       "twice in one call",
		"try=>ACQUIRE;locklab done":                          "though its work had not begun",
		"try=>ACQUIRE;locklab working;locklab done":          "before it was sent finish",
		"try=>!set k v px nonsense;locklab error no luck":    "could not take a free lock: no luck\nminiredis answered SET",
		"try=>!fcall f 0":                                    "FCALL, which miniredis does not model; give a real server with --redis",
		`try=>!eval "return redis.pcall('hpexpire', 'k')" 0`: "HPEXPIRE, which miniredis does not model",
		"try=>!*x":     "not RESP",
		"finish=>EXIT": "A's process exited early",
	} {
		_, err := only(t, "failover", config(t, "script", rule))
		assert.ErrorContains(t, err, want, rule)
	}

	c := config(t, "script", "start=>locklab is starting")
	c.Startup = 100 * time.Millisecond
	_, err := only(t, "failover", c)
	assert.ErrorContains(t, err, `did not say "locklab ready" within 100ms`)

	c.Command = []string{"no-such-program"}
	_, err = only(t, "failover", c)
	assert.ErrorContains(t, err, `cannot start the command: exec: "no-such-program"`)
}

func TestALeaseThatRunsOutBeforeItsReleaseGivesNoVerdict(t *testing.T) {
	t.Parallel()
	c := config(t, "script", "finish=>DAWDLE;!get k;locklab done")
	c.TTL = 100 * time.Millisecond
	_, err := only(t, "check-then-delete", c)
	assert.ErrorIs(t, err, real.ErrMistimed)
}

func TestWorkThatIsToldJustAfterItMeetsAnothersGivesNoVerdict(t *testing.T) {
	t.Parallel()
	moves, err := model.ParseSchedule("v1.A-try.A-send.evict.B-wait.B-send")
	require.NoError(t, err)
	for says, want := range map[string]failuresim.Outcome{
		"locklab working\nlocklab lost": failuresim.NotReached,
		"locklab lost\nlocklab working": failuresim.Held,
	} {
		c := config(t, "script", "wait=>ACQUIRE;"+says)
		c.TTL = 8 * time.Second // a moment is a fortieth of it
		lock, err := real.Open(t.Context(), c)
		require.NoError(t, err)
		r := failuresim.ResultOf(lock.Play(moves))
		require.NoError(t, lock.Close())
		assert.Equal(t, want, r.Outcome, r.Timeline())
	}
}

func TestOddAnswersGetAFairOutcome(t *testing.T) {
	t.Parallel()
	type want struct {
		scenario string
		outcome  failuresim.Outcome
		summary  string
	}
	cases := map[string]want{
		"wait=>locklab unsupported":   {"queue-jump", failuresim.NotReached, "does not support wait"},
		"throw=>locklab unsupported":  {"panic-in-work", failuresim.NotReached, "does not support throw"},
		"try=>!get k;locklab busy":    {"pause", failuresim.NotReached, "This is not a lock"},
		"throw=>EXIT":                 {"panic-in-work", failuresim.Error, "exited early"},
		"throw=>locklab done;!del k":  {"panic-in-work", failuresim.Held, "the lock was free"},
		"finish=>locklab done;!del k": {"check-then-delete", failuresim.Broken, "A's DEL removed B's lock"},
		"throw=>DAWDLE;locklab error": {"panic-in-work", failuresim.NotReached, "The timing went wrong in every attempt"},

		"try=>!set k v px 9999;locklab working":                  {"crash-holding", failuresim.NotReached, "it lets a second client in"},
		"try=>locklab unsupported & wait=>WAIT;locklab working":  {"check-then-delete", failuresim.Broken, "A's DEL removed B's lock"},
		"start=>!config set x y;locklab ready":                   {"panic-in-work", failuresim.Held, "the lock was free"},
		"try=>ACQUIRE;locklab working;locklab lost;locklab lost": {"partition", failuresim.Held, "work was cancelled"},
		"finish=>!del k;locklab done;locklab lost":               {"long-work", failuresim.Broken, "still believed"},
		"start=>locklab starts;\x1b[0mlocklab ready\r":           {"crash-holding", failuresim.Held, "B got the lock"},
	}
	sideBySide(t, slices.Collect(maps.Keys(cases)), func(t *testing.T, rule string) {
		c := config(t, append([]string{"script"}, strings.Split(rule, " & ")...)...)
		c.TTL = 200 * time.Millisecond
		r, err := only(t, cases[rule].scenario, c)
		require.NoError(t, err)
		assert.Equal(t, cases[rule].outcome, r.Outcome, r.Timeline())
		assert.Contains(t, r.Summary, cases[rule].summary)
	})
}

func TestALockThatCanNeitherTryNorWaitIsRefused(t *testing.T) {
	_, err := only(t, "pause", config(t, "script", "try=>locklab unsupported", "wait=>locklab unsupported"))
	assert.ErrorContains(t, err, "neither try nor wait")
}
