package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

func mapGenerateCommand() *cobra.Command {
	seed := seedFlag(1)
	var depth int
	var kind, mapsPath, rulesPath, out string
	var force bool
	cmd := &cobra.Command{
		Use:     "generate --seed S --depth D -o OUT",
		Short:   "Write a floor of the Depths as a map",
		Long:    "Write a floor of the Depths as a map.\nThe same seed, depth, kind, world and rules give the same bytes on every platform.",
		Example: "  cango map generate --seed 7 --depth 3 -o floor.map",
		Args:    needs(0),
	}
	cmd.Flags().Var(&seed, "seed", "the run's `number`")
	addRange(cmd, &depth, "depth", 1, 1, limits.Depth, "the floor's `number`, from 1")
	cmd.Flags().StringVar(&kind, "kind", wiring.PlainStair, "`kind` of floor: "+strings.Join(wiring.FloorKinds, ", "))
	cmd.Flags().StringVar(&mapsPath, "maps", "", "use the vaults and the world.toml of this `world`: a folder or a .zip")
	cmd.Flags().StringVar(&rulesPath, "rules", "", "lay this rules `file` over the world's")
	cmd.Flags().StringVarP(&out, "output", "o", "", "map `file` to write, or - for standard output")
	cmd.Flags().BoolVar(&force, "force", false, "replace the output if it exists")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case out == "":
			return usagef("name the map to write, as in -o floor.map")
		case !slices.Contains(wiring.FloorKinds, kind):
			return usagef("unknown --kind %.40q; %s", kind, suggest.Hint(kind, wiring.FloorKinds))
		}
		depths, err := openDepths(cmd, mapsPath, rulesPath)
		if err != nil {
			return err
		}
		m, text, err := depths.Floor(uint64(seed), depth, kind)
		if err != nil {
			return err
		}
		place, err := writeMap(cmd, out, text, force)
		if err != nil {
			return err
		}
		cmd.PrintErrf("Wrote %s: %s, %d by %d cells.\n", place, m.Title, m.Grid.Width(), m.Grid.Height())
		if len(maps.Checker{}.CheckText(out, text, nil).Findings) > 0 {
			cmd.PrintErrln("It needs its world's rules: keep it beside that world.toml, and give any --rules again, to check or play it.")
		}
		return nil
	}
	return cmd
}

// seedFlag is a --seed that says what it takes.
type seedFlag uint64

func (s *seedFlag) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (*seedFlag) Type() string     { return "uint64" }

func (s *seedFlag) Set(text string) error {
	seed, err := strconv.ParseUint(text, 0, 64)
	if err != nil {
		return fmt.Errorf("give a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	*s = seedFlag(seed)
	return nil
}

// openDepths returns those of a world, or of the built-in one, and tells of each vault that is left out.
func openDepths(cmd *cobra.Command, mapsPath, rulesPath string) (*maps.Depths, error) {
	hostRules, err := readRules(cmd, rulesPath, mapsPath)
	if err != nil {
		return nil, err
	}
	if mapsPath == "" {
		return maps.NewDepths(maps.Builtin(), hostRules)
	}
	world, err := maps.Load(mapsPath)
	if err != nil {
		return nil, err
	}
	reports, err := maps.Checker{Rules: hostRules, RulesFile: rulesPath}.CheckWorld(world)
	if err != nil {
		return nil, err
	}
	for _, finding := range host.VaultFindings(reports) {
		cmd.PrintErrln(finding)
	}
	return maps.NewDepths(world, hostRules)
}
