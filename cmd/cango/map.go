package main

import "github.com/spf13/cobra"

func mapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "map",
		Short: "Check, measure, import, export and generate maps",
		Args:  onlySubcommands,
		RunE: func(*cobra.Command, []string) error {
			return usagef("say what to do with the map: check, path, import, export or generate")
		},
	}
	cmd.AddCommand(mapCheckCommand(), mapPathCommand(), mapImportCommand(), mapExportCommand(), mapGenerateCommand())
	return cmd
}
