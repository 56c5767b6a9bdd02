package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/maps"
)

func mapPathCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "path FILE X,Y X,Y",
		Short:   "Print the fewest steps on foot between two cells, or -1",
		Long:    "Print the fewest steps on foot between two cells, or -1 if there is no way.\nOnly terrain counts. X is the column and Y the row, from 0 at the top left.",
		Example: "  cango map path crypt.map 1,1 13,3",
		Args:    needs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			from, err := parseCell(args[1])
			if err != nil {
				return err
			}
			to, err := parseCell(args[2])
			if err != nil {
				return err
			}
			m, err := readMapFile(cmd, args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), fewestSteps(m.Grid, from, to))
			return err
		},
	}
}

func parseCell(text string) (grid.Cell, error) {
	column, row, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(column))
	y, errY := strconv.Atoi(strings.TrimSpace(row))
	if errX != nil || errY != nil {
		return grid.Cell{}, usagef("%q is not a cell; write its column and row, as in 3,1", text)
	}
	return grid.Cell{X: x, Y: y}, nil
}

func fewestSteps(g *grid.Grid, from, to grid.Cell) int {
	if g.Walkable(from) && g.Walkable(to) {
		if path, ok := grid.NewFinder(g).Path(from, to, g.Walkable, 0); ok {
			return len(path)
		}
	}
	return -1
}

func readMapFile(cmd *cobra.Command, path string) (*maps.Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the map: %w", err)
	}
	defer func() { _ = file.Close() }() // only read, so nothing is lost
	m, err := maps.Parse(path, file)
	return m, reportMistakes(cmd, err)
}
