package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/real/live"
	"example.com/locklab/internal/real/trial"
	"example.com/locklab/internal/show/column"
	"example.com/locklab/internal/show/term"
	"github.com/redis/go-redis/v9"
	"github.com/spf13/cobra"
)

func init() { commands = append(commands, testCommand, adapterCommand) }

func testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [flags] -- COMMAND...",
		Short: "Put a lock in any language through the scenarios",
		Long: `Put a lock in any language through the scenarios, in real time.

COMMAND is started once for each client. It connects to LOCKLAB_HOST and
LOCKLAB_PORT, or to each host:port in LOCKLAB_ADDRS. It gives its lock a TTL of
LOCKLAB_TTL_MS, and speaks in lines:

  it reads   try KEY, wait KEY    take the lock, once or waiting, and work
             finish, throw        return from the work, or throw from it
  it writes  locklab ready        started
             locklab working [TOKEN]
             locklab lost         the lock has told the work that it is gone
             locklab done, locklab busy, locklab error TEXT
             locklab unsupported

The folder languages/ has one to copy for Java, Python and Node.`,
		Example: `  locklab test -- python3 adapter.py
  locklab test --redis localhost:6379 -- java -jar locks.jar redisson
  locklab test --require long-work,partition -- node adapter.js
  locklab test --nodes 3 -- locklab adapter redlock`,
		Args: func(cmd *cobra.Command, args []string) error { return takes(1, len(args))(cmd, args) },
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	asJSON := flags.Bool("json", false, "print JSON")
	only := flags.StringSlice("scenario", nil, "play only the scenario `NAME`")
	require := flags.StringSlice("require", nil, "exit 1 unless the scenarios `a,b` hold")
	real := addCommandFlags(cmd)
	for _, flag := range []string{"scenario", "require"} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(storyNames(), cobra.ShellCompDirectiveNoFileComp)))
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		all := column.Scenarios(real.Nodes)
		chosen, badChoice := scenariosFlag(cmd, "scenario", *only, all)
		required, badRequirement := scenariosFlag(cmd, "require", *require, all)
		if badChoice != nil || badRequirement != nil {
			return errors.Join(badChoice, badRequirement)
		}
		all = slices.DeleteFunc(all, func(s failuresim.Scenario) bool {
			return len(chosen) > 0 && !slices.Contains(chosen, s.Name) && !slices.Contains(required, s.Name)
		})

		var report column.Report
		err := real.with(cmd, args, func(lock *trial.Lock, status term.Screen) error {
			played := 0
			report = column.Run(lock, all, func(cell column.Cell) {
				played++
				showProgress(status, !*asJSON, "%d of %d: %s %s", played, len(all), cell.Scenario.Name, cell.Mark())
			})
			return lock.Refusal()
		})
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, report.JSON())
		} else {
			report.Write(term.Open(cmd.OutOrStdout()))
		}
		return errors.Join(err, report.Failure(), checkRequired(report, required))
	}
	return cmd
}

// scenariosFlag returns the names that a flag has been given, as the course spells them.
func scenariosFlag(cmd *cobra.Command, flag string, typed []string, all []failuresim.Scenario) (names []string, _ error) {
	if len(typed) == 0 && cmd.Flag(flag).Changed {
		typed = []string{""} // an empty shell variable must not turn a check off
	}
	lock := course.Stages[0]
	if len(all) > len(failuresim.Scenarios()) {
		lock = course.Redlock
	}
	for _, name := range typed {
		s, err := scenarioArg(lock, strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		names = append(names, s.Name)
	}
	return names, nil
}

func checkRequired(r column.Report, required []string) error {
	var failed []string
	for _, cell := range r.Cells {
		if !cell.OK() && slices.Contains(required, cell.Scenario.Name) {
			failed = append(failed, cell.Scenario.Name)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("required, but did not hold: %s", strings.Join(failed, ", "))
	}
	return nil
}

// adapterCommand is the COMMAND that runs one of our own locks.
func adapterCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "adapter STAGE",
		Short:  "Run a stage for 'locklab test'",
		Hidden: true,
		Args:   takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			stage, err := lockArg(args[0])
			if args[0] == live.NoLock {
				stage = course.NoLock
			} else if err != nil {
				return err
			}
			return adapter.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), func(nodes []redis.UniversalClient, ttl time.Duration) locklab.Locker {
				if stage.NewQuorum != nil {
					return stage.NewQuorum(nodes, ttl)
				}
				return stage.New(nodes[0], ttl)
			})
		},
	}
}
