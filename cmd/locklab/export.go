package main

import (
	"errors"
	"fmt"

	"example.com/locklab/internal/course/checkout"
	"example.com/locklab/internal/web"
	"github.com/spf13/cobra"
)

func init() { commands = append(commands, exportCommand) }

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write the workbench as a static site",
		Long: `Write the matrix, runs, diffs, lessons and slides as one file, DIR/index.html,
which works from disk and on any static host.

With --game, "Break it" works too, on any static host but not from disk. That
compiles the locks to WebAssembly, so it needs Go and a copy of locklab's source.

An index.html that is already there is replaced only if it is an unedited export.`,
		Example:           "  locklab export site\n  locklab export --game site",
		Args:              takes(1, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	withGame := cmd.Flags().Bool("game", false, `compile "Break it" for the browser too`)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] == "" {
			return usageError{errors.New("the folder's name is empty")}
		}
		if *withGame {
			return exportWithGame(cmd, args[0])
		}
		index, err := web.Export(args[0])
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Open it in a browser.\n\"Break it\" runs Go code, so it needs --game, or 'locklab serve'.\n", printable(index))
		return nil
	}
	return cmd
}

func exportWithGame(cmd *cobra.Command, dir string) error {
	root, err := checkout.Find()
	if err != nil {
		return errors.New("--game compiles the locks, so it needs Go and a copy of locklab's source.\n" +
			"Clone or unpack the repository, cd into it, and run this command again")
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	fmt.Fprintln(cmd.ErrOrStderr(), "Compiling the game to WebAssembly. The first time, that can take a few minutes.")
	index, err := web.ExportWithGame(ctx, dir, string(root))
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, and the game beside it.\nPut the folder on any static host: from disk, all but the game works.\n", printable(index))
	return nil
}
