// Cango is a real-time multiplayer game for the terminal.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/text/suggest"
)

// The exit statuses.
const (
	success = iota
	failure
	wrongUsage
)

// usageError is a mistake on the command line that only a command itself can see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is a failure that the command has already described.
var errReported = errors.New("failed")

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := untilSignal()
	defer stop()
	root, started := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	switch _, misused := errors.AsType[usageError](err); {
	case err == nil:
		return success
	case misused || !started:
		fmt.Fprintf(os.Stderr, "cango: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return wrongUsage
	case err != errReported:
		fmt.Fprintln(os.Stderr, "cango:", err)
	}
	return failure
}

func rootCommand() *cobra.Command {
	root := soloCommand()
	root.SilenceErrors, root.SilenceUsage = true, true
	usual := cmp.Or(os.Getenv("CANGO_DATA"), filepath.Join(xdg.DataHome, "cango"))
	root.PersistentFlags().String("data", usual, "`folder` for keys, known servers, saves and caches")
	root.AddCommand(playCommand(), watchCommand(), replayCommand(), serveCommand(), botCommand(), editCommand(), rulesCommand(), mapCommand())
	root.AddCommand(configCommand(), adminCommand(), versionCommand(), benchCommand())
	addCompletions(root)
	return root
}

func dataDir(cmd *cobra.Command) string { return cmd.Flag("data").Value.String() }

// onlySubcommands rejects a word that is none of a command's subcommands.
func onlySubcommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var known []string
	for _, sub := range cmd.Commands() {
		known = append(known, sub.Name())
	}
	return fmt.Errorf("unknown command %q; %s", args[0], suggest.Hint(args[0], known))
}

// needs checks the number of arguments against the command's usage line.
func needs(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// needsSome is needs for a usage line that takes one argument or more.
func needsSome(cmd *cobra.Command, args []string) error { return needs(max(len(args), 1))(cmd, args) }
