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
		Short: "Draw a map or a world, and try it out",
		Long:  "Edit one map, or with a folder a whole world. A missing file starts a new map, and a missing\nfolder, written with a slash at its end, a new world. A .zip can be seen and played, but not changed.",
		Args:  needs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.File, options.DataDir = args[0], dataDir(cmd)
			return tui.Edit(cmd.Context(), options)
		},
	}
	addASCIIFlag(cmd, &options.ASCII)
	return cmd
}
