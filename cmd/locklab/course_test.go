package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/source"
	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	shellBlock    = regexp.MustCompile("(?s)```sh(?: go)?\n(.*?)```")
	javaBlock     = regexp.MustCompile("(?s)```sh(?: java)?\n(.*?)```")
	notTyped      = regexp.MustCompile(`^>|#.*| --watch`) // a quotation's mark, a comment, and what would never end
	inAProject    = regexp.MustCompile(`^locklab (init|check|hint|progress|reset)\b`)
	inlineCommand = regexp.MustCompile("`((?:go run ./cmd/)?locklab [^`]+)`")
	slowCommand   = regexp.MustCompile(`^(go|locklab (live|explore|check|hint|export|serve|audit|progress))\b`)
)

func typed(blocks [][]string) (lines []string) {
	for _, match := range blocks {
		for line := range strings.Lines(match[1]) {
			if line = strings.TrimSpace(notTyped.ReplaceAllString(line, "")); line != "" {
				lines = append(lines, strings.TrimPrefix(line, "go run ./cmd/"))
			}
		}
	}
	return lines
}

// courseCommands returns every command line that the course tells people to type.
func courseCommands(t *testing.T) (lines []string) {
	pages := []string{"docs/course/workshop.md", "docs/course/faq.md", "docs/course/from-java.md", "docs/course/checklist.md"}
	for _, stage := range slices.Concat(course.Stages, course.SideLessons) {
		pages = append(pages, stage.Name+"/README.md")
	}
	for _, page := range pages {
		data, err := os.ReadFile(filepath.Join("../..", page))
		require.NoError(t, err)
		text := source.LF(string(data))
		found := append(shellBlock.FindAllStringSubmatch(text, -1), inlineCommand.FindAllStringSubmatch(text, -1)...)
		require.NotEmpty(t, found, page)
		lines = append(lines, typed(found)...)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestTheCoursesCommandsRun(t *testing.T) {
	long.InRealTime(t)
	for _, line := range courseCommands(t) {
		t.Run(line, func(t *testing.T) {
			if slowCommand.MatchString(line) {
				long.Only(t, "this command is slow")
			}
			isExample := strings.HasPrefix(line, "go run ./examples")
			if strings.HasPrefix(line, "locklab reset") || strings.Contains(line, "--kit") || isExample {
				t.Skip("it would change the checkout, or takes minutes; each has a test of its own")
			}
			words := strings.Fields(line)
			cmd := process(t, words[1:]...)
			switch {
			case line == "locklab serve":
				checkServes(t, process(t, "serve", "--addr", "127.0.0.1:0"))
				return
			case words[0] != "locklab":
				cmd = exec.CommandContext(t.Context(), words[0], words[1:]...)
				cmd.Dir, cmd.Env = "../..", append(os.Environ(), "GOBIN="+t.TempDir())
			case len(words) > 1 && slices.Contains([]string{"check", "hint", "audit", "progress"}, words[1]):
				cmd.Dir = "../.." // only these need the checkout
			}
			out, err := cmd.CombinedOutput()
			judgesAnExercise := strings.HasPrefix(line, "locklab check") || line == "locklab audit mylock"
			if judgesAnExercise && cmd.ProcessState.ExitCode() == 1 {
				assert.Contains(t, string(out), "✗", "an unsolved exercise shows its counterexample")
				return
			}
			require.NoError(t, err, "%s", out)
			assert.NotContains(t, string(out), "no tests to run")
		})
	}
}

func TestThePlanRunsInAJavaLearnersProject(t *testing.T) {
	long.Only(t, "it builds and grades a Java project")
	page, err := os.ReadFile("../../docs/zh/workshop.md") // which has the English page's commands, and --lang
	require.NoError(t, err)
	dir := t.TempDir()
	var ran []string
	for _, line := range typed(javaBlock.FindAllStringSubmatch(source.LF(string(page)), -1)) {
		words := strings.Fields(line)
		if words[0] == "cd" {
			dir = filepath.Join(dir, words[1])
		}
		if !inAProject.MatchString(line) {
			continue
		}
		cmd := process(t, words[1:]...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if words[1] == "check" {
			assert.Contains(t, string(out), "✗", "%s: the next level is still to do", line)
		} else {
			require.NoError(t, err, "%s: %s", line, out)
		}
		ran = append(ran, words[1])
	}
	assert.Subset(t, ran, []string{"init", "check", "hint"}, "the plan's commands were not found on the page")
	assert.FileExists(t, filepath.Join(dir, "pom.xml"), "the plan must lead into a Java project")
}

func checkServes(t *testing.T, cmd *exec.Cmd) {
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	first, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(first))
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusOK, response.StatusCode)
}
