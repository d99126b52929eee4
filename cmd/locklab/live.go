package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/real/live"
	"example.com/locklab/internal/real/redisaddr"
	"example.com/locklab/internal/show/term"
	"github.com/spf13/cobra"
)

const liveWorker = "live-worker"

func init() { commands = append(commands, liveCommand, liveWorkerCommand) }

func liveCommand() *cobra.Command {
	var (
		c      live.Config
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "live STAGE",
		Short: "Hold a flash sale with real processes, and kill or freeze one",
		Long: `Hold a flash sale in real time. Worker processes sell a fixed stock under the
lock of STAGE (1 to 8, prodlock, or none), and a fault strikes the holder:

  kill   its process is killed
  slow   it stays healthy, but its work outlasts the TTL
  pause  its process is frozen past the TTL, just before it writes

The sale ends with the damage, counted from the sales record.`,
		Example: `  locklab live none
  locklab live 1 --fault kill     then stage 3
  locklab live 5 --fault slow     then stage 6
  locklab live 6 --fault pause    then stage 7`,
		Args:              takes(1, 1),
		ValidArgsFunction: completes(append(stageNames(), cobra.CompletionWithDesc(live.NoLock, "no lock at all"))),
		RunE: func(cmd *cobra.Command, args []string) error {
			c.Stage, c.Next = live.NoLock, 1
			if !strings.EqualFold(args[0], live.NoLock) {
				stage, err := stageArg(args[0])
				if err != nil {
					return fmt.Errorf("%w\n  or none, to sell with no lock", err)
				}
				if c.Stage, c.Next = stage.Name, 0; stage.Number != 0 && stage.Number < len(course.Stages) {
					c.Next = stage.Number + 1
				}
			}
			if !slices.Contains(live.Faults, c.Fault) {
				return usageError{fmt.Errorf("no fault %.20q; choose none, kill, slow or pause", c.Fault)}
			}
			if cmd.Flags().Changed("redis") {
				if _, err := redisaddr.Parse(c.Redis); err != nil {
					return usageError{err}
				}
			}
			return runLive(cmd, c, asJSON)
		},
	}
	cmd.Flags().StringVar((*string)(&c.Fault), "fault", string(live.None), "the `FAULT`: none, kill, slow or pause")
	cmd.Flags().StringVar(&c.Redis, "redis", "", "use the server at `ADDR`: host:port, redis:// or rediss://")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print only the result, as JSON")

	var faults []string
	for _, f := range live.Faults {
		faults = append(faults, string(f))
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("fault", cobra.FixedCompletions(faults, cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

func runLive(cmd *cobra.Command, c live.Config, asJSON bool) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	c.Worker = []string{self, liveWorker}

	// A closed window or a closed pipe must not skip the cleanup either.
	ctx, stop := interruptible(cmd)
	defer stop()
	ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	signal.Ignore(syscall.SIGPIPE)

	screen := term.Open(cmd.OutOrStdout())
	if asJSON {
		screen = term.Open(io.Discard)
	}
	result, err := live.Run(ctx, c, screen)
	if err != nil || !asJSON {
		return err
	}
	return printJSON(cmd, result)
}

// liveWorkerCommand is how the live sale starts its worker processes.
func liveWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    liveWorker,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return live.Work(cmd.InOrStdin(), cmd.OutOrStdout(), func(name string) (failuresim.Factory, error) {
				if name == live.NoLock {
					return course.NoLock.New, nil
				}
				stage, err := course.FindStage(name)
				return stage.New, err
			})
		},
	}
}
