package trial_test

import (
	"bufio"
	"fmt"
	"maps"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/real/redisaddr"
	"example.com/locklab/internal/real/trial"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func locks() map[string]failuresim.Factory {
	all := map[string]failuresim.Factory{}
	for _, stage := range course.Stages {
		all[stage.Name] = stage.New
	}
	for name, s := range shapes {
		all[name] = s.factory()
	}
	return all
}

// With "lock NAME" or "script RULE..." as its arguments, the test binary is an adapter.
func TestMain(m *testing.M) {
	logging.Disable()
	switch args := append(os.Args[1:], ""); args[0] {
	case "lock":
		fmt.Println(adapter.Serve(os.Stdin, os.Stdout, locks()[args[1]]))
	case "script":
		followRules(args[1:])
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
			case action == "ACQUIRE":
				if redisSays("set k v nx px "+os.Getenv("LOCKLAB_TTL_MS")) != "+OK\r\n" {
					fmt.Println("locklab busy")
					return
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

func config(t *testing.T, args ...string) trial.Config {
	self, err := os.Executable()
	require.NoError(t, err)
	return trial.Config{Command: append([]string{self}, args...), TTL: time.Second, Startup: time.Minute, Scenarios: failuresim.Scenarios()}
}

func only(t *testing.T, scenario string, c trial.Config) (trial.Report, error) {
	s, err := course.FindScenario(scenario)
	require.NoError(t, err)
	c.Scenarios = []failuresim.Scenario{s}
	return trial.Run(t.Context(), c)
}

func agreesWithTheSimulator(t *testing.T, name string, server *redis.Options) {
	c := config(t, "lock", name)
	c.Redis = server
	report, err := trial.Run(t.Context(), c)
	require.NoError(t, err)
	require.Len(t, report.Cells, len(failuresim.Scenarios()))
	simulator := failuresim.New(t, locks()[name])
	for _, cell := range report.Cells {
		want := simulator.Run(cell.Scenario)
		assert.Equal(t, want.Outcome, cell.Outcome, "%s, %s\n%s\nIn the simulator:\n%s", name, cell.Scenario.Name, cell.Timeline(), want.Timeline())
		assert.Equal(t, want.NeverExpired, cell.NeverExpired, "%s, %s\n%s", name, cell.Scenario.Name, cell.Timeline())
	}
}

// sideBySide runs four tests at a time, whatever -parallel says, since they mostly
// sleep. Each may have 30 processes.
func sideBySide(t *testing.T, names []string, test func(t *testing.T, name string)) {
	places := make(chan struct{}, 4)
	var tests sync.WaitGroup
	for _, name := range names {
		places <- struct{}{}
		tests.Go(func() {
			t.Run(name, func(t *testing.T) { test(t, name) })
			<-places
		})
	}
	tests.Wait()
}

func TestEveryCellAgreesWithTheSimulator(t *testing.T) {
	sideBySide(t, slices.Collect(maps.Keys(locks())), func(t *testing.T, name string) { agreesWithTheSimulator(t, name, nil) })
}

func TestOnARealServerTooAndNoKeyIsLeftOrLost(t *testing.T) {
	server := redistest.Start(t)
	opt, err := redisaddr.Parse(server.Addr)
	require.NoError(t, err)
	defer server.Furnish(t)()

	names := []string{"stage4_uuid_check", "stage8_handoff", "hashed key, global counter", "pipeline, fixed key"}
	sideBySide(t, names, func(t *testing.T, name string) { agreesWithTheSimulator(t, name, opt) })

	for rule, want := range map[string]string{
		"try=>!config set maxmemory 1gb":            "CONFIG SET",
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
	for rule, want := range map[string]string{
		"start=>oh \x1b[2Jno\a;EXIT":                   "exited early (exit status 3)\nThe end of its log:\n  oh no?",
		"start=>FLOOD":                                 "floods its output",
		"start=>locklab busy":                          `said "locklab busy" before it was ready`,
		"finish=>locklab done;locklab done":            "with no call under way",
		"try=>locklab working":                         "ignores the proxy",
		"try=>!ping;locklab busy":                      "ignores the proxy",
		"try=>ACQUIRE;locklab working seven":           `token "seven" is not a 64-bit integer`,
		"try=>ACQUIRE;locklab working;locklab working": "twice in one call",
		"try=>ACQUIRE;locklab done":                    "though its work had not begun",
		"try=>ACQUIRE;locklab working;locklab done":    "before it was sent finish",
		"try=>!set k v nonsense;locklab error no luck": "could not take a free lock: no luck\nminiredis answered SET",
		"try=>!fcall f 0":                              "FCALL, a command that miniredis lacks; give a real server with --redis",
		"try=>!*x":                                     "not RESP",
		"finish=>EXIT":                                 "A's process exited early",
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
	c := config(t, "script", "finish=>DAWDLE;!get k;locklab done")
	c.TTL = 100 * time.Millisecond
	_, err := only(t, "check-then-delete", c)
	assert.ErrorContains(t, err, "timing spoiled every attempt")
}

func TestOddAnswersGetAFairOutcome(t *testing.T) {
	type want struct {
		scenario string
		outcome  failuresim.Outcome
		summary  string
	}
	cases := map[string]want{
		"wait=>locklab unsupported":   {"queue-jump", failuresim.NotReached, "does not support wait"},
		"throw=>locklab unsupported":  {"panic-in-work", failuresim.NotReached, "does not support throw"},
		"try=>locklab unsupported":    {"pause", failuresim.NotReached, "does not support try"},
		"try=>!get k;locklab busy":    {"pause", failuresim.NotReached, "though nobody held the lock"},
		"throw=>EXIT":                 {"panic-in-work", failuresim.Error, "exited early"},
		"throw=>locklab done;!del k":  {"panic-in-work", failuresim.Held, "the lock was free"},
		"finish=>locklab done;!del k": {"check-then-delete", failuresim.Broken, "A's DEL removed B's lock"},
		"throw=>DAWDLE;locklab error": {"panic-in-work", failuresim.NotReached, "Timing spoiled every attempt"},

		"try=>ACQUIRE;locklab working;locklab lost;locklab lost": {"partition", failuresim.Held, "A was told to stop"},
		"finish=>!del k;locklab done;locklab lost":               {"long-work", failuresim.Broken, "still believed"},
		"start=>locklab starts;\x1b[0mlocklab ready\r":           {"crash-holding", failuresim.Held, "B got the lock"},
	}
	sideBySide(t, slices.Collect(maps.Keys(cases)), func(t *testing.T, rule string) {
		c := config(t, "script", rule)
		c.TTL = 400 * time.Millisecond
		report, err := only(t, cases[rule].scenario, c)
		require.NoError(t, err)
		cell := report.Cells[0]
		assert.Equal(t, cases[rule].outcome, cell.Outcome, cell.Timeline())
		assert.Contains(t, cell.Summary, cases[rule].summary)
		assert.Equal(t, cell.Outcome == failuresim.Error, report.Misbehaviour() != nil)
	})
}
