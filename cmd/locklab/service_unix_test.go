//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestServiceRefusesBadUsage(t *testing.T) {
	const given = "service --request true --check true "
	for line, want := range map[string]string{
		"service":                               "give --request CMD and --check CMD",
		given + "./server":                      "Put -- before the command",
		given + "--request a --request b":       "once, or twice",
		given + "--via postgres://u:secret@h:1": "--via takes HOST:PORT",
		given + "--wait 0":                      "more than 0",
		given + "--accept nonsense":             "no mistake has the ID",
		given + "--replay nonsense":             "is not a run",
	} {
		got := typeIn(t, line)
		assert.Equal(t, 2, got.code, line)
		assert.Contains(t, got.stderr, want, line)
		assert.NotContains(t, got.stderr, "secret")
	}
}

func TestAServiceThatDoesNothingGetsNoVerdict(t *testing.T) {
	long.InRealTime(t)
	t.Parallel()
	got := typeIn(t, "service --json --request true --check true")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stdout, `"verdict": "no-verdict"`)
}

func TestNoChildOutlivesAnInterruptedService(t *testing.T) {
	t.Parallel()
	needPs(t)
	const withAChild = "sleep 60 & echo $$ $! > pids; wait"
	cmd := process(t, "service", "--request", "true", "--check", "true", "--", "sh", "-c", withAChild)
	require.NoError(t, cmd.Start())
	var pids []string
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(filepath.Join(cmd.Dir, "pids"))
		pids = strings.Fields(string(text))
		return len(pids) == 2
	}, time.Minute, 10*time.Millisecond)

	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.EqualError(t, cmd.Wait(), "exit status 1")
	assert.Eventually(t, func() bool {
		return len(liveProcesses(t, func(pid, _ string) bool { return pid == pids[0] || pid == pids[1] })) == 0
	}, 30*time.Second, 10*time.Millisecond)
}
