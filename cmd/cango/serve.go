package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/cmd/cango/internal/settings"
	"github.com/cango/cango/internal/hosting"
)

// gcPercent is below Go's 100 because a server's heap is nearly all long-lived
// connections: it makes little garbage, and has no use for that much spare memory.
const gcPercent = 50

func serveCommand() *cobra.Command {
	var s host.Settings
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host a server",
		Long: "Host a server. Every flag can also be a variable (CANGO_MAX_PLAYERS) or a key in\n" +
			"the --config file (max_players), in that order of precedence.",
		Args: needs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := settings.Apply(cmd.Flags()); err != nil {
				return usageError{err}
			}
			if err := s.Check(cmd.Flags()); err != nil {
				return usageError{err}
			}
			s.Data = dataDir(cmd)
			return runServer(cmd, s)
		},
	}
	cmd.Flags().String(settings.FileFlag, "", "settings `file`; cango config prints one")
	s.Declare(cmd.Flags())
	return cmd
}

func runServer(cmd *cobra.Command, s host.Settings) error {
	outliveReaders()
	output := host.NewOutput()
	log, err := s.Logger(output)
	if err != nil {
		return err
	}
	output.Start(cmd.ErrOrStderr(), func(dropped int) { log.Warn("the log could not be written for a while", "lines_dropped", dropped) })
	defer output.Flush()
	hosting.Of(&s.Server).DroppedLogLines = output.Dropped
	for _, stray := range settings.Strays(cmd.Flags()) {
		log.Warn(stray)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if s.Metrics == host.Off {
		runtime.MemProfileRate = 0 // since nobody could ask for the profile
	}
	ready := func(line string) {
		go debug.FreeOSMemory() // of checking the world

		go func() { // since standard output may be the same full pipe
			output.Flush()
			fmt.Fprintln(cmd.OutOrStdout(), line)
		}()
	}
	if err := host.Run(cmd.Context(), s, ready, output, log); err != nil {
		fmt.Fprintln(output, "cango:", err)
		return errReported
	}
	return nil
}
