package explore_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/stage5_lua"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func skipUnlessLong(t *testing.T) {
	long.Only(t, "it takes a while")
}

func caused(f explore.Finding) string {
	return strings.TrimSpace(fmt.Sprint(f.Property, " ", f.Faults, " ", f.Setup))
}

// beyondStage5 audits a lock, and returns the findings that stage 5 does not share.
func beyondStage5(t *testing.T, lock failuresim.Factory) (causes []string) {
	r := explore.Audit(t, lock)
	require.True(t, r.Complete, "%s: %s", r.Reason, r.Culprit)
	for _, f := range r.Findings {
		again, err := failuresim.New(t, lock).Play(f.Schedule)
		require.NoError(t, err)
		assert.Contains(t, again.Broken, f.Property)
		if !course.Stages[4].Shares(f) {
			causes = append(causes, caused(f))
			t.Log(caused(f), f.Schedule)
		}
	}
	return causes
}

func TestAShortCounterexampleHidesNoOtherCause(t *testing.T) {
	long.Thorough(t)
	var overlaps []string
	for _, f := range explore.Audit(t, failsOpen(false)).Findings {
		if f.Property == failuresim.Overlap {
			overlaps = append(overlaps, caused(f))
		}
	}
	assert.Subset(t, overlaps, []string{"overlap [slow]", "overlap [partition]"})
}

func TestSoundLocksAreNotAccused(t *testing.T) {
	skipUnlessLong(t)
	for name, lock := range map[string]failuresim.Factory{
		"closes its goroutine": newJanitor,
		"reentrant": func(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
			return locklab.Reentrant(stage5_lua.New(rdb, ttl))
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Empty(t, beyondStage5(t, lock)) })
	}
}

// Once Redis's clock is a TTL ahead, such a SET answers OK and leaves no key, so every caller gets in.
func TestALockThatExpiresAtAFixedTimeIsAccusedOnlyOfTrustingTheClocks(t *testing.T) {
	skipUnlessLong(t)
	assert.Equal(t, []string{"unguarded [clock-jump]"}, beyondStage5(t, expiresAtAFixedTime))
}

func TestDeletingOnesOwnShareOfSeveralKeysIsNotForeign(t *testing.T) {
	r := explore.Search(t, majorityOfKeys, explore.Bounds{Faults: []failuresim.Action{failuresim.Failover}, MaxFaults: 1})
	assert.True(t, r.Complete, r.Reason)
	assert.Equal(t, []failuresim.Property{"overlap", "lost-update"}, properties(r), r.Findings[0].Result.Timeline())
}

func TestEqualIDsAreNamedAsTheCause(t *testing.T) {
	bounds := explore.Bounds{Faults: []failuresim.Action{failuresim.Failover}, MaxFaults: 1}
	f, found := explore.Search(t, idFromTheClock, bounds).Find(failuresim.ForeignDelete)
	require.True(t, found)
	assert.Contains(t, f.Result.Summary, "equal")
}

// In a test, pass its t in place of nil.
func ExampleAudit() {
	findings := explore.Audit(nil, stage5_lua.New).Findings
	for _, f := range slices.DeleteFunc(findings, func(f explore.Finding) bool { return f.Property != failuresim.LateRelease }) {
		fmt.Println(f.Property, "by", f.Faults, "in", f.Schedule)
	}
	// Output: late-release by [lost-reply] in v1.A-try.A-lost-reply.A-send
}
