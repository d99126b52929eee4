package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"github.com/spf13/cobra"
)

// A usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// errReported fails a command whose output has already said why.
var errReported = errors.New("reported")

// printable keeps typed text from acting on the terminal that it is echoed to.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, s)
}

// takes checks the number of arguments, and shows the usage line if it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return usage(cmd)
		}
		return nil
	}
}

func usage(cmd *cobra.Command) error {
	return usageError{fmt.Errorf("usage: %s\nSee '%s --help'", cmd.UseLine(), cmd.CommandPath())}
}

// asUsage makes the error of looking up an argument a mistake in the command line.
func asUsage[T any](found T, err error) (T, error) {
	if err != nil {
		err = usageError{err}
	}
	return found, err
}

func stageArg(typed string) (course.Stage, error) { return asUsage(course.FindStage(typed)) }

// lessonArg is stageArg, but also takes redlock.
func lessonArg(typed string) (course.Stage, error) { return asUsage(course.FindLock(typed)) }

// lockArg is lessonArg, but also takes a "spot the bug" lock, as it was shipped, or the FAQ's lock.
func lockArg(typed string) (course.Stage, error) {
	if p, ok := course.FindPuzzle(strings.ToLower(typed)); ok {
		return course.Stage{Name: p.Name, New: p.New()}, nil
	}
	if strings.EqualFold(typed, course.WithWait.Name) {
		return course.WithWait, nil
	}
	return lessonArg(typed)
}

// refuseOneServer refuses --redis for a lock that needs several.
func refuseOneServer(cmd *cobra.Command, lock course.Stage) error {
	if lock.Nodes > 1 && cmd.Flag("redis").Changed {
		return usageError{fmt.Errorf("--redis names one server, and %s needs %d", lock.Name, lock.Nodes)}
	}
	return nil
}

func stageNames() []string {
	var names []string
	for _, s := range append(slices.Clone(course.Stages), course.Prodlock) {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.Idea))
	}
	return names
}

func lessonNames() []string {
	return append(stageNames(), cobra.CompletionWithDesc(course.Redlock.Name, course.Redlock.Idea))
}

// completes offers, for each argument in turn, the given choices.
func completes(choices ...[]string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(choices) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return choices[len(args)], cobra.ShellCompDirectiveNoFileComp
	}
}

// interruptible returns a context that Ctrl-C ends, for a command that has
// something to clean up or to print first.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}

func scenarioArg(lock course.Stage, typed string) (failuresim.Scenario, error) {
	return asUsage(lock.FindScenario(typed))
}

func scenarioNames() []string {
	var names []string
	for _, s := range failuresim.Scenarios() {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.Story))
	}
	return names
}

// storyNames is scenarioNames, and the stories that only Redlock has.
func storyNames() []string {
	names := scenarioNames()
	for _, s := range course.Redlock.Scenarios() {
		if _, err := course.FindScenario(s.Name); err != nil {
			names = append(names, cobra.CompletionWithDesc(s.Name, s.Story))
		}
	}
	return names
}

func printJSON(cmd *cobra.Command, value any) error {
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetIndent("", "  ")
	return out.Encode(value)
}
