package main

import (
	"flag"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cango/cango/internal/test/promise"
)

var newRelease = flag.String("release", "", "write the commands and flags to this `folder`, for a new release")

func TestCommandsAndFlagsKeepTheirPromises(t *testing.T) {
	promise.Check(t, "../../testdata", "commands.txt", describe(rootCommand()), *newRelease)
}

// describe returns a line for a command, for each of its flags, and the same for those beneath it.
func describe(cmd *cobra.Command) []string {
	lines := []string{strings.TrimSpace(cmd.CommandPath() + strings.TrimPrefix(cmd.Use, cmd.Name()))}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		line := cmd.CommandPath() + " --" + f.Name + " " + f.Value.Type()
		if lines = append(lines, line); f.Shorthand != "" {
			lines = append(lines, line+" -"+f.Shorthand)
		}
	})
	for _, sub := range cmd.Commands() {
		lines = append(lines, describe(sub)...)
	}
	return lines
}
