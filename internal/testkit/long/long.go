// Package long keeps a plain "go test ./..." quick and steady. It marks the tests that this command skips.
//
//   - [InRealTime] and [Thorough] tests run in CI, and whenever -run or -bench is given.
//   - The long tests, which call [Only], run when the environment variable LOCKLAB_LONG is set. All others then run too.
package long

import (
	"flag"
	"os"
	"testing"
)

// Enabled reports whether the long tests were asked for.
func Enabled() bool { return os.Getenv("LOCKLAB_LONG") != "" }

// Only skips the test unless the long tests were asked for. The reason says what makes the test long.
func Only(t testing.TB, reason string) {
	t.Helper()
	if !Enabled() {
		t.Skip(reason + "; set LOCKLAB_LONG=1 to run it")
	}
}

// InRealTime marks a test that waits for real servers or processes. It should not share the machine
// with another package's searches, as it would under a plain "go test ./...".
func InRealTime(t testing.TB) {
	t.Helper()
	skipByDefault(t, "it runs in real time")
}

// Thorough marks a test of locklab's own tools that computes for some seconds.
func Thorough(t testing.TB) {
	t.Helper()
	skipByDefault(t, "it takes some seconds")
}

func skipByDefault(t testing.TB, reason string) {
	t.Helper()
	isNamed := flag.Lookup("test.run").Value.String() != "" || flag.Lookup("test.bench").Value.String() != ""
	if !isNamed && os.Getenv("CI") == "" && !Enabled() {
		t.Skip(reason + "; name it with -run, or run all such tests with -run .")
	}
}
