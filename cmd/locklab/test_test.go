package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// onStage runs "locklab test" or "locklab audit" on one of our locks.
func onStage(t *testing.T, line, stage string) outcome {
	long.InRealTime(t)
	var stdout, stderr strings.Builder
	code := execute(t.Context(), append(strings.Fields(line), "--ttl", "500ms", "--", os.Args[0], "adapter", stage), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestTestShowsTheBreakAndTheNearestStages(t *testing.T) {
	t.Parallel()
	got := onStage(t, "test --scenario panic-in-work,failover", "5")
	assert.Zero(t, got.code)
	assert.Contains(t, got.stdout, "✗ lost-update: 2 sold, stock fell by 1")
	assert.Contains(t, got.stdout, "SET lock uuid-B")
	assert.NotRegexp(t, "TryDo|Err[A-Z]|context|returns nil", got.stdout, "the lock may be in any language")
	assert.Regexp(t, `panic-in-work +late-release +✓`, got.stdout)
	assert.Contains(t, got.stdout, "this column equals stages 5 and 6.")
	assert.Contains(t, got.stderr, "2 of 2")
}

func TestTestTakesASemaphoreAndAReadWriteLock(t *testing.T) {
	t.Parallel()
	assert.Zero(t, onStage(t, "test --read-write --scenario hold-together --require hold-together", "rwlock").code)

	// The schedule alone says that the lock is a semaphore.
	const resent = "v1.permits-2.A-try.A-send.B-try.B-send.A-step.A-step.A-lost-reply.A-send"
	got := onStage(t, "audit --replay "+resent+".C-try-all.C-send", "semaphore/plain")
	assert.Contains(t, got.stdout, "✗ overlap: permits in use: 3 of 2")
}

func TestTestRequires(t *testing.T) {
	t.Parallel()
	assert.Zero(t, onStage(t, "test --scenario failover --require panic-in-work", "5").code)

	got := onStage(t, "test --json --scenario failover --require failover", "5")
	assert.Equal(t, 1, got.code)
	assert.Equal(t, "locklab: required, but did not hold: failover ✗\n", got.stderr)
	var report struct{ Cells []map[string]any }
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report))
	require.Len(t, report.Cells, 1)
	assert.Subset(t, report.Cells[0], map[string]any{"scenario": "failover", "ok": false, "outcome": "broken"})
}

func TestTestRefusesBadUsage(t *testing.T) {
	for line, want := range map[string]string{
		"test":                                           "usage: locklab test",
		"test --":                                        "usage: locklab test",
		"test --ttl 0 -- x":                              "--ttl 0s",
		"test --scenario nap -- x":                       `no scenario "nap"`,
		"test --require= -- x":                           `no scenario ""`,
		"test --redis nowhere -- x":                      "bad Redis address",
		"test --nodes 6 -- x":                            "must be from 1 to 5",
		"test --scenario split-vote -- x":                "needs several servers",
		"test --permits 0 -- x":                          "must be from 1 to 10",
		"test --permits 2 --read-write -- x":             "choose one",
		"test --read-write --nodes 3 -- x":               "on one server only",
		"test --permits 2 --scenario reader-stream -- x": `no scenario "reader-stream"`,
		"audit --read-write 5":                           "--read-write is for a command",
		"audit --":                                       "usage: locklab audit",
		"audit --accept no-such-id -- x":                 "no mistake has the ID",
		"audit --json --markdown 5":                      "not both",
		"audit --nodes 3 5":                              "--nodes is for a command",
		"audit --replay v2 -- x":                         "format version",
	} {
		got := typeIn(t, line)
		assert.Equal(t, 2, got.code, line)
		assert.Contains(t, got.stderr, want)
	}
}

func TestAFindingCanBePlayedAgain(t *testing.T) {
	t.Parallel()
	got := onStage(t, "audit --replay v1.A-try.A-send.evict.B-try.B-send", "5")
	assert.Zero(t, got.code)
	assert.Contains(t, got.stdout, "✗ overlap: A and B are both in their work")

	got = onStage(t, "audit --replay v1.A-try.A-step", "5")
	assert.Equal(t, 2, got.code)
	assert.Contains(t, got.stderr, `move 2, "A-step"`)
}

func TestTheAuditOfACommandPrintsTheFindingsAsJSON(t *testing.T) {
	long.Only(t, "it runs a whole audit")
	t.Parallel()
	got := onStage(t, "audit --json", "3")
	var report struct{ Findings []map[string]any }
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report), got.stderr)
	require.NotEmpty(t, report.Findings)
	for _, field := range []string{"property", "faults", "setup", "schedule", "summary", "timeline"} {
		assert.Contains(t, report.Findings[0], field)
	}
}

func TestAnAcceptedMistakeFailsNoAudit(t *testing.T) {
	long.Only(t, "it runs a whole audit")
	t.Parallel()
	got := onStage(t, "audit --markdown --accept refusal-extends-lock", "billing")
	assert.Zero(t, got.code, got.stdout)
	assert.Contains(t, got.stdout, "## locklab: ✓ No mistake found, except the 1 that you accept.")
}

func TestTheAuditOfACommandReadsLikeTheGoAudit(t *testing.T) {
	long.Only(t, "it runs a whole audit")
	t.Parallel()
	got := onStage(t, "audit", "billing")
	assert.Equal(t, 1, got.code, got.stderr)
	assert.Contains(t, got.stdout, "Mistake: refusal-extends-lock")
	assert.Contains(t, got.stdout, "✗ 1 mistake: refusal-extends-lock.")
	assert.Regexp(t, `locklab audit --ttl 500ms --replay v1\.A-try\S+ -- \S+ adapter billing`, got.stdout)
	assert.Contains(t, got.stdout, "Not played: cancel (")
}
