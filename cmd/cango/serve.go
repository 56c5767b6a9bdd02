package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/host"
)

func serveCommand() *cobra.Command {
	var s host.Settings
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host a server",
		Args:  needs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if s.TCP == host.Off && s.SSH == host.Off {
				return usagef("both doors are off, so nobody could join")
			}
			if s.MaxPlayers < 1 {
				return usagef("--max-players must be 1 or more")
			}
			s.Data = dataDir(cmd)
			return host.Run(cmd.Context(), s, cmd.OutOrStdout(), cmd.ErrOrStderr(), slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.TCP, "tcp", ":7777", "`address` for cango play, or off")
	flags.StringVar(&s.SSH, "ssh", ":2222", "`address` for ssh, or off")
	flags.StringVar(&s.Maps, "maps", "", "map file or folder to host, at this `path`, instead of the built-in world")
	flags.StringVar(&s.Rules, "rules", "", "rules `file` to lay over the built-in one")
	flags.IntVar(&s.MaxPlayers, "max-players", 500, "how many may play at once")
	return cmd
}
