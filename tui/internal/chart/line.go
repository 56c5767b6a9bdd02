package chart

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
)

// What a line pays, beyond 1 for a column, so that it runs straight and keeps clear of others.
const (
	rowCost, turnCost, crossCost, shareCost = 2, 3, 4, 25
	// maxSearch states reach across any chart that fits a few screens, and maxSteps bounds them for all lines. Past either, a line is left out.
	maxSearch, maxSteps = 60_000, 2_000_000
)

// Line joins two rooms.
type Line struct {
	From, To string
	OneWay   bool
	Marks    []Mark
}

// Mark is one character of a line.
type Mark struct {
	At    grid.Cell
	Glyph rune
}

// heading indexes steps.
type heading uint8

const (
	east heading = iota
	south
	west
	north
)

func (h heading) opposite() heading { return (h + 2) % 4 }

var (
	steps = [...]grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	heads = []rune("▸▾◂▴")
	// joints is by the headings on which lines leave a cell, a bit for each.
	joints = []rune(" ─│╭──╮┬│╰│├╯┴┤┼")
)

// stride is a cell, and the heading on which it was entered.
type stride struct {
	at      grid.Cell
	heading heading
}

func (s stride) next(h heading) stride {
	return stride{grid.Cell{X: s.at.X + steps[h].X, Y: s.at.Y + steps[h].Y}, h}
}

// router finds the lines' ways, one after another.
type router struct {
	labels map[grid.Cell]string
	// drawn indexes joints.
	drawn map[grid.Cell]uint8
	spent int
}

// connect draws the branches of the trees, and then finds ways for the other lines.
func (c *Chart) connect(branches, others []Line) {
	r := router{labels: map[grid.Cell]string{}, drawn: map[grid.Cell]uint8{}}
	for name, at := range c.Places {
		for x := range LabelWidth {
			r.labels[grid.Cell{X: at.X + x, Y: at.Y}] = name
		}
	}
	for _, line := range branches {
		c.Lines = append(c.Lines, r.draw(line, branch(c.Places[line.From], c.Places[line.To])))
	}
	for _, line := range others {
		c.Lines = append(c.Lines, r.draw(line, r.route(c.Places[line.From], c.Places[line.To], line.To)))
	}
	for _, line := range c.Lines {
		for i, m := range line.Marks {
			line.Marks[i].Glyph = cmp.Or(m.Glyph, joints[r.drawn[m.At]])
			c.include(m.At)
		}
	}
}

// draw gives a line the marks of a way. Only an arrow has its glyph yet.
func (r *router) draw(line Line, way []stride) Line {
	for i := 1; i < len(way)-1; i++ {
		m := Mark{At: way[i].at}
		r.drawn[m.At] |= 1<<way[i].heading.opposite() | 1<<way[i+1].heading
		if line.OneWay && i == len(way)-2 {
			m.Glyph = heads[way[i+1].heading]
		}
		line.Marks = append(line.Marks, m)
	}
	return line
}

// branch returns the way from a label to one in the next column, with a cell of each.
func branch(from, to grid.Cell) []stride {
	s, fork := stride{at: grid.Cell{X: from.X + LabelWidth - 1, Y: from.Y}}, (from.X+LabelWidth-1+to.X)/2
	way := []stride{s}
	for s.at != to {
		switch {
		case s.at.X != fork || s.at.Y == to.Y:
			s = s.next(east)
		case s.at.Y < to.Y:
			s = s.next(south)
		default:
			s = s.next(north)
		}
		way = append(way, s)
	}
	return way
}

// route returns the cheapest way from one label to another, with a cell of each, or nil. It is A* over a queue of buckets.
func (r *router) route(from, to grid.Cell, target string) (way []stride) {
	type visit struct{ stride, before stride }
	left := func(c grid.Cell) int {
		return max(to.X-c.X, c.X-to.X-LabelWidth+1, 0) + rowCost*max(to.Y-c.Y, c.Y-to.Y)
	}
	buckets, came := map[int][]visit{}, map[stride]stride{}
	waiting := 0
	add := func(v visit, cost int) {
		buckets[cost+left(v.stride.at)] = append(buckets[cost+left(v.stride.at)], v)
		waiting++
	}
	for x := range LabelWidth {
		for h := range heading(len(steps)) {
			s := stride{grid.Cell{X: from.X + x, Y: from.Y}, h}
			add(visit{s, s}, int(h%2)*max(x-LabelWidth/2, LabelWidth/2-x)*3/2) // up or down, it leaves near the middle
		}
	}
	for total := 0; waiting > 0 && len(came) < maxSearch && r.spent < maxSteps; total++ {
		for ; len(buckets[total]) > 0; buckets[total] = buckets[total][1:] {
			v := buckets[total][0]
			waiting--
			if _, seen := came[v.stride]; seen {
				continue
			}
			came[v.stride] = v.before
			r.spent++
			if r.labels[v.stride.at] == target {
				return trace(came, v.stride)
			}
			for h := range heading(len(steps)) {
				if cost, ok := r.cost(v.stride, h, target); ok {
					add(visit{v.stride.next(h), v.stride}, total-left(v.stride.at)+cost)
				}
			}
		}
	}
	return nil
}

// cost returns that of a step on from a cell, if it can be taken.
func (r *router) cost(s stride, h heading, target string) (int, bool) {
	ahead, turns := s.next(h).at, h != s.heading
	if label := r.labels[ahead]; h == s.heading.opposite() || label != "" && label != target || turns && r.labels[s.at] != "" {
		return 0, false
	}
	cost := 1 + int(h%2)*(rowCost-1)
	if turns {
		cost += turnCost
	}
	if old, used := r.drawn[s.at]; used && !turns && old == []uint8{1<<north | 1<<south, 1<<east | 1<<west}[h%2] {
		cost += crossCost
	} else if used {
		cost += shareCost
	}
	return cost, true
}

func trace(came map[stride]stride, end stride) []stride {
	way := []stride{end}
	for s := end; came[s] != s; s = came[s] {
		way = append(way, came[s])
	}
	slices.Reverse(way)
	return way
}
