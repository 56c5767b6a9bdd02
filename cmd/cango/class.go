package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/rules"
)

// classFlag is a --class that takes only a class.
type classFlag string

func (c *classFlag) String() string { return string(*c) }
func (*classFlag) Type() string     { return "class" }

func (c *classFlag) Set(class string) error {
	if class = strings.ToLower(class); !slices.Contains(rules.Classes, class) {
		return errors.New("choose knight, archer or mage")
	}
	*c = classFlag(class)
	return nil
}

func addClassFlag(cmd *cobra.Command, class *string) {
	cmd.Flags().Var((*classFlag)(class), "class", "class of a new character: knight, archer or mage")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("class", cobra.FixedCompletions(rules.Classes, cobra.ShellCompDirectiveNoFileComp)))
}
