package main

import (
	"slices"
	"strings"
	"testing"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDiffShowsCodeAndBehaviourOutsideTheCheckout(t *testing.T) {
	out, err := process(t, "diff", "4", "--width", "160").CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Regexp(t, `key, "1111", l.ttl.* │ .*key, id, l.ttl`, string(out))
	assert.Contains(t, string(out), "GET lock → uuid-A")
	assert.Regexp(t, `now holds +delete-after-expiry`, string(out))
	assert.Equal(t, string(out), typeIn(t, "diff 3 4 --width 160").stdout)
}

func TestALaterDiffFoldsAwayOnlyPlumbing(t *testing.T) {
	long.Thorough(t)
	for lock, want := range map[string][]string{
		"6":         {"func Watch(", "func keepAlive(", "type Lease struct", "return Watch("},
		"7":         {"function grant(", "func (s *Shop) Write(", "WithFence("},
		"8":         {"function join(", "function hand_off(", "leave(id) --", "func (l lock) waitInLine(", "func (l lock) Do("},
		"redlock":   {"func (q *quorum) vote(", "func (q *quorum) release(", "func ask("},
		"semaphore": {"function start_lease(", "return Hold(", "crash-sharing"},
		"rwlock":    {"count_leases(waiting)", "func (w writer) Do(", "reader-stream"},
	} {
		got := typeIn(t, "diff -w 120 "+lock)
		require.Zero(t, got.code, got.stderr)
		for _, code := range want {
			assert.Contains(t, got.stdout, code)
		}
		assert.NotContains(t, got.stdout, "Still wrong")
	}
}

func TestTheSafeResendIsAStepWithItsOwnTimeline(t *testing.T) {
	got := typeIn(t, "diff 7 --step resend -w 120")
	require.Zero(t, got.code, got.stderr)
	for _, want := range []string{"holder == id", "'rename'", "!! A: the reply is lost"} {
		assert.Contains(t, got.stdout, want)
	}
}

func TestEveryEarlyDiffFitsOneScreen(t *testing.T) {
	for _, lock := range course.Stages[1:5] {
		for _, width := range []string{"", " -w 100", " -w 120", " -w 160"} { // a pipe has 80
			got := typeIn(t, "diff "+lock.ID()+width)
			require.Zero(t, got.code, got.stderr)
			assert.LessOrEqual(t, strings.Count(got.stdout, "\n"), 60, "shorten the idea of %s, or move lines to a step", lock.Name)
			assert.Contains(t, got.stdout, lock.Idea+"\n")
			assert.NotContains(t, got.stdout, "Still wrong")
		}
	}
}

func TestDiff7ShowsTheShopsCheck(t *testing.T) {
	out := typeIn(t, "diff 7").stdout
	for _, code := range []string{"token <= s.highest", "token != s.highest", "locklab.WithFence("} {
		assert.Contains(t, out, code)
	}
}

func TestDiffUnfoldsOneStepOrAll(t *testing.T) {
	code := []string{"redis.NewScript(", "defer func()", "WithoutCancel(", "Still wrong"}
	for line, want := range map[string][]string{
		"diff 5":              code[:1],
		"diff 5 --step defer": code[1:2],
		"diff 5 --all":        code,
		"diff 1 5":            code[:3],
		"diff 1 5 --all":      code,
	} {
		out := typeIn(t, line+" --width 200").stdout
		shown := slices.DeleteFunc(slices.Clone(code), func(text string) bool { return !strings.Contains(out, text) })
		assert.Equal(t, want, shown, line)
	}
	assert.Regexp(t, `(?m)^  defer +\+3 -3  release after a panic too$`, typeIn(t, "diff 5").stdout)
}

func TestDiffIsUnifiedOnRequestOrWhenNarrow(t *testing.T) {
	for line, unified := range map[string]bool{"diff 4": false, "diff 4 --unified": true, "diff 4 --width 79": true} {
		assert.Equal(t, unified, strings.Contains(typeIn(t, line).stdout, "+++ stage4_uuid_check"), line)
	}
}

func TestDiffAndCompareRefuseBadUsage(t *testing.T) {
	for line, want := range map[string]string{
		"diff":                        "usage:",
		"diff 1":                      "no stage comes before stage1_setnx",
		"diff 0 4":                    `no stage "0"`,
		"diff 3 9":                    `no stage "9"`,
		"diff 5 --step nap":           `no step "nap"; choose one of: defer, cancel, header`,
		"diff 5 5 --step defer":       "this diff has none",
		"diff 5 --step defer --all":   "not both",
		"diff 4 --width 0":            "must be from 40 to 1000",
		"diff 4 --width 99999999":     "must be from 40 to 1000",
		"compare 3 4":                 "usage:",
		"compare 3 4 nap":             `no scenario "nap"`,
		"compare 3 4 pause --width 9": "must be from 40 to 1000",
	} {
		got := typeIn(t, line)
		assert.Equal(t, 2, got.code, line)
		assert.Contains(t, got.stderr, want, line)
		assert.Empty(t, got.stdout, line)
	}
}
