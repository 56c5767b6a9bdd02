package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// pathWords are the words by which help text asks for a path, and what the shell then offers.
var pathWords = map[string]cobra.ShellCompDirective{
	"file":   cobra.ShellCompDirectiveDefault,
	"path":   cobra.ShellCompDirectiveDefault,
	"folder": cobra.ShellCompDirectiveFilterDirs,
	"dir":    cobra.ShellCompDirectiveFilterDirs,
}

// addCompletions makes the shell offer files or folders wherever the help of cmd
// or a subcommand asks for them, and nowhere else.
func addCompletions(cmd *cobra.Command) {
	cmd.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		word, _ := pflag.UnquoteUsage(flag)
		if offer, ok := pathWords[strings.ToLower(word)]; ok {
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(nil, offer)))
		}
	})
	if cmd.ValidArgsFunction == nil && !cmd.HasSubCommands() {
		cmd.ValidArgsFunction = completeArgument
	}
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
}

func completeArgument(cmd *cobra.Command, given []string, _ string) ([]string, cobra.ShellCompDirective) {
	if words := strings.Fields(strings.ToLower(cmd.Use))[1:]; len(given) < len(words) {
		if offer, ok := pathWords[strings.Trim(words[len(given)], "[]")]; ok {
			return nil, offer
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}
