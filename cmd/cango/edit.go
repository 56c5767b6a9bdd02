package main

import (
	"github.com/spf13/cobra"

	"github.com/cango/cango/maps"
	"github.com/cango/cango/server"
	"github.com/cango/cango/tui"
)

func editCommand() *cobra.Command {
	options := tui.EditOptions{Playtest: playtestServer}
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

// playtestServer starts a server that has no data folder, and so saves nothing.
func playtestServer(world *maps.World) (dial dialer, stop func() error, err error) {
	s, err := server.New(server.Config{Maps: world})
	if err != nil {
		return nil, nil, err
	}
	return dialEmbedded(s), s.Close, nil
}
