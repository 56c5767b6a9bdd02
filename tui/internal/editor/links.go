package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/draft"
)

const (
	// linkColour and linkSign mark what the thing at the cursor is wired to.
	linkColour, linkSign = screen.Color(87), '*'
	// namedParts are spelled out for one wire, and the rest counted.
	namedParts = 3
)

// links is what one glyph is wired to.
type links struct {
	words  string
	glyphs []rune
	// of is all that they follow from.
	of linksKey
}

type linksKey struct {
	glyph    rune
	legend   *draft.Legend
	verdicts int
}

// linked returns the links of the thing at the cursor.
func (e *Editor) linked() *links {
	of := linksKey{e.draft.At(e.cursor), e.draft.Legend(), e.checks.verdicts}
	if e.links.of == of {
		return &e.links
	}
	e.links = links{of: of}
	if of.legend.Meaning(of.glyph).Kind <= wiring.Start || !e.checks.known {
		return &e.links
	}
	all := e.wires()
	i := slices.IndexFunc(all, func(p *part) bool { return p.glyph == of.glyph })
	if i < 0 {
		return &e.links
	}
	own := all[i]
	all = slices.DeleteFunc(all, func(p *part) bool { return p != own && p.glyph != 0 && e.checks.cells[p.glyph] == nil })
	var sentences []string
	for _, n := range []end{asked, given} {
		for _, t := range own.ends[n] {
			ends := all.with(n.other(), t)
			others := slices.DeleteFunc(slices.Clone(ends), func(p *part) bool { return p == own })
			if len(others) == 0 && (len(ends) > 0 || n == given && t.Subject == wiring.Has) {
				continue // its own affair, or mere loot
			}
			sentences = append(sentences, wireWords(n, t)+cmp.Or(e.nameAll(others), "nothing yet")+".")
			for _, p := range others {
				if p.glyph != 0 && !slices.Contains(e.links.glyphs, p.glyph) {
					e.links.glyphs = append(e.links.glyphs, p.glyph)
				}
			}
		}
	}
	e.links.words = strings.Join(sentences, " ")
	return &e.links
}

// wireWords begins a sentence on what is at the other end of a wire.
func wireWords(n end, t wiring.Term) string {
	verb, name := [...]string{given: "Sets %s for ", asked: "Gets %s from "}[n], t.String()
	if t.Subject == wiring.Has {
		verb, name = [...]string{given: "Gives %s for ", asked: "Needs %s from "}[n], t.Name
	}
	return fmt.Sprintf(verb, name)
}

// nameAll names some parts, and says where they are.
func (e *Editor) nameAll(parts wires) string {
	var names []string
	for _, p := range parts[:min(len(parts), namedParts)] {
		switch cells := e.checks.cells[p.glyph]; len(cells) {
		case 0:
			names = append(names, p.name)
		case 1:
			names = append(names, fmt.Sprint(p.name, " at ", cells[0]))
		default:
			names = append(names, fmt.Sprintf("%s ×%d", p.name, len(cells)))
		}
	}
	if rest := len(parts) - len(names); rest > 0 {
		names = append(names, fmt.Sprint(rest, " more"))
	}
	return strings.Join(names, " and ")
}

// followWire goes to the next cell, in reading order, that the thing at the cursor is wired to.
// Pressed again, it goes on round the same cells.
func (e *Editor) followWire() {
	if !slices.Contains(e.tour, e.cursor) || e.toured != e.draft.Revision() {
		e.tour, e.toured = []grid.Cell{e.cursor}, e.draft.Revision()
		for _, glyph := range e.linked().glyphs {
			e.tour = append(e.tour, e.checks.cells[glyph]...)
		}
		slices.SortFunc(e.tour, wiring.ReadingOrder)
	}
	if len(e.tour) == 1 {
		e.tour = nil
		e.say("Nothing on this map is wired to this cell.")
		return
	}
	e.jumpTo(e.tour[(slices.Index(e.tour, e.cursor)+1)%len(e.tour)])
}
