package checkout

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/locklab/internal/course"
)

// A CompileError holds what the compiler wrote.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

// runLimit is for what the grader's own limits cannot reach, such as an init
// function that never returns.
const runLimit = 10 * time.Minute

// Run compiles an exercise with its test, and lets that answer the request on
// stdout. It returns what the lock itself printed in the run that was shown.
func (c Checkout) Run(ctx context.Context, exercise string, r Request, stdout io.Writer) (printed string, err error) {
	words := r.Words()
	temp, err := os.MkdirTemp("", "locklab-check-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(temp)

	folder, binary := path.Dir(course.Go.File(exercise)), filepath.Join(temp, exercise+".exe")
	if err := c.compile(ctx, exercise, binary); err != nil {
		return "", err
	}
	request, err := json.Marshal(r)
	if err != nil {
		return "", err
	}

	ctx, cancel := context.WithTimeoutCause(ctx, runLimit, errors.New(words.Say("run.too-long", runLimit)))
	defer cancel()
	var stderr tail
	cmd := exec.CommandContext(ctx, binary, "-test.run=^TestCheck$")
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Path(folder), stdout, &stderr
	cmd.Env = append(cmd.Environ(), requestVariable+"="+string(request), "GOTRACEBACK=single", "GOGC=400") // searches make much garbage, and keep little
	err = cmd.Run()

	if answer, ok := answers[cmd.ProcessState.ExitCode()]; ok {
		_, printed, _ = strings.Cut(string(stderr), printMark)
		return printed, answer
	}
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if cmd.ProcessState == nil {
		return "", err
	}
	return "", crashError(words, string(stderr), folder, cmd.ProcessState)
}

const testFile = `//go:build check

package %s

import (
	"testing"

	"example.com/locklab/internal/course/grade"
)

func TestCheck(t *testing.T) { grade.%s(t, %[1]q, %[3]s) }
`

// TestFile returns the text of an exercise's check_test.go.
func TestFile(exercise string) string {
	if path.Base(course.Go.File(exercise)) == "app.go" {
		return fmt.Sprintf(testFile, exercise, "TestApp", "Sell")
	}
	return fmt.Sprintf(testFile, exercise, "Test", "New")
}

func (c Checkout) compile(ctx context.Context, exercise, binary string) error {
	// The test comes from this program, so that it fits whatever the folder holds.
	folder, test, overlay := path.Dir(course.Go.File(exercise)), binary+".go", binary+".json"
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{c.Path(folder + "/check_test.go"): test}})
	if err := errors.Join(err, os.WriteFile(overlay, replace, 0o600), os.WriteFile(test, []byte(TestFile(exercise)), 0o600)); err != nil {
		return err
	}
	// Without debugging symbols, the linker takes about half as long.
	cmd := exec.CommandContext(ctx, "go", "test", "-c", "-tags=check", "-vet=off", "-ldflags=-s -w", "-overlay", overlay, "-o", binary, "./"+folder)
	cmd.Dir = c.Root
	output, err := cmd.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("the go command is not on your PATH, and your lock needs compiling.\nInstall Go from https://go.dev/dl")
	case err != nil && len(output) > 0:
		return &CompileError{runnerLines.ReplaceAllString(string(output), "")}
	}
	return err
}

var (
	runnerLines = regexp.MustCompile(`(?m)^(# |FAIL).*\n`)
	crashLine   = regexp.MustCompile(`(?m)^(panic|fatal error): .*`)
)

// crashError cuts a stack trace down to its cause and the learner's own line.
func crashError(words course.Words, stderr, folder string, state *os.ProcessState) error {
	at := crashLine.FindStringIndex(stderr)
	if at == nil {
		lines := strings.Split(strings.TrimSpace(stderr), "\n")
		return errors.New(strings.TrimSpace(words.Say("run.ended", state, fmt.Sprintf("%.300s", lines[len(lines)-1]))))
	}
	cause := words.Say("run.crashed", fmt.Sprintf("%.300s", stderr[at[0]:at[1]]))
	ownLine := regexp.MustCompile(regexp.QuoteMeta(folder) + `/[^/\s]+\.go:\d+`)
	if place := ownLine.FindString(stderr[at[1]:]); place != "" {
		cause += "\n" + place
	}
	return errors.New(cause)
}

// A tail keeps the end of what is written to it.
type tail []byte

const tailBytes = 256 << 10

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-tailBytes, 0):]
	return len(p), nil
}
