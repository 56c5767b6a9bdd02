package game

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// imminent is how long before a blow its cells turn from a warning to an alarm.
	imminent rules.Millis = 300
	// A blow of more than vastCells is too wide to simply step off.
	vastCells = 60
	// breakColour is that of all to do with a blow that a skill can stop.
	breakColour screen.Color = 177
)

var (
	warning      = art.Tile{Glyphs: [2]rune{'×', '×'}, Style: screen.Style{Fg: 167, Bg: art.Blood}}
	alarm        = art.Tile{Glyphs: [2]rune{'×', '×'}, Style: screen.Style{Fg: 217, Bg: art.Alarm, Attr: screen.Bold}}
	breakWarning = art.Tile{Glyphs: [2]rune{'?', '?'}, Style: screen.Style{Fg: 133, Bg: art.Breakable}}
	quietAlarm   = art.Tile{Glyphs: [2]rune{'×', '×'}, Style: screen.Style{Fg: art.White, Bg: art.Blood, Attr: screen.Bold}}
	shelter      = art.Tile{Glyphs: [2]rune{'o', 'k'}, Style: screen.Style{Fg: 157, Bg: art.Shelter, Attr: screen.Bold}}
)

func isVast(o *client.Object) bool { return len(o.Danger) > vastCells }

func isBreakable(o *client.Object) bool { return o.Breakable && len(o.Danger) > 0 }

func (p *play) warningOf(o *client.Object) art.Tile {
	switch {
	case o.LandsAt-p.now <= imminent && p.prefs.on(fewerFlashesOption):
		return quietAlarm
	case o.LandsAt-p.now <= imminent:
		return alarm
	case o.Breakable:
		return breakWarning
	}
	return warning
}

// drawWarnings marks the cells of all but the vast blows.
func (p *play) drawWarnings(b *screen.Buffer) {
	for _, o := range p.Objects() {
		if len(o.Danger) == 0 || isVast(o) {
			continue
		}
		tile := p.warningOf(o)
		for _, c := range o.Danger {
			p.put(b, client.SpotOf(c), tile)
		}
	}
}

// drawVastWarnings marks those thinly, so that what stands there can still be
// read, and marks the safe cells along their edges, even in the dark.
func (p *play) drawVastWarnings(b *screen.Buffer) {
	if !slices.ContainsFunc(p.Objects(), isVast) {
		return
	}
	vast := slices.DeleteFunc(slices.Clone(p.Objects()), func(o *client.Object) bool { return !isVast(o) })
	p.struck.reset(p.camera.inSight())
	for _, o := range vast {
		tile := p.warningOf(o)
		tile.Glyphs[1] = ' '
		for _, c := range o.Danger {
			x, y, _ := p.camera.place(client.SpotOf(c))
			p.struck.take(x, y, 2)
			p.put(b, client.SpotOf(c), tile)
		}
	}
	for _, o := range vast {
		for _, c := range o.Danger {
			for _, d := range grid.Dirs() {
				beside := c.Step(d, 1)
				if x, y, _ := p.camera.place(client.SpotOf(beside)); p.struck.claim(x, y, 2) && p.Board().Walkable(beside) {
					p.put(b, client.SpotOf(beside), shelter)
				}
			}
		}
	}
}

func (p *play) inDanger(c grid.Cell) bool {
	return slices.ContainsFunc(p.Objects(), func(o *client.Object) bool { return slices.Contains(o.Danger, c) })
}

// dangerChanges returns when the next warning turns to an alarm.
func (p *play) dangerChanges() rules.Millis {
	next := never
	for _, o := range p.Objects() {
		if at := o.LandsAt - imminent; len(o.Danger) > 0 && at > p.now {
			next = min(next, at)
		}
	}
	return next
}

// breakRibbon says how to stop a blow that can be stopped, if one is coming.
func (p *play) breakRibbon() ribbon {
	i := slices.IndexFunc(p.Objects(), isBreakable)
	if i < 0 || p.Me.Body.Doing == rules.Dead {
		return ribbon{}
	}
	o := p.Objects()[i]
	left := max(o.LandsAt-p.now, 1)
	r := ribbon{text: "Hit " + o.Name + " with a skill to break it! " + seconds(left), short: "Break it: hit with a skill! " + seconds(left), style: art.Lit(breakColour)}
	if left > 1000 {
		r.changesAt = p.now + untilNextSecond(left)
	}
	return r
}
