package real_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real"
	"example.com/locklab/internal/real/proc"
	"example.com/locklab/internal/story"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// playWith plays a schedule, and calls before ahead of each move.
func playWith(c real.Config, schedule string, before func(model.Move)) (failuresim.Result, error) {
	moves, err := model.ParseSchedule(schedule)
	if err != nil {
		return failuresim.Result{}, err
	}
	lock, err := real.Open(context.Background(), c)
	if err != nil {
		return failuresim.Result{}, err
	}
	run := lock.Direct(func(d *story.Director) {
		real.DriverOf(d).BeforeMove = before
		story.Moves(moves)(d)
	})
	return failuresim.ResultOf(run), lock.Close()
}

func TestADelayHidesNoFlaw(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, lock string
		nodes      int
		ttl, delay time.Duration
		before     model.Action
		schedule   string
		want       model.Property
	}{
		{
			"the lock's own timeout runs out", "redlock", 3, 3 * time.Second, 600 * time.Millisecond, model.Send,
			"v1.A-try.A-send.A-send.A-partition-r3.down-r2.1s.heal-r2.B-try.B-send.B-send.B-send", model.Overlap,
		},
		{
			"a deadline in the value runs out", "deadline in the value", 1, 500 * time.Millisecond, 600 * time.Millisecond, model.Pass,
			"v1.A-try.A-lost-reply.A-send.1s.A-again", model.LateRelease,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			config := config(t, "lock", c.lock)
			config.Nodes, config.TTL = c.nodes, c.ttl
			r, err := playWith(config, c.schedule, func(m model.Move) {
				if m.Action == c.before {
					time.Sleep(c.delay)
					c.delay = 0
				}
			})
			require.NoError(t, err)
			assert.Contains(t, r.Broken, c.want, r.Timeline())
		})
	}
}

func TestCallsThatStillRetryADownNodeEndBeforeTheNextCall(t *testing.T) {
	t.Parallel()
	c := config(t, "script", "try=>!get k;DAWDLE;!get k;locklab busy")
	c.Nodes, c.TTL = 3, 200*time.Millisecond
	lock := real.New(t.Context(), c)
	const a, b, lastNode = 1, 2, 3
	run := lock.Direct(func(d *story.Director) {
		d.DoAt(lastNode, model.Nobody, model.Down)
		d.Try(a)
		d.Try(b)
		d.DoAt(lastNode, model.Nobody, model.Heal)
		d.Do(b, model.Again)
		assert.False(t, d.Status(a).Calling)
	})
	require.NoError(t, lock.Close())
	assert.NoError(t, run.CutShort)
}

func TestALockThatTakesItsTimeToRefuseKeepsItsVerdict(t *testing.T) {
	t.Parallel()
	c := config(t, "script", "try=>!get k;DAWDLE;locklab busy")
	c.TTL = 200 * time.Millisecond
	r, err := only(t, "pause", c)
	require.NoError(t, err)
	assert.Contains(t, r.Summary, "This is not a lock")
}

func TestWaitersThatRaceForAnExpiredLockAreUnfairEveryTime(t *testing.T) {
	t.Parallel()
	sideBySide(t, []string{"1", "2", "3", "4"}, func(t *testing.T, _ string) {
		c := config(t, "script", "wait=>WAIT;locklab working", "finish=>locklab done")
		c.TTL = 2 * time.Second
		r, err := playWith(c, "v1.A-try.A-send.B-wait.B-send.A-step.A-step.C-wait.C-send.end", nil)
		require.NoError(t, err)
		assert.Contains(t, r.Broken, model.Unfair, r.Timeline())
	})
}

func TestWaitersThatQueueForAnExpiredLockAreServedInOrder(t *testing.T) {
	t.Parallel()
	sideBySide(t, []string{"stage8_handoff", "prodlock"}, func(t *testing.T, name string) {
		c := config(t, "lock", name)
		c.TTL = 2 * time.Second
		r, err := playWith(c, "v1.A-try.A-send.B-wait.B-send.C-wait.C-send.A-crash.end", nil)
		require.NoError(t, err)
		assert.Equal(t, failuresim.Held, r.Outcome, r.Timeline())
		assert.Regexp(t, "(?s)B: reads stock.*C: reads stock", r.Timeline())
	})
}

// playAndTell is a run for another process to freeze. A's watchdog should keep B out.
func playAndTell() {
	c := real.Config{Command: []string{os.Args[0], "lock", "stage6_watchdog"}, TTL: time.Second, Startup: time.Minute}
	r, err := playWith(c, "v1.A-try.A-send.A-slow.270s.B-try.B-send", func(m model.Move) {
		if m.Action == model.Pass {
			fmt.Println("time passes")
		}
	})
	if fmt.Println(err); len(r.Trace) > 0 {
		fmt.Println("the holder is", r.Trace[len(r.Trace)-1].Lock.Holder)
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // so that it is still there to be frozen
}

func TestAStallWhileTimePassesCostsNoLease(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), config(t).Command[0], "play")
	in, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, proc.Start(cmd))

	lines := bufio.NewScanner(out)
	require.True(t, lines.Scan())
	require.NoError(t, proc.Freeze(cmd.Process))
	time.Sleep(1100 * time.Millisecond)
	require.NoError(t, proc.Thaw(cmd.Process))
	require.NoError(t, in.Close())

	last := ""
	for lines.Scan() {
		last = lines.Text()
	}
	require.NoError(t, cmd.Wait())
	assert.Equal(t, "the holder is A", last)
}
