package main

import "github.com/spf13/cobra"

func mapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "map",
		Short: "Check, measure, import and export maps",
		Args:  onlySubcommands,
		RunE: func(*cobra.Command, []string) error {
			return usagef("say what to do with the map: check, path, import or export")
		},
	}
	cmd.AddCommand(mapCheckCommand(), mapPathCommand(), mapImportCommand(), mapExportCommand())
	return cmd
}
