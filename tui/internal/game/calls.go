package game

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// A call shows for callTime. callPause keeps a held key from using up MyPlayer's allowance of chat.
const callTime, callPause rules.Millis = 8000, 2000

// beacon is the spot to which one of the party has called the rest.
type beacon struct {
	name   string
	cell   grid.Cell
	colour screen.Color
	until  rules.Millis
}

// addBeacon shows a call, in place of that caller's last.
func (s *sparks) addBeacon(name string, cell grid.Cell, colour screen.Color, now rules.Millis) {
	s.beacons = slices.DeleteFunc(s.beacons, func(c beacon) bool { return c.name == name })
	s.beacons = append(s.beacons, beacon{name, cell, colour, now + callTime})
}

// call calls the party to MyPlayer's cell.
func (p *play) call() {
	now, here := p.Now(), p.Me.Body.Cell
	if now < p.nextCall || !p.Present {
		return
	}
	p.nextCall = now + callPause
	if p.Say(fmt.Sprintf("/call %d,%d", here.X, here.Y)) && len(p.Party) > 0 {
		p.sparks.addBeacon(p.Me.Name, here, art.Gold, now)
	}
}

// callsFrom reports whether a friend is still by their beacon, which then names them both.
func (p *play) callsFrom(f friend) bool {
	return slices.ContainsFunc(p.sparks.beacons, func(c beacon) bool { return c.name == f.GetName() && c.cell.Within(f.cell, 1, 1) })
}

// drawCalls draws the beacons wider than a cell, since the caller stands on that.
func (p *play) drawCalls(b *screen.Buffer) {
	for _, c := range p.sparks.beacons {
		for i, glyph := range [...]rune{'»', '!', '«'} {
			at := client.SpotOf(c.cell.Step(grid.Right, i-1))
			if x, y, _ := p.camera.place(at); p.spaces.claim(x, y, 2) {
				p.put(b, at, art.Tile{Glyphs: [2]rune{glyph, glyph}, Style: art.Bold(c.colour)})
			}
		}
		if c.name != p.Me.Name {
			p.signpost(b, client.SpotOf(c.cell), c.name, " calls", c.colour)
		}
	}
}
