package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/cango/cango/maps"
)

func mapImportCommand() *cobra.Command {
	var out, walls string
	var force bool
	cmd := &cobra.Command{
		Use:   "import FILE -o OUT",
		Short: "Convert a map from another tool",
		Long: "Convert a Unity tilemap collision export, a Moving AI map or any other text grid.\n" +
			"The format is told by content. Width, height and orientation are kept.",
		Example: "  cango map import maze.txt -o maze.map --walls 'X*'",
		Args:    needs(1),
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "map `file` to write")
	cmd.Flags().StringVar(&walls, "walls", "", "further `characters` that are blocked")
	cmd.Flags().BoolVar(&force, "force", false, "replace the output if it exists")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if out == "" {
			return usagef("name the map to write, as in -o cave.map")
		}
		conversion, err := readMapFile(cmd, args[0], func(file string, r io.Reader) (maps.Conversion, error) {
			return maps.Import(file, r, walls)
		})
		if err != nil {
			return err
		}
		if err := writeMapFile(out, conversion.Text, force); err != nil {
			return err
		}
		report := maps.Checker{}.CheckText(out, conversion.Text, nil)
		g := report.Map.Grid
		cmd.PrintErrf("Wrote %s from a %s: %d by %d cells, %d walkable.\n", out, conversion.Format, g.Width(), g.Height(), report.Walkable)
		if conversion.Guessed != "" {
			cmd.PrintErrf("The characters %.60q became floor. To block any, import again with --walls and --force.\n", conversion.Guessed)
		}
		if err := report.Err(); err != nil {
			return fmt.Errorf("the map has too little floor to be played:\n%w", err)
		}
		return nil
	}
	return cmd
}
