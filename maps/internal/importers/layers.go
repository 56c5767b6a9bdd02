package importers

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// These mark a layer, or a tile's property, as one that blocks.
var (
	blockingWords = []string{"collision", "collisions", "collide", "collides", "collidable", "blocking", "blocked", "solid", "obstacle", "obstacles"}
	wallWords     = []string{"wall", "walls"}
)

// hasWord reports whether a whole run of letters in name is one of words, in any case.
func hasWord(name string, words []string) bool {
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(words, strings.ToLower(run)) {
			return true
		}
	}
	return false
}

// A rule is a way to tell what is blocked. says is for people.
type rule func() (blocked *canvas, says string, err error)

// layered is a map in layers, of which some block.
type layered struct {
	// names holds each layer's name, after those of its groups, with slashes between.
	names []string
	// paint returns what is on some of the layers, by their index.
	paint func(chosen []int) (*canvas, error)
	// byTiles are tried after the blocking words, and before the word wall.
	byTiles []rule
}

// read returns the cells that the wanted layers block, or with none the first rule that finds any.
func (l layered) read(format string, s *source) (Result, error) {
	if len(l.names) == 0 {
		return Result{}, errors.New("it has no layer that could say what is blocked; add one of tiles or objects in Tiled, or an IntGrid in LDtk")
	}
	if len(s.Layers) > 0 {
		chosen, err := l.named(s.Layers)
		if err != nil {
			return Result{}, err
		}
		blocked, err := l.paint(chosen)
		if err != nil {
			return Result{}, err
		}
		if blocked.isEmpty() {
			s.note("Nothing there blocks a cell.")
		}
		return blocked.result(format, l.describe(chosen)), nil
	}
	for _, try := range slices.Concat([]rule{l.byWord(blockingWords, "a blocking word")}, l.byTiles, []rule{l.byWord(wallWords, "the word wall")}) {
		blocked, says, err := try()
		if err != nil {
			return Result{}, fmt.Errorf("%w. %s", err, l.advice())
		}
		if blocked != nil && !blocked.isEmpty() {
			return blocked.result(format, says), nil
		}
	}
	return Result{}, errors.New(strings.Join(slices.Concat([]string{"nothing in this " + format + " says what is blocked."}, s.notes, []string{l.advice()}), " "))
}

func (l layered) advice() string {
	return "To choose the layers that block, give --layer with any of: " + list(l.names)
}

func (l layered) byWord(words []string, what string) rule {
	return func() (*canvas, string, error) {
		chosen := indexes(l.names, func(name string) bool { return hasWord(name, words) })
		if chosen == nil {
			return nil, "", nil
		}
		blocked, err := l.paint(chosen)
		return blocked, l.describe(chosen) + ", for " + what + " in the name", err
	}
}

// named returns the layers that have one of the names, or are in a group that has.
func (l layered) named(wanted []string) (chosen []int, err error) {
	for _, name := range wanted {
		found := findByName(l.names, name)
		if found == nil {
			return nil, fmt.Errorf("it has no layer %s that can block. %s", quote(name), l.advice())
		}
		chosen = append(chosen, found...)
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}

func (l layered) describe(chosen []int) string {
	var names []string
	for _, i := range chosen {
		names = append(names, l.names[i])
	}
	if len(names) == 1 {
		return "what is on the layer " + list(names)
	}
	return "what is on the layers " + list(names)
}

// findByName returns the paths of which name is one or more whole parts. Case counts only if that finds any.
func findByName(paths []string, name string) []int {
	has := func(path, name string) bool { return strings.Contains("/"+path+"/", "/"+name+"/") }
	if found := indexes(paths, func(path string) bool { return has(path, name) }); found != nil {
		return found
	}
	return indexes(paths, func(path string) bool { return has(strings.ToLower(path), strings.ToLower(name)) })
}

func indexes(names []string, match func(string) bool) (found []int) {
	for i, name := range names {
		if match(name) {
			found = append(found, i)
		}
	}
	return found
}
