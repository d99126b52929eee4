//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/locklab/internal/real/live"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A frozenSale is a live sale at the moment when its holder is frozen.
type frozenSale struct {
	*exec.Cmd
	stdout  io.Closer
	stderr  strings.Builder
	workers map[string]string
}

func startFrozenSale(t *testing.T, args ...string) *frozenSale {
	needPs(t)
	s := &frozenSale{Cmd: liveProcess(t, append(args, "--fault", "pause")...)}
	s.Stderr = &s.stderr
	stdout, err := s.StdoutPipe()
	require.NoError(t, err)
	s.stdout = stdout
	require.NoError(t, s.Start())
	for lines := bufio.NewScanner(stdout); !strings.Contains(lines.Text(), "FROZEN"); {
		require.True(t, lines.Scan(), "the sale ended before the freeze")
	}
	s.workers = liveProcesses(t, func(_, parent string) bool { return parent == strconv.Itoa(s.Process.Pid) })
	require.Len(t, s.workers, live.Workers)
	return s
}

func needPs(t *testing.T) {
	if _, err := exec.LookPath("ps"); err != nil {
		redistest.Missing(t, "ps")
	}
}

// liveProcesses returns the state of each matching process, by its id.
func liveProcesses(t *testing.T, match func(pid, parent string) bool) map[string]string {
	table, err := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "state=").Output()
	assert.NoError(t, err)
	states := map[string]string{}
	for line := range strings.Lines(string(table)) {
		if f := strings.Fields(line); match(f[0], f[1]) && f[2][0] != 'Z' {
			states[f[0]] = f[2]
		}
	}
	return states
}

func (s *frozenSale) survivors(t *testing.T) map[string]string {
	return liveProcesses(t, func(pid, _ string) bool { return s.workers[pid] != "" })
}

func TestLiveLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	var g liveGroup
	defer g.Wait()

	// Stage 1's key would stay for ever. Stage 8 has the most keys.
	for signal, stage := range map[syscall.Signal]string{syscall.SIGINT: "1", syscall.SIGTERM: "8", syscall.SIGHUP: "7"} {
		g.run(t, signal.String(), func(t *testing.T) {
			server := redistest.Start(t)
			othersIntact := server.Furnish(t)
			s := startFrozenSale(t, stage, "--redis", server.Addr)

			require.NoError(t, s.Process.Signal(signal))
			require.EqualError(t, s.Wait(), "exit status 1")
			assert.Contains(t, s.stderr.String(), "signal received")
			assert.Empty(t, s.survivors(t))
			othersIntact()
		})
	}

	g.run(t, "closed pipe", func(t *testing.T) {
		server := redistest.Start(t)
		othersIntact := server.Furnish(t)
		s := startFrozenSale(t, "8", "--redis", server.Addr)

		require.NoError(t, s.stdout.Close())
		require.NoError(t, s.Wait())
		othersIntact()
	})

	g.run(t, "server dies", func(t *testing.T) {
		server := redistest.Start(t)
		s := startFrozenSale(t, "1", "--redis", server.Addr)

		server.Kill()
		require.EqualError(t, s.Wait(), "exit status 1")
		assert.Contains(t, s.stderr.String(), "could not remove the keys locklab:")
		assert.Empty(t, s.survivors(t))
	})

	g.run(t, "shop is killed", func(t *testing.T) {
		s := startFrozenSale(t, "1")

		require.NoError(t, s.Process.Kill())
		require.Error(t, s.Wait())
		require.Eventually(t, func() bool { return len(s.survivors(t)) == 0 }, 10*time.Second, 50*time.Millisecond)
	})
}

func TestAnInterruptedAuditStillReportsAndLeavesNoChild(t *testing.T) {
	long.InRealTime(t)
	t.Parallel()
	needPs(t)
	audit := process(t, "audit", "--", os.Args[0], "adapter", "6")
	var report strings.Builder
	audit.Stdout = &report
	require.NoError(t, audit.Start())
	var children map[string]string
	require.Eventually(t, func() bool {
		children = liveProcesses(t, func(_, parent string) bool { return parent == strconv.Itoa(audit.Process.Pid) })
		return len(children) > 4
	}, time.Minute, 100*time.Millisecond)

	require.NoError(t, audit.Process.Signal(os.Interrupt))
	require.EqualError(t, audit.Wait(), "exit status 1")
	assert.Contains(t, report.String(), "The audit is incomplete")
	assert.Empty(t, liveProcesses(t, func(pid, _ string) bool { return children[pid] != "" }))
}
