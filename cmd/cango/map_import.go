package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/maps"
)

func mapImportCommand() *cobra.Command {
	var importer maps.Importer
	var out string
	var force bool
	formats := maps.ImportFormats()
	cmd := &cobra.Command{
		Use:   "import FILE -o OUT",
		Short: "Convert a map from another tool",
		Long: "Convert a map from Tiled, LDtk, a spreadsheet, Unity or Moving AI, or any text grid.\n" +
			"Sokoban levels become a world, and OUT is then a folder. The format is told by content,\n" +
			"and for CSV and Sokoban by the file's ending. Width, height and orientation are kept.",
		Example: "  cango map import town.tmx -o town.map --layer Houses --layer Water\n" +
			"  cango map import maze.txt -o maze.map --walls 'X*'\n" +
			"  cango map import levels.xsb -o puzzles",
		Args: needs(1),
	}
	cmd.Flags().StringVarP(&out, "output", "o", "", "map `file` to write, or - for standard output")
	cmd.Flags().StringVar(&importer.Format, "format", "", "`name` of the format: "+suggest.Either(formats))
	cmd.Flags().StringArrayVar(&importer.Layers, "layer", nil, "`name` of a Tiled or LDtk layer that blocks; may be repeated")
	cmd.Flags().StringVar(&importer.Level, "level", "", "`name` of the one LDtk or Sokoban level to take")
	cmd.Flags().StringVar(&importer.Walls, "walls", "", "further `characters` that are blocked")
	cmd.Flags().BoolVar(&force, "force", false, "replace the output if it exists")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if out == "" {
			return usagef("name the map to write, as in -o cave.map")
		}
		importer.Format = strings.ToLower(importer.Format)
		if importer.Format != "" && !slices.Contains(formats, importer.Format) {
			return usagef("there is no format %q; %s", importer.Format, suggest.Hint(importer.Format, formats))
		}
		imported, err := importer.Import(args[0])
		if err != nil {
			return reportMistakes(cmd, err)
		}
		if imported.Rooms != nil {
			return writeImportedWorld(cmd, imported, out, force)
		}
		return writeImportedMap(cmd, imported, out, force)
	}
	return cmd
}

func writeImportedMap(cmd *cobra.Command, imported maps.Imported, out string, force bool) error {
	place, err := writeMap(cmd, out, imported.Text, force)
	if err != nil {
		return err
	}
	report := maps.Checker{}.CheckText(out, imported.Text, nil)
	g := report.Map.Grid
	cmd.PrintErrf("Wrote %s from the %s: %d by %d cells, %d walkable.\n", place, imported.Format, g.Width(), g.Height(), report.Walkable)
	explainImport(cmd, imported)
	if err := report.Err(); err != nil {
		return fmt.Errorf("the map has too little floor to be played:\n%w", err)
	}
	return nil
}

func writeImportedWorld(cmd *cobra.Command, imported maps.Imported, dir string, force bool) error {
	if dir == standardOutput {
		return usagef("these levels become a folder, which cannot go to standard output; name one, as in -o puzzles")
	}
	// Refusing before the first write keeps two worlds from being mixed.
	for name := range imported.Rooms {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil && !force {
			return errMapExists(dir)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder for the levels: %w", err)
	}
	for name, text := range imported.Rooms {
		if err := writeMapFile(filepath.Join(dir, name), text, force); err != nil {
			return err
		}
	}
	cmd.PrintErrf("Wrote %s from the %s: a room for each level, %d in all. Play it with: cango --maps %[1]s\n", dir, imported.Format, len(imported.Rooms))
	explainImport(cmd, imported)
	// The folder may have held other rooms.
	reports, err := maps.Checker{}.Check(dir)
	for _, report := range reports {
		err = errors.Join(err, printFindings(cmd.ErrOrStderr(), report))
		if report.Err() != nil {
			err = cmp.Or(err, errReported)
		}
	}
	return err
}

func explainImport(cmd *cobra.Command, imported maps.Imported) {
	cmd.PrintErrf("Blocked: %s.\n", imported.Rule)
	for _, note := range imported.Notes {
		cmd.PrintErrln(note)
	}
	if imported.Guessed != "" {
		cmd.PrintErrf("The characters %.60q became floor. To block any, import again with --walls and --force.\n", imported.Guessed)
	}
}
