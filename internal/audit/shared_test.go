package audit

import (
	"slices"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/audit/catalogue"
	"example.com/locklab/internal/judge"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/story"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/rwlock"
	"example.com/locklab/semaphore"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A twin makes an engine for a lock with a flaw, or with that flaw fixed if it is "".
type twin func(t *testing.T, flaw string) *sim.Engine

func hashSemaphore(t *testing.T, flaw string) *sim.Engine {
	return sim.NewSemaphore(bubble.In(t), newHashLock("permit", 2, flaw), 2)
}

func hashSemaphoreOf5(t *testing.T, flaw string) *sim.Engine {
	return sim.NewSemaphore(bubble.In(t), newHashLock("permit", 5, flaw), 5)
}

func hashReadWrite(t *testing.T, flaw string) *sim.Engine {
	return sim.NewReadWrite(bubble.In(t), newHashWaiter("read", flaw), newHashWaiter("write", flaw))
}

// Each flaw has the ID of its mistake, and the story that shows it.
var sharedFlaws = []struct {
	id, story string
	lock      twin
}{
	{"too-many-holders", "whole-then-part", hashSemaphore},
	{"acquire-not-atomic", "part-then-whole", hashSemaphoreOf5},
	{"permit-leaks", "crash-sharing", hashSemaphore},
	{"permit-returned-twice", "release-resent", hashSemaphore},
	{"holders-share-one-expiry", "staggered-leases", hashSemaphore},
	{"too-few-holders", "hold-together", hashReadWrite},
	{"reader-ignores-writer", "whole-then-part", hashReadWrite},
	{"writer-ignores-readers", "part-then-whole", hashReadWrite},
	{"release-frees-other-holders", "one-of-two-leaves", hashReadWrite},
	{"dead-holder-kept-alive", "dead-among-living", hashReadWrite},
	{"dead-waiter-blocks-others", "waiting-writer-dies", hashReadWrite},
	{"waiters-woken-one-at-a-time", "wake-together", hashReadWrite},
	{"writer-starves", "reader-stream", hashReadWrite},
}

func TestAStoryShowsEachFlawOfASharedLockAndNotItsFix(t *testing.T) {
	long.Thorough(t)
	for _, flaw := range sharedFlaws {
		t.Run(flaw.id, func(t *testing.T) {
			flawed := flaw.lock(t, flaw.id)
			findings := withoutUnfair(findingsIn(flawed.Run(story.Named(flaw.story))))
			require.NotEmpty(t, findings)
			assert.Equal(t, flaw.id, causeOf(DesignOf(flawed), findings[0]).ID)

			replayed, err := flawed.Play(findings[0].Schedule)
			require.NoError(t, err)
			assert.Contains(t, replayed.Broken(), findings[0].Property)

			fixed := flaw.lock(t, "").Run(story.Named(flaw.story))
			assert.Equal(t, judge.Held, fixed.Verdict().Outcome())
			assert.Empty(t, fixed.Broken())
		})
	}
}

// withoutUnfair leaves out the limit that comes before a writer starves.
func withoutUnfair(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Property == model.Unfair })
}

func mistakeIDs(r Report) (ids []string) {
	for _, m := range r.Mistakes {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestTheAuditNamesEachFlawOfASharedLock(t *testing.T) {
	long.Only(t, "it audits several locks")
	for _, flaw := range sharedFlaws {
		t.Run(flaw.id, func(t *testing.T) {
			// The scope leaves out only searches that this story does not need, which would take most of the time.
			needs := movesOf(story.Named(flaw.story).Needs)
			scope := Scope{Faults: model.FaultsOf(needs), Setups: append([]model.Setup{}, model.SetupsOf(needs)...)}
			r := Run(t.Context(), Simulated(flaw.lock(t, flaw.id)), Options{Scope: scope, Describe: true})
			assert.Equal(t, []string{flaw.id}, mistakeIDs(r))
			assert.Empty(t, r.Gaps)
		})
	}
}

func TestTheAuditAccusesNoSoundSharedLock(t *testing.T) {
	long.Only(t, "it audits several locks")
	type client = redis.UniversalClient
	ourSemaphore := func(rdb client, ttl time.Duration) locklab.Locker { return semaphore.New(rdb, ttl, 2) }
	ourReader := func(rdb client, ttl time.Duration) locklab.Locker { read, _ := rwlock.New(rdb, ttl); return read }
	ourWriter := func(rdb client, ttl time.Duration) locklab.Locker { _, write := rwlock.New(rdb, ttl); return write }
	for name, engine := range map[string]*sim.Engine{
		"lesson-semaphore":  sim.NewSemaphore(bubble.In(t), ourSemaphore, 2),
		"lesson-rwlock":     sim.NewReadWrite(bubble.In(t), ourReader, ourWriter),
		"a-key-each-permit": sim.NewSemaphore(bubble.In(t), newSlotLock(2), 2),
		"hash-semaphore":    hashSemaphore(t, ""),
		"hash-rwlock":       hashReadWrite(t, ""),
	} {
		t.Run(name, func(t *testing.T) {
			r := Run(t.Context(), Simulated(engine), Options{})
			for _, m := range r.Mistakes {
				t.Errorf("%s:\n%s", m.ID, m.Findings[0].Result.Timeline())
			}
			assert.Empty(t, r.Gaps)
			assert.NotEmpty(t, r.Limits, "no lock survives the loss of its keys")
		})
	}
}

func TestASemaphoreIsHeldToTheNumberOfPermitsThatTheTestWasTold(t *testing.T) {
	for told, want := range map[int]string{2: "too-many-holders", 4: "too-few-holders"} {
		engine := sim.NewSemaphore(bubble.In(t), newHashLock("permit", 3, ""), told)
		findings := findingsIn(engine.Entry())
		require.NotEmpty(t, findings)
		assert.Equal(t, want, causeOf(DesignOf(engine), findings[0]).ID)
	}

	r := Run(t.Context(), Simulated(sim.NewSemaphore(bubble.In(t), newSlotLock(1), 0)), Options{})
	require.NotEmpty(t, r.Gaps)
	assert.Contains(t, r.Gaps[0].Reason, "0 permits is outside the limits of 1 to 10")
}

func TestAScheduleSaysWhichKindOfLockItIsFor(t *testing.T) {
	play := func(engine *sim.Engine, schedule string) (sim.Run, error) {
		moves, err := model.ParseSchedule(schedule)
		require.NoError(t, err)
		return engine.Play(moves)
	}
	run, err := play(hashSemaphore(t, ""), "v1.A-try.A-send")
	require.NoError(t, err)
	assert.Equal(t, "v1.permits-2.A-try.A-send", model.FormatSchedule(run.Moves))

	_, err = play(hashSemaphoreOf5(t, ""), "v1.permits-2.A-try")
	require.ErrorContains(t, err, "is for a semaphore with 2 permits, but this is a semaphore with 5 permits")
	_, err = play(sim.New(bubble.In(t), newSlotLock(1)), "v1.read-write.A-try-read")
	require.ErrorContains(t, err, "is for a read-write lock, but this is an exclusive lock")
	_, err = play(hashReadWrite(t, ""), "v1.A-try-read.read-write")
	require.ErrorContains(t, err, "it can only be the first move")
	_, err = play(hashSemaphore(t, ""), "v1.permits-2.A-try-read")
	require.ErrorContains(t, err, "not possible now")
}

func TestEachMistakeOfSeveralHoldersHasATest(t *testing.T) {
	var tested []string
	for _, flaw := range sharedFlaws {
		tested = append(tested, flaw.id)
	}
	for _, e := range catalogue.All() {
		if e.Section == "Several holders" {
			assert.Contains(t, tested, e.ID)
		}
	}
}
