package game

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// An errand's way stays within errandRange of MyPlayer, which is past the edge of any board.
	errandRange = limits.ViewX + 8
	// errandPatience is how long one goes on without a step or a blow, as at a door that will not open.
	errandPatience rules.Millis = 1500
)

// errand is what a click has asked for: to walk to a cell, to talk to someone, or to fight them.
// It only ever does what keys could, a step at a time, and a key that steps ends it.
type errand struct {
	// target is who was clicked on, or 0.
	target grid.ID
	cell   grid.Cell
	// from is where MyPlayer last got on with it, and at when. nextAt is the time for another try from there.
	from       grid.Cell
	at, nextAt rules.Millis
	// finder searches a square with MyPlayer in the middle, so that a huge map costs no more.
	finder *grid.Finder
}

// runErrand gives the pad the next thing to do, if it is time. It returns when it must be called again.
func (p *play) runErrand() rules.Millis {
	e, here := p.errand, p.Me.Body.Cell
	if e == nil {
		return never
	}
	if e.at == 0 || here != e.from {
		e.from, e.at, e.nextAt = here, p.now, 0
	}
	wait, _ := p.Wait(rules.Step, p.now)
	if _, _, busy := p.pad.Next(); busy || wait > 0 || p.now < e.nextAt {
		return max(p.now+max(wait, 1), e.nextAt)
	}
	in, last := e.next(p)
	if in.Action == rules.Attack {
		e.at = p.now
		// It waits here and not on the pad, so as to aim at where the foe is by then.
		if wait, _ := p.Wait(rules.Attack, p.now); wait > 0 {
			return p.now + wait
		}
	}
	if last || p.now > e.at+errandPatience {
		p.errand = nil
	}
	if in.Action != 0 {
		e.nextAt = p.now + p.Me.Kit.Step
		p.pad.Add(in)
	}
	return p.now + p.Me.Kit.Step
}

// next returns what to do, if anything, and whether that is the end of it.
func (e *errand) next(p *play) (in rules.Intent, last bool) {
	here, o := p.Me.Body.Cell, p.Object(e.target)
	if e.target != 0 && (o == nil || o.State == rules.Dead) {
		return in, true
	}
	if o != nil {
		e.cell = o.Nearest(here)
	}
	if dir, inReach := aimAt(p, o, here); inReach {
		return rules.Intent{Action: rules.Attack, Dir: dir}, false
	}
	if here == e.cell {
		return in, true
	}
	to, found := e.firstStep(p, o, true)
	if !found {
		to, found = e.firstStep(p, o, false)
	}
	if !found {
		p.sparks.float(client.SpotOf(here), "no way on foot", art.Plain(art.Grey), p.now)
		return in, true
	}
	dirs := grid.Dirs()
	dir := dirs[slices.IndexFunc(dirs[:], func(d grid.Dir) bool { return here.Step(d, 1) == to })]
	return rules.Intent{Action: rules.Step, Dir: dir}, to == e.cell && !p.Foe(o)
}

// aimAt returns the way to attack o from a cell, if it is a foe in reach and in line.
func aimAt(p *play, o *client.Object, from grid.Cell) (dir grid.Dir, inReach bool) {
	if !p.Foe(o) {
		return dir, false
	}
	body := p.Me.Body
	body.Cell = from
	return p.Me.Kit.Aim(rules.Attack, body, p.Board(), func(c grid.Cell) bool { return o.Nearest(c) == c })
}

// firstStep returns that of the shortest way to the cell, or to where a foe can be hit from. A careful
// way keeps off all that hurts. No way leads through a portal, nor knows more of the dark than the player does.
func (e *errand) firstStep(p *play, o *client.Object, careful bool) (grid.Cell, bool) {
	if e.finder == nil {
		e.finder = grid.NewFinder(grid.New(2*errandRange+1, 2*errandRange+1))
	}
	here, middle := p.Me.Body.Cell, grid.Cell{X: errandRange, Y: errandRange}
	onMap := func(c grid.Cell) grid.Cell {
		return grid.Cell{X: c.X - middle.X + here.X, Y: c.Y - middle.Y + here.Y}
	}
	ways := p.specialCells(careful)
	pass := func(c grid.Cell) bool {
		c = onMap(c)
		if open, special := ways[c]; special {
			return open
		}
		return p.Board().CanGo(c) || p.Map.Grid.Contains(c) && !p.dark.knows(c)
	}
	to := grid.Cell{X: e.cell.X - here.X + middle.X, Y: e.cell.Y - here.Y + middle.Y}
	if p.Foe(o) {
		to, _ = e.finder.Nearest(middle, pass, func(c grid.Cell) bool {
			_, inReach := aimAt(p, o, onMap(c))
			return inReach
		})
		if to == (grid.Cell{}) {
			return here, false
		}
	}
	path, found := e.finder.Path(middle, to, pass, 0)
	if !found || len(path) == 0 {
		return here, false
	}
	return onMap(path[0]), true
}

// specialCells returns whether to pass those that the board alone would judge wrongly.
func (p *play) specialCells(careful bool) map[grid.Cell]bool {
	ways := map[grid.Cell]bool{}
	for _, o := range p.Objects() {
		switch {
		case o.Template == rules.Door, !careful && (o.Template == rules.LockedDoor || isPlayer(o) && !p.Map.PvP):
			ways[o.Cell] = true
		case careful && o.On && (o.Template == rules.Hazard || o.Template == rules.Trap):
			ways[o.Cell] = false
		}
	}
	for _, o := range p.Objects() {
		for i := 0; careful && i < len(o.Danger); i++ {
			ways[o.Danger[i]] = false
		}
	}
	for _, exit := range p.Map.Exits {
		if p.dark.knows(exit.Cell) {
			ways[exit.Cell] = false
		}
	}
	return ways
}

// drawErrand marks where MyPlayer is walking to.
func (p *play) drawErrand(b *screen.Buffer) {
	if e := p.errand; e != nil && e.target == 0 && p.Board().CanGo(e.cell) {
		p.put(b, client.SpotOf(e.cell), art.Tile{Glyphs: [2]rune{'▸', '◂'}, Style: art.Bold(art.White)})
	}
}
