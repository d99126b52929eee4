package service

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// part returns a shell command that plays a part of the shop.
func part(args string) string { return `"` + os.Args[0] + `" ` + args }

// shopConfig checks the shop, with a request for each of one or two ways to sell.
func shopConfig(t *testing.T, ways ...string) Config {
	long.InRealTime(t)
	db := startDatabase(t)
	config := Config{
		Command: []string{os.Args[0], "serve", db}, Check: part("check"), Reset: part("reset"), Via: []string{db},
		Startup: DefaultStartup, Timeout: DefaultTimeout, Wait: 2 * time.Second,
		Progress: func(string, int) {}, Replay: func(run string) string { return run },
	}
	for _, way := range ways {
		config.Requests = append(config.Requests, part("request "+way))
	}
	return config
}

func check(t *testing.T, config Config) audit.Report {
	report, _, err := Check(t.Context(), config)
	require.NoError(t, err)
	return report
}

func assertCauses(t *testing.T, want []string, causes []audit.Mistake) {
	t.Helper()
	var got []string
	var timelines string
	for _, cause := range causes {
		got, timelines = append(got, cause.ID), timelines+cause.Findings[0].Result.Timeline()
	}
	assert.ElementsMatch(t, want, got, timelines)
}

func TestAReleaseBeforeTheCommitIsFoundAndReplayed(t *testing.T) {
	t.Parallel()
	config := shopConfig(t, "commits-late")
	report := check(t, config)
	assertCauses(t, []string{releaseBeforeCommit}, report.Mistakes)
	require.Len(t, report.Mistakes, 1)
	assert.Empty(t, report.Gaps)

	finding := report.Mistakes[0].Findings[0]
	var steps []string
	for _, e := range finding.Result.Shown() {
		steps = append(steps, strings.TrimSpace(e.Client+" "+e.String()))
	}
	assert.Equal(t, []string{
		"A (request begins)",
		"A SET lock id-A EX 300 NX → OK",
		"A db: SELECT stock → 20",
		"A db: UPDATE stock 19 → 19",
		"A db: INSERT sold 1 → 1",
		"A EVAL {get,del} lock → 1",
		"A held before db: COMMIT",
		"B (request begins)",
		"B SET lock id-B EX 300 NX → OK",
		"B db: SELECT stock → 20",
		"B db: UPDATE stock 19 → 19",
		"B db: INSERT sold 1 → 1",
		"B EVAL {get,del} lock → 1",
		"B db: COMMIT → 0",
		"B (request ends) → sold",
		"A (goes on)",
		"A db: COMMIT → 0",
		"A (request ends) → sold",
		"the check exited with 1, and printed “2 sold, but the stock fell by 1”",
	}, steps)
	assert.Contains(t, finding.Result.Summary, "A released the lock, and then wrote to the database")

	if long.Enabled() {
		result, passed, err := Replay(t.Context(), config, finding.Replay)
		require.NoError(t, err)
		assert.False(t, passed)
		assert.Equal(t, finding.Result.Timeline(), result.Timeline())

		result, passed, err = Replay(t.Context(), shopConfig(t, "sound"), finding.Replay)
		require.NoError(t, err)
		assert.True(t, passed, "the repaired service")
		assert.Equal(t, failuresim.Held, result.Outcome)
	}
}

func TestASoundServicePassesWithTheLimitOfExpiry(t *testing.T) {
	t.Parallel()
	report := check(t, shopConfig(t, "sound"))
	assert.True(t, report.Passed(), "%+v", report.Gaps)
	assertCauses(t, []string{staleWriteAccepted}, report.Limits)
}

func TestEachWayToSellGetsItsVerdict(t *testing.T) {
	long.Only(t, "it checks two dozen services in real time")
	for ways, want := range map[string][]string{
		"waits":         nil,
		"one-two":       nil,
		"short-ttl":     nil,
		"noisy":         nil,
		"answers-first": nil,
		"two-commits":   nil,
		"unseen":        nil,
		"sound,waits":   nil,

		"sound,commits-late": {releaseBeforeCommit},
		"reads-early":        {readBeforeLock},
		"locks-twice":        {releaseMidway},
		"own-key":            {lockNotShared},
		"sound,other-key":    {lockNotShared},
		"sound,no-redis":     {lockNotShared},
		"one-two,two-one":    {locksInAnotherOrder},
		"always-deletes":     {releaseAfterRefusal, releaseWithoutCheck},
		"gets-then-deletes":  {releaseNotAtomic},
		"looks-then-sets":    {acquireNotAtomic},
		"fails-open":         {workAfterError},
		"unseen-fails-open":  {workAfterError},
		"ignores-timeout":    {workAfterRefusal},
		"no-ttl":             {noExpiry},
		"expires-later":      {expirySetSeparately},
		"returns-early":      {releaseSkipped},
		"never-releases":     {releaseSkipped},
	} {
		t.Run(ways, func(t *testing.T) {
			t.Parallel()
			report := check(t, shopConfig(t, strings.Split(ways, ",")...))
			assertCauses(t, want, report.Mistakes)
			assert.Empty(t, report.Gaps)
		})
	}
}

func TestWorkThatBeginsUnseenBeforeTheLockIsDescribed(t *testing.T) {
	long.Only(t, "it checks a service in real time")
	t.Parallel()
	report := check(t, shopConfig(t, "unseen-reads-early"))
	require.Len(t, report.Mistakes, 1)
	assert.False(t, report.Mistakes[0].Recognised())
	assert.Contains(t, report.Mistakes[0].Findings[0].Result.Summary, "A had already begun its work")
}

func TestTheRequestMayBeTheProgram(t *testing.T) {
	long.Only(t, "it starts a process for each request")
	t.Parallel()
	config := shopConfig(t)
	config.Command, config.Requests = nil, []string{part("once no-ttl")}
	assertCauses(t, []string{noExpiry}, check(t, config).Mistakes)
}

func TestWorkThatMustBeDoneOnceIsNotGuardedByALock(t *testing.T) {
	long.Only(t, "it checks a service in real time")
	t.Parallel()
	config := shopConfig(t, "sound")
	config.Check = part("check-at-most-one")
	assertCauses(t, []string{jobRunsAgain}, check(t, config).Mistakes)
}

func TestItNeverPassesForABadReason(t *testing.T) {
	long.Only(t, "it checks eleven services in real time")
	for name, c := range map[string]struct {
		way    string
		change func(*Config)
		reason string
	}{
		"the check fails":     {"sound", func(c *Config) { c.Check = part("exit 3") }, "3 and printed “giving up”"},
		"the check is blind":  {"commits-late", func(c *Config) { c.Check = part("exit 0") }, "The check never failed"},
		"the check wants one": {"sound", func(c *Config) { c.Check = part("check-one") }, "after three in turn"},
		"the request fails":   {"sound", func(c *Config) { c.Requests[0] = part("exit 7") }, "--request exited with 7"},
		"the path is wrong":   {"nothing", nil, "sent nothing to locklab's Redis"},
		"it only reads":       {"sold-out", nil, "The check never failed"},
		"it goes round Redis": {"no-redis", nil, "the service uses another Redis"},
		"no key matches":      {"sound", func(c *Config) { c.Key = "mutex:*" }, "It used: lock."},
		"there is no reset":   {"commits-late", func(c *Config) { c.Reset = "" }, "Give --reset"},
		"it skips the relay": {"sound", func(c *Config) {
			c.Command, c.Requests = nil, []string{part("once-without-relay " + c.Via[0])}
		}, "never connected to the relay"},
		"the second request is unknown": {"sound", func(c *Config) {
			c.Requests = append(c.Requests, part("request nothing"))
		}, "seems to do nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := shopConfig(t, c.way)
			if c.change != nil {
				c.change(&config)
			}
			report := check(t, config)
			assert.Empty(t, report.Mistakes)
			require.NotEmpty(t, report.Gaps)
			assert.Contains(t, report.Gaps[0].Reason, c.reason)
		})
	}
}

func TestBadInputGetsAnErrorWithTheLog(t *testing.T) {
	const limit = 3 * time.Second
	for name, c := range map[string]struct {
		change func(*Config)
		want   []string
		isSlow bool
	}{
		"no such program": {
			change: func(c *Config) { c.Command = []string{"./no such program"} },
			want:   []string{"cannot start"},
		},
		"no database": {
			change: func(c *Config) { c.Via = []string{"127.0.0.1:" + closedPort(t)} },
			want:   []string{"--via 127.0.0.1"},
		},
		"the reset fails": {
			change: func(c *Config) { c.Reset = part("exit 2") },
			want:   []string{"--reset exited with 2", "giving up"},
		},
		"the service exits": {
			change: func(c *Config) { c.Command = []string{os.Args[0], "exit", "1"} },
			want:   []string{"before it opened its port", "giving up"},
		},
		"the port never opens": {
			change: func(c *Config) { c.Command, c.Startup = []string{os.Args[0], "sleep"}, limit },
			want:   []string{"did not open port", "asleep"},
			isSlow: true,
		},
		"the request hangs": {
			change: func(c *Config) { c.Requests[0], c.Timeout = part("sleep"), limit },
			want:   []string{"--request did not end", "asleep", "shop is open"},
			isSlow: true,
		},
		"the check hangs": {
			change: func(c *Config) { c.Check, c.Timeout = part("sleep"), limit },
			want:   []string{"--check did not end", "asleep", "shop is open"},
			isSlow: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.isSlow {
				long.Only(t, "it waits for a limit")
			}
			t.Parallel()
			config := shopConfig(t, "sound")
			c.change(&config)
			_, _, err := Check(t.Context(), config)
			for _, want := range c.want {
				assert.ErrorContains(t, err, want)
			}
		})
	}
}

func closedPort(t *testing.T) string {
	port, err := freePort()
	require.NoError(t, err)
	return port
}

func TestAUsersServerIsLeftAsItWas(t *testing.T) {
	long.Only(t, "it needs a real server")
	t.Parallel()
	server := redistest.Start(t)
	unchanged := server.Furnish(t)
	config := shopConfig(t, "always-deletes")
	config.Redis, config.Reset = &redis.Options{Addr: server.Addr}, part("flush")+" && "+config.Reset
	assertCauses(t, []string{releaseAfterRefusal, releaseWithoutCheck}, check(t, config).Mistakes)
	unchanged()
}

func TestAReportInChineseHasOnlyTheServicesOwnTextInEnglish(t *testing.T) {
	long.Only(t, "it checks a whole service once more")
	t.Parallel()
	config := shopConfig(t, "commits-late")
	config.Lang = lang.Chinese
	report, searched, err := Check(t.Context(), config)
	require.NoError(t, err)
	require.NotEmpty(t, report.Mistakes)

	quotation := regexp.MustCompile(`“.*?”|\(.*\)`)
	result := report.Mistakes[0].Findings[0].Result
	sentences := []string{searched, result.Verdict()}
	for _, e := range result.Trace {
		if e.Kind != failuresim.KindCommand {
			sentences = append(sentences, e.Text)
		}
	}
	for _, sentence := range sentences {
		assert.Regexp(t, `\p{Han}`, sentence)
		assert.NotRegexp(t, `[a-z]{2,} [a-z]{2,}`, quotation.ReplaceAllString(sentence, ""))
	}
}
