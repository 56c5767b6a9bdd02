package sim

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// table holds each run's figures, by the name of its row.
type table map[string][][]float64

// newTable returns a table whose medians and ranges are logged when the test ends.
func newTable(t *testing.T, columns ...string) table {
	rows := table{}
	t.Cleanup(func() {
		var text strings.Builder
		fmt.Fprintf(&text, "median (range):\n| | runs | %s |", strings.Join(columns, " | "))
		for _, name := range slices.Sorted(maps.Keys(rows)) {
			fmt.Fprintf(&text, "\n| %s | %d |", name, len(rows[name]))
			for i := range columns {
				figures := rows.sorted(name, i)
				fmt.Fprintf(&text, " %.1f (%.1f to %.1f) |", rows.median(name, i), figures[0], figures[len(figures)-1])
			}
		}
		t.Log(text.String())
	})
	return rows
}

func (rows table) add(name string, figures ...float64) { rows[name] = append(rows[name], figures) }

func (rows table) sorted(name string, column int) (figures []float64) {
	for _, run := range rows[name] {
		figures = append(figures, run[column])
	}
	slices.Sort(figures)
	return figures
}

func (rows table) median(name string, column int) float64 {
	figures := rows.sorted(name, column)
	return (figures[(len(figures)-1)/2] + figures[len(figures)/2]) / 2
}

func (rows table) mean(name string, column int) (sum float64) {
	for _, run := range rows[name] {
		sum += run[column]
	}
	return sum / float64(len(rows[name]))
}
