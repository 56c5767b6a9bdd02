package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/cmd/cango/internal/settings"
)

func configCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "config",
		Short: "Print a settings file for cango serve, with every default explained",
		Args:  needs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			flags := pflag.NewFlagSet("serve", pflag.ContinueOnError)
			new(host.Settings).Declare(flags)
			return settings.Print(cmd.OutOrStdout(), flags)
		},
	}
}
