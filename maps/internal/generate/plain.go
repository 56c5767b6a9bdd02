package generate

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// plain returns a floor of three bare rooms, which is large enough for the monsters of any rules.
func (f *floor) plain() []byte {
	f.canvas = newCanvas(80, 34)
	for _, a := range []area{box(54, 3, 23, 23), box(24, 13, 19, 17), box(2, 2, 9, 7)} {
		r := f.stamp(f.shaped(a.max.X-a.min.X+1, a.max.Y-a.min.Y+1, (*floor).bare), pose{origin: grid.Cell{X: a.min.X - 1, Y: a.min.Y - 1}})
		f.way = append(f.way, r)
	}
	for _, a := range []area{box(43, 22, 11, 2), box(5, 26, 19, 2), box(5, 9, 2, 17)} {
		f.dig(a)
	}
	f.way[0].noBranches = true
	f.start = f.startRoom().bounds.middle()
	f.put(f.start, &wiring.Entry{Kind: wiring.Start})
	f.placeExits()
	f.keepPromise()
	f.populate(f.wilds())
	return f.text()
}
