package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/cango/cango/maps"
)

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

// reportMistakes prints findings itself, so that each line starts with its file. It returns any other error.
func reportMistakes(cmd *cobra.Command, err error) error {
	if mistakes, ok := errors.AsType[*maps.ParseError](err); ok {
		cmd.PrintErrln(mistakes)
		return errReported
	}
	return err
}
