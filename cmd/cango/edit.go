package main

import (
	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/tui"
)

func editCommand() *cobra.Command {
	options := tui.EditOptions{Playtest: host.Playtest}
	cmd := &cobra.Command{
		Use:   "edit FILE",
		Short: "Draw a map, and try it out; a missing file starts a new one",
		Args:  needs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.File, options.DataDir = args[0], dataDir(cmd)
			return tui.Edit(cmd.Context(), options)
		},
	}
	cmd.Flags().BoolVar(&options.ASCII, "ascii", false, "draw with plain ASCII only")
	return cmd
}
