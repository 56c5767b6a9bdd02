// Package importers reads other tools' map formats, with a file for each. It
// knows nothing of cango's own: package maps turns what it reads into that.
package importers

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/internal/text/suggest"
)

// Options are what the user said about a file. Each but the last is a flag of cango map import.
type Options struct {
	Format, Walls, Level string
	Layers               []string
	// Alone asks for one map, from this file and no other.
	Alone bool
}

// Result is another tool's map as rows of characters, or its puzzles.
type Result struct {
	// Format names the tool, Rule says what is blocked, and Notes what else to know. All are for people.
	Format, Rule string
	Notes        []string

	Rows []maptext.Line
	// Terrain returns what the format means by a character, and an objection if it means nothing.
	// It is nil for a drawing, in which the format gives them no meaning.
	Terrain func(glyph rune) (t grid.Terrain, objection string)
	// InFields marks a drawing whose characters each had a field of their own.
	InFields bool

	Puzzles []Puzzle
}

type format struct {
	name string
	// flags lists those that mean something in this format.
	flags []string
	// owns reports whether a file is in this format, if it is in none of those before.
	owns func(*source) bool
	// read returns a *maptext.Flaw for a mistake that has a place in the file.
	read func(*source) (Result, error)
}

// formats are tried in order. Only the first two are offered XML and JSON.
var formats = []format{
	{"tiled", []string{"--layer"}, isTiled, readTiled},
	{"ldtk", []string{"--layer", "--level"}, isLDtk, readLDtk},
	{"", []string{"--layer", "--level", "--walls"}, isDocument, refuseDocument},
	{"csv", []string{"--walls"}, isCSV, readCSV},
	{"sokoban", []string{"--level"}, isSokoban, readSokoban},
	{"movingai", []string{"--walls"}, isMovingAI, readMovingAI},
	{"unity", []string{"--walls"}, isUnity, readUnity},
	{"text", []string{"--walls"}, func(*source) bool { return true }, readText},
}

// Names returns the names of the formats.
func Names() (names []string) {
	for _, f := range formats {
		if f.name != "" {
			names = append(names, f.name)
		}
	}
	return names
}

// Read returns the map in r, which is the file at path.
func Read(path string, r io.Reader, o Options) (Result, error) {
	s, err := newSource(path, r, o)
	if err != nil {
		return Result{}, err
	}
	i := slices.IndexFunc(formats, func(f format) bool {
		if o.Format == "" {
			return f.owns(s)
		}
		return f.name == o.Format
	})
	if i < 0 {
		return Result{}, fmt.Errorf("there is no format %s; %s", quote(o.Format), suggest.Hint(o.Format, Names()))
	}
	for _, flag := range o.flags() {
		if !slices.Contains(formats[i].flags, flag) {
			return Result{}, fmt.Errorf("%s means nothing in the format %s, which takes %s; leave it out",
				flag, formats[i].name, strings.Join(formats[i].flags, " and "))
		}
	}
	result, err := formats[i].read(s)
	if err != nil {
		return Result{}, err
	}
	result.Notes = s.notes
	return result, nil
}

// flags returns those that were given, of the ones that only some formats take.
func (o Options) flags() (given []string) {
	if len(o.Layers) > 0 {
		given = append(given, "--layer")
	}
	if o.Level != "" {
		given = append(given, "--level")
	}
	if o.Walls != "" {
		given = append(given, "--walls")
	}
	return given
}

// OpensHeader reports whether a file that starts with this line needs importing.
// No cango map starts so, as these characters mean nothing without a legend.
func OpensHeader(line string) bool {
	return line == "type octile" || line == "{" || unityBound.MatchString(line) || opensXML.MatchString(line) || opensJSON.MatchString(line)
}

// maxListed names are more than anyone reads in a message.
const maxListed = 100

// list returns names for a message.
func list(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), maxListed)] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > maxListed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-maxListed))
	}
	return strings.Join(quoted, ", ")
}

// quote returns the start of s in quotes, with anything unprintable escaped.
func quote(s string) string { return fmt.Sprintf("%.120q", s) }
