package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/locklab/internal/real/live"
	"example.com/locklab/internal/real/proc"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The test binary stands in for locklab, both as the shop and as its workers.
func init() {
	if len(os.Args) > 1 && (os.Args[1] == "live" || os.Args[1] == "adapter") {
		main()
	}
}

// liveSlots limits the sales under way. Each is four processes, and under the
// race detector a process takes ten times as long to start.
var liveSlots = sync.OnceValue(func() chan struct{} {
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return make(chan struct{}, 4)
	}
	return make(chan struct{}, 20)
})

func liveProcess(t *testing.T, args ...string) *exec.Cmd {
	long.InRealTime(t)
	liveSlots() <- struct{}{}
	t.Cleanup(func() { <-liveSlots() })
	return exec.CommandContext(t.Context(), os.Args[0], append([]string{"live"}, args...)...)
}

// liveGroup runs subtests all at once. A sale mostly waits, and t.Parallel
// would allow only one for each core.
type liveGroup struct{ sync.WaitGroup }

func (g *liveGroup) run(t *testing.T, name string, test func(*testing.T)) {
	g.Go(func() { t.Run(name, test) })
}

type liveCase struct {
	stage, fault    string
	oversold, stuck bool
}

var liveCases = []liveCase{
	{stage: "none", fault: "none", oversold: true},
	{stage: "1", fault: "none"},
	{stage: "1", fault: "kill", stuck: true},
	{stage: "1", fault: "pause"},
	{stage: "2", fault: "slow", oversold: true},
	{stage: "3", fault: "kill"},
	{stage: "5", fault: "slow", oversold: true},
	{stage: "6", fault: "slow"},
	{stage: "6", fault: "pause", oversold: true},
	{stage: "7", fault: "pause"},
	{stage: "8", fault: "kill"},
}

func (c liveCase) check(t *testing.T, flags ...string) {
	cmd := liveProcess(t, append(flags, c.stage, "--fault", c.fault, "--json")...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	var r live.Result
	require.NoError(t, json.Unmarshal(out, &r), "%s", out)

	assert.Equal(t, c.oversold, r.Oversold > 0, "%s", out)
	assert.Equal(t, c.stuck, r.Stuck, "%s", out)
	assert.Len(t, r.Sales, r.Sold)
	if c.stuck {
		assert.Less(t, r.Sold, r.Stock)
	} else {
		assert.Equal(t, r.Stock+r.Oversold, r.Sold, "the whole stock is sold")
	}
}

func TestLiveOutcomes(t *testing.T) {
	t.Parallel()
	var g liveGroup
	defer g.Wait()
	for _, c := range liveCases {
		g.run(t, c.stage+"-"+c.fault, func(t *testing.T) { c.check(t) })
	}

	g.run(t, "text", func(t *testing.T) {
		out, err := liveProcess(t, "7", "--fault", "pause").CombinedOutput()
		require.NoError(t, err, "%s", out)
		for _, want := range []string{"embedded miniredis", "FROZEN", "key has expired", "the shop refuses", "NO DAMAGE"} {
			assert.Contains(t, string(out), want)
		}
		assert.NotContains(t, string(out), "\x1b")
		for line := range strings.Lines(string(out)) {
			assert.LessOrEqual(t, len(line), 81, line)
		}
	})

	g.run(t, "a stall of the machine", func(t *testing.T) {
		cmd := liveProcess(t, "1", "--fault", "none")
		stdout, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		out := bufio.NewReader(stdout)
		for line := ""; !strings.Contains(line, "sells"); {
			line, err = out.ReadString('\n')
			require.NoError(t, err)
		}
		require.NoError(t, proc.Freeze(cmd.Process))
		time.Sleep(live.TTL / 2)
		require.NoError(t, proc.Thaw(cmd.Process))
		rest, _ := io.ReadAll(out)
		require.NoError(t, cmd.Wait())
		assert.Contains(t, string(rest), fmt.Sprint("sells item ", live.Stock))
	})

	// The sales share one server, as a room full of people would.
	g.run(t, "real-server", func(t *testing.T) {
		server := redistest.Start(t)
		othersIntact := server.Furnish(t)
		var g liveGroup
		for _, c := range liveCases {
			// The short run keeps the sales that leave the most to clean up.
			if c.stuck || c.stage == "8" || long.Enabled() {
				g.run(t, c.stage+"-"+c.fault, func(t *testing.T) { c.check(t, "--redis", server.Addr) })
			}
		}
		g.Wait()
		othersIntact()
	})
}

func TestLiveRefusals(t *testing.T) {
	m := miniredis.RunT(t)
	m.RequireAuth("right")
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{nil, 2, "usage: locklab live STAGE"},
		{[]string{"9"}, 2, "or none"},
		{[]string{"5", "--fault", "fire"}, 2, "choose none, kill, slow or pause"},
		{[]string{"5", "--redis", ""}, 2, "bad Redis address"},
		{[]string{"5", "--redis", ":hunter2@" + m.Addr()}, 2, "bad Redis address"},
		{[]string{"5", "--redis", "redis://:hunter2@" + m.Addr()}, 1, "refused the user name or password"},
	} {
		var out strings.Builder
		code := execute(t.Context(), append([]string{"live"}, c.args...), &out, &out)
		assert.Equal(t, c.code, code, fmt.Sprint(c.args))
		assert.Contains(t, out.String(), c.want)
		assert.NotContains(t, out.String(), "hunter2")
	}
}
