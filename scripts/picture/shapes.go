package main

import (
	"image"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/runenames"
)

// A font's blocks and lines seldom fill their cell exactly, so they are drawn
// here instead, to tile without gaps. Their Unicode names describe their shapes.

// quadrants are in eighths of a cell.
var quadrants = map[string]image.Rectangle{
	"UPPER LEFT":  image.Rect(0, 0, 4, 4),
	"UPPER RIGHT": image.Rect(4, 0, 8, 4),
	"LOWER LEFT":  image.Rect(0, 4, 4, 8),
	"LOWER RIGHT": image.Rect(4, 4, 8, 8),
}

// block draws r if it is a block element, and reports whether it was.
func (p pen) block(r rune) bool {
	switch {
	case r == '▀':
		p.eighths(image.Rect(0, 0, 8, 4))
	case '▁' <= r && r <= '█':
		p.eighths(image.Rect(0, int('█'-r), 8, 8))
	case '▉' <= r && r <= '▏':
		p.eighths(image.Rect(0, 0, 8-int(r-'█'), 8))
	case r == '▐':
		p.eighths(image.Rect(4, 0, 8, 8))
	case '░' <= r && r <= '▓':
		fill(p.picture, p.box, blend(p.bg, p.fg, float64(r-'░'+1)/4))
	case r == '▔':
		p.eighths(image.Rect(0, 0, 8, 1))
	case r == '▕':
		p.eighths(image.Rect(7, 0, 8, 8))
	case '▖' <= r && r <= '▟':
		for name, quadrant := range quadrants {
			if strings.Contains(runenames.Name(r), name) {
				p.eighths(quadrant)
			}
		}
	default:
		return false
	}
	return true
}

// eighths fills part of the cell, given in eighths of its sides.
func (p pen) eighths(part image.Rectangle) {
	scale := func(at image.Point) image.Point { return image.Pt(at.X*p.box.Dx()/8, at.Y*p.box.Dy()/8) }
	fill(p.picture, image.Rectangle{scale(part.Min), scale(part.Max)}.Add(p.box.Min), p.fg)
}

// A weight is the thickness of a line, in strokes. A double line is hollow.
type weight int

const (
	light weight = iota + 1
	heavy
	double
)

var (
	weights = map[string]weight{"LIGHT": light, "SINGLE": light, "HEAVY": heavy, "DOUBLE": double}
	ways    = map[string][]image.Point{
		"UP": {{0, -1}}, "DOWN": {{0, 1}}, "VERTICAL": {{0, -1}, {0, 1}},
		"LEFT": {{-1, 0}}, "RIGHT": {{1, 0}}, "HORIZONTAL": {{-1, 0}, {1, 0}},
	}
)

// An arm is a line from the middle of a cell to one of its sides.
type arm struct {
	way    image.Point
	weight weight
}

// armsOf reads a name such as "BOX DRAWINGS DOWN LIGHT AND RIGHT HEAVY".
func armsOf(name string) (arms []arm) {
	var w weight // a phrase with no weight has that of the one before
	for phrase := range strings.SplitSeq(name, " AND ") {
		words := strings.Fields(phrase)
		if i := slices.IndexFunc(words, func(word string) bool { return weights[word] != 0 }); i >= 0 {
			w = weights[words[i]]
		}
		for _, word := range words {
			for _, way := range ways[word] {
				arms = append(arms, arm{way, w})
			}
		}
	}
	return arms
}

// lines draws r if it is made of solid box-drawing lines, and reports whether it was.
func (p pen) lines(r rune) bool {
	name, ok := strings.CutPrefix(runenames.Name(r), "BOX DRAWINGS ")
	if !ok || strings.Contains(name, "DASH") || strings.Contains(name, "DIAGONAL") {
		return false
	}
	arms := armsOf(name)
	if strings.Contains(name, "ARC") {
		p.arc(arms[0].way.Add(arms[1].way))
		return true
	}
	for _, a := range arms {
		fill(p.picture, p.reach(a.way, a.weight), p.fg)
	}
	for _, a := range arms {
		if a.weight == double {
			fill(p.picture, p.reach(a.way, light), p.bg)
		}
	}
	return true
}

// joint returns the square in the middle of the cell where lines of weight w meet.
func (p pen) joint(w weight) image.Rectangle {
	side := image.Pt(1, 1).Mul(int(w) * p.stroke())
	corner := p.box.Min.Add(p.box.Size().Sub(side).Div(2))
	return image.Rectangle{corner, corner.Add(side)}
}

// reach returns the line from the joint to one side of the cell.
func (p pen) reach(way image.Point, w weight) image.Rectangle {
	joint := p.joint(w)
	return joint.Union(joint.Add(way.Mul(p.box.Dy()))).Intersect(p.box)
}

// arc draws a rounded corner, whose arms lead to the sides that meet at corner.
func (p pen) arc(corner image.Point) {
	joint, thickness := p.joint(light), float64(p.stroke())
	radius := float64(p.box.Dx()/2 - 1)
	for y := p.box.Min.Y; y < p.box.Max.Y; y++ {
		for x := p.box.Min.X; x < p.box.Max.X; x++ {
			// How far the pixel is along each arm, and so how far from the curve.
			u := (float64(x-joint.Min.X) + (1-thickness)/2) * float64(corner.X)
			v := (float64(y-joint.Min.Y) + (1-thickness)/2) * float64(corner.Y)
			off := math.Abs(math.Hypot(max(radius-u, 0), max(radius-v, 0)) - radius)
			if cover := (thickness+1)/2 - off; cover > 0 {
				p.picture.Set(x, y, blend(p.bg, p.fg, min(cover, 1)))
			}
		}
	}
}
