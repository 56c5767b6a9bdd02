package main

import (
	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/rules"
)

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "Print the built-in rules: classes, monsters, items and quests",
		Long:  "Print the built-in rules. Keep what you change in a file, and pass it with --rules.",
		Args:  needs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(rules.Source)
			return err
		},
	}
}

// readRules returns the file that --rules names, if any, and prints its warnings.
func readRules(cmd *cobra.Command, path, mapsPath string) ([]byte, error) {
	return host.ReadRules(path, mapsPath, func(warning string) { cmd.PrintErrln("warning:", warning) })
}
