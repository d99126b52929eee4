package redistest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"example.com/locklab/internal/testkit/long"
	"github.com/redis/go-redis/v9"
)

// Start is [Launch] for a test, which stops the server when it ends. With no
// server program it skips the test, or fails it if CI is set.
func Start(t testing.TB, extraArgs ...string) *Server {
	t.Helper()
	return Program("").Start(t, extraArgs...)
}

// Start is [Program.Launch] for a test.
func (p Program) Start(t testing.TB, extraArgs ...string) *Server {
	t.Helper()
	return start(t, p.Launch, extraArgs)
}

// StartTLS is [Program.LaunchTLS] for a test.
func (p Program) StartTLS(t testing.TB, extraArgs ...string) *TLSServer {
	t.Helper()
	return start(t, p.LaunchTLS, extraArgs)
}

// StartCluster is [Program.LaunchCluster] for a test.
func (p Program) StartCluster(t testing.TB, extraArgs ...string) *Cluster {
	t.Helper()
	return start(t, p.LaunchCluster, extraArgs)
}

// StartSentinel is [Program.LaunchSentinel] for a test.
func (p Program) StartSentinel(t testing.TB, extraArgs ...string) *Sentinel {
	t.Helper()
	return start(t, p.LaunchSentinel, extraArgs)
}

// start launches servers and stops them when the test ends. It ends the test if the launch fails.
func start[T interface{ Stop() }](t testing.TB, launch func(...string) (T, error), args []string) T {
	t.Helper()
	long.InRealTime(t)
	launched, err := launch(args...)
	if errors.Is(err, ErrMissing) {
		announceSkip()
		Missing(t, "redis-server")
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(launched.Stop)
	return launched
}

// Missing skips a test for want of a program, or fails it if CI is set.
func Missing(t testing.TB, program string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", program)
	}
	t.Skipf("skipped: install %s to run this test", program)
}

// Client returns a client with default settings, closed when the test ends.
func (s *Server) Client(t testing.TB) *redis.Client {
	rdb := redis.NewClient(&redis.Options{Addr: s.Addr})
	t.Cleanup(func() { _ = rdb.Close() })
	return rdb
}

// announceSkip writes to the terminal itself, once a package, because
// "go test ./..." hides all the output of a package that passes.
var announceSkip = sync.OnceFunc(func() {
	if testing.Verbose() {
		return
	}
	device := "/dev/tty"
	if runtime.GOOS == "windows" {
		device = "CONOUT$"
	}
	terminal, err := os.OpenFile(device, os.O_WRONLY, 0)
	if err != nil {
		return // nobody is watching
	}
	defer terminal.Close()
	dir, _ := os.Getwd()
	fmt.Fprintf(terminal, "skip\t%s: tests on a real server; install redis-server to run them\n", filepath.Base(dir))
})
