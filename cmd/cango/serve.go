package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/cmd/cango/internal/settings"
)

// gcPercent is below Go's 100 because a server's heap is nearly all long-lived
// connections: it makes little garbage, and has no use for that much spare memory.
const gcPercent = 60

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
			log, err := s.Logger(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			for _, stray := range settings.Strays(cmd.Flags()) {
				log.Warn(stray)
			}
			if os.Getenv("GOGC") == "" {
				debug.SetGCPercent(gcPercent)
			}
			s.Data = dataDir(cmd)
			return host.Run(cmd.Context(), s, cmd.OutOrStdout(), cmd.ErrOrStderr(), log)
		},
	}
	cmd.Flags().String(settings.FileFlag, "", "settings `file`; cango config prints one")
	s.Declare(cmd.Flags())
	return cmd
}
