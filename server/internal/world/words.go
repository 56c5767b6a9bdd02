package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// This file puts the wiring into words: what has moved, and what is missing.

// maxTold is how many of the things that moved are named, the nearest first.
const maxTold = 2

// movement is something that a signal has changed.
type movement struct {
	cell grid.Cell
	text string
}

func (r *Room) noteMoved(c grid.Cell, what string, on bool, ifOn, ifOff string) {
	if !on {
		ifOn = ifOff
	}
	r.moved = append(r.moved, movement{c, what + " " + ifOn})
}

// noteActor has p told of whatever moves next.
func (r *Room) noteActor(p *Player) {
	if !slices.Contains(r.actors, p) {
		r.actors = append(r.actors, p)
	}
}

func (r *Room) tellWhatMoved() {
	for _, p := range r.actors {
		slices.SortStableFunc(r.moved, func(a, b movement) int { return p.Cell.Distance(a.cell) - p.Cell.Distance(b.cell) })
		var told, sentences []string
		for _, s := range r.moved {
			if len(told) < maxTold && !slices.Contains(told, s.text) {
				told, sentences = append(told, s.text), append(sentences, s.text+" "+bearing(p.Cell, s.cell)+".")
			}
		}
		if told != nil && p.OnBoard {
			r.narrate(p, strings.Join(sentences, " "))
		}
	}
	r.moved, r.actors = r.moved[:0], nil
}

func bearing(from, to grid.Cell) string {
	dx, dy := to.X-from.X, to.Y-from.Y
	if from.Within(to, 1, 1) {
		return "beside you"
	}
	var names []string
	if 2*max(dy, -dy) > max(dx, -dx) {
		names = append(names, map[bool]string{true: "north", false: "south"}[dy < 0])
	}
	if 2*max(dx, -dx) > max(dy, -dy) {
		names = append(names, map[bool]string{true: "west", false: "east"}[dx < 0])
	}
	return "to the " + strings.Join(names, "-")
}

// wants says, by what sets a signal, what a door that waits for it needs.
var wants = map[wiring.Kind][2]string{
	wiring.Lever:   {"needs a lever pulled", "needs a lever put back"},
	wiring.Plate:   {"needs weight on a plate", "needs the weight taken off a plate"},
	wiring.Monster: {"stays shut while its guards live", "has been shut for good"},
	wiring.NPC:     {"opens at somebody's word", "has been shut at somebody's word"},
}

// explain says what something needs for a term to hold.
func (r *Room) explain(what string, t wiring.Term) string {
	var needs [2]string
	switch t.Subject {
	case wiring.Has:
		name := t.Name
		if kind := r.Rules.Items[t.Name]; kind != nil {
			name = kind.Name
		}
		needs = [2]string{"needs the " + name, "will not let the " + name + " through"}
	case wiring.Level:
		needs = [2]string{fmt.Sprint("needs level ", t.Level), fmt.Sprint("is only for those below level ", t.Level)}
	case wiring.Flag:
		needs = [2]string{"is not for you, not yet", "is no longer for you"}
	default:
		needs = [2]string{"is worked from somewhere else", "is held shut from somewhere else"}
		if i := slices.IndexFunc(r.placed, func(source wiring.Thing) bool { return r.wiring.Brings(source.Entry, wiring.Term{Name: t.Name}) }); i >= 0 {
			needs = cmp.Or(wants[r.placed[i].Kind], needs)
		}
		if n := len(r.signal(t.Name).plates); n > 1 {
			needs[0] = fmt.Sprintf("needs weight on %d plates at once", n)
		}
	}
	if t.Not {
		return what + " " + needs[1] + "."
	}
	return what + " " + needs[0] + "."
}
