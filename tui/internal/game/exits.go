package game

import (
	"slices"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/tui/internal/art"
)

// Exits within so many cells of each other are a pair: a name centred on one could be read as the other's.
const pairAcross, pairDown = 4, 2

var exitStyle = screen.Style{Fg: art.Violet, Bg: labelGround}

// nameExits labels those that are known and on screen.
func (p *play) nameExits(b *screen.Buffer) {
	var few [4]wire.Exit
	exits := append(few[:0], p.ground.exits...)
	for len(exits) > 0 {
		exit := exits[0]
		exits = exits[1:]
		i := slices.IndexFunc(exits, func(e wire.Exit) bool {
			across, down := e.Cell.X-exit.Cell.X, e.Cell.Y-exit.Cell.Y
			return max(across, -across) <= pairAcross && max(down, -down) <= pairDown
		})
		if i < 0 {
			p.label(b, client.SpotOf(exit.Cell), exit.Title, exitStyle)
			continue
		}
		p.namePair(b, [2]wire.Exit{exit, exits[i]})
		exits = slices.Delete(exits, i, i+1)
	}
}

// namePair labels each exit on its side away from the other, and both alike if there is space for that.
func (p *play) namePair(b *screen.Buffer, pair [2]wire.Exit) {
	places := [2][sidePlaces][2]int{p.placesAway(pair[0], pair[1]), p.placesAway(pair[1], pair[0])}
	fits := func(exit, place int) bool {
		return p.spaces.free(places[exit][place][0], places[exit][place][1], screen.Width(pair[exit].Title))
	}
	first := 0
	for place := range sidePlaces {
		if fits(0, place) && fits(1, place) {
			first = place
			break
		}
	}
	var unnamed []wire.Exit
	for i, exit := range pair {
		width := screen.Width(exit.Title)
		place := slices.IndexFunc(places[i][first:], func(at [2]int) bool { return p.spaces.free(at[0], at[1], width) })
		if place < 0 {
			unnamed = append(unnamed, exit)
			continue
		}
		at := places[i][first+place]
		p.spaces.take(at[0], at[1], width)
		p.write(b, at[0], at[1], exit.Title, exitStyle)
	}
	for _, exit := range unnamed {
		p.label(b, client.SpotOf(exit.Cell), exit.Title, exitStyle)
	}
}

// sidePlaces is how many places there are for the name of one of a pair.
const sidePlaces = 3

// placesAway returns where an exit's name may begin without being taken for the other's, the best first.
func (p *play) placesAway(exit, other wire.Exit) [sidePlaces][2]int {
	x, y, _ := p.camera.place(client.SpotOf(exit.Cell))
	width := screen.Width(exit.Title)
	before, after := [2]int{x - 1 - width, y}, [2]int{x + 3, y}
	switch {
	case exit.Cell.X < other.Cell.X:
		return [...][2]int{{x + 2 - width, y - 1}, {x + 2 - width, y + 1}, before}
	case exit.Cell.X > other.Cell.X:
		return [...][2]int{{x, y - 1}, {x, y + 1}, after}
	case exit.Cell.Y < other.Cell.Y:
		return [...][2]int{after, before, {p.centred(x, width), y - 1}}
	}
	return [...][2]int{after, before, {p.centred(x, width), y + 1}}
}
