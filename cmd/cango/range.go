package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
)

// rangeFlag is a whole number within bounds.
type rangeFlag struct {
	value       *int
	least, most int
}

func addRange(cmd *cobra.Command, value *int, name string, initial, least, most int, usage string) {
	*value = initial
	cmd.Flags().Var(rangeFlag{value, least, most}, name, usage)
}

func (r rangeFlag) String() string { return strconv.Itoa(*r.value) }

func (rangeFlag) Type() string { return "int" }

func (r rangeFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < r.least || n > r.most {
		return fmt.Errorf("choose a whole number from %d to %d", r.least, r.most)
	}
	*r.value = n
	return nil
}
