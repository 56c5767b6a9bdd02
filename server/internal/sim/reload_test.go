package sim

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

const (
	porch = "+++\nstart = true\n[legend]\n1 = { portal = \"tomb\", at = \"1\" }\n+++\n#@.1#\n#...#\n"
	tomb  = "+++\ndark = true\nprivate = true\n[legend]\n1 = { portal = \"porch\", at = \"1\" }\nx = { trap = 900 }\n+++\n#1@....#\n#.....x#\n"
)

// pair is a party of two, of whom ann begins in the tomb.
type pair struct {
	*simulation
	ann, bob *player
}

func newPair(t *testing.T, tombText string, annAt grid.Cell, bobIn string) pair {
	s := newSimulation(t, *firstSeed, parseWorld(t, map[string]string{"porch": porch, "tomb": tombText}), "")
	o := pair{s, s.add("knight", weather{}), s.add("mage", weather{})}
	o.ann.party, o.bob.party, o.ann.saved.Gold = 9, 9, 100
	o.ann.saved.Place = world.Place{Room: world.RoomID{Map: "tomb"}, Cell: annAt, Placed: true}
	o.bob.saved.Room.Map = bobIn
	o.want("both to enter", func() bool { return o.ann.Present && o.bob.Present })
	return o
}

func (o pair) want(what string, done func() bool) {
	if o.t.Helper(); !o.await(5000, done) {
		o.failf("gave up waiting for %s", what)
	}
}

// reload gives the tomb another text, or with "" deletes it.
func (o pair) reload(tombText string) {
	texts := map[string]string{"porch": porch, "tomb": tombText}
	if tombText == "" {
		texts = map[string]string{"porch": "#@..#\n"}
	}
	var err error
	o.atlas, err = o.atlas.With(parseWorld(o.t, texts))
	o.must(err)
	for _, v := range slices.Clone(o.venues) {
		v.do(func(now rules.Millis) { v.Reload(o.atlas, now) })
	}
}

func (p *player) isIn(name string) bool {
	return p.seat != nil && p.Present && p.Room == name && p.seat.venue.World().ID.Map == name
}

// newFall has ann down on the tomb's trap, and bob at its way in.
func newFall(t *testing.T) pair {
	o := newPair(t, tomb, grid.Cell{X: 6, Y: 1}, "tomb")
	o.want("ann to fall", func() bool { return o.ann.Me.Fall != nil })
	return o
}

func TestTheDownedInADarkPrivateRoomOutlastAReload(t *testing.T) {
	t.Parallel()
	o := newFall(t)
	fall, epoch := *o.ann.truth().Fall(), o.ann.Me.Epoch
	o.run(1000)
	o.reload(strings.NewReplacer("x = { trap = 900 }\n", "", "x#", "##").Replace(tomb))
	o.want("ann to get the new map", func() bool { return o.ann.Me.Epoch != epoch })
	ann := o.ann.truth()
	if !ann.Downed() || *ann.Fall() != fall || o.ann.Me.Fall == nil || !o.ann.Map.Grid.Walkable(o.ann.Me.Body.Cell) {
		o.failf("she is on %v with %+v, and her client has %+v; her fall was %+v", ann.Cell, ann.Fall(), o.ann.Me.Fall, fall)
	}
	o.bob.play(100, func() { o.bob.try(rules.Step, grid.Right) })
	o.want("bob to see her down", func() bool { seen := o.bob.Object(ann.ID); return seen != nil && seen.Fall != nil })
	o.want("bob to raise her", func() bool { return o.ann.Me.Fall == nil && o.ann.Me.HP > 0 })
	if !o.ann.isIn("tomb") || o.ann.saved.Gold != 100 {
		o.failf("she is in %s with %d gold", o.ann.Room, o.ann.saved.Gold)
	}
}

func TestTheDownedLoseNothingWithTheirRoom(t *testing.T) {
	t.Parallel()
	o := newFall(t)
	o.reload("")
	o.want("both to be at the start", func() bool { return o.ann.isIn("porch") && o.bob.isIn("porch") })
	if me := o.ann.Me; me.Fall != nil || me.HP == 0 || o.ann.saved.Gold != 100 {
		o.failf("she has %d HP, %d gold and the fall %+v", me.HP, o.ann.saved.Gold, me.Fall)
	}
}

func TestJoinFindsAFriendWhoseRoomHasBecomePrivateOrShared(t *testing.T) {
	t.Parallel()
	shared := strings.Replace(tomb, "private = true\n", "", 1)
	for _, texts := range [][2]string{{shared, tomb}, {tomb, shared}} {
		o := newPair(t, texts[0], grid.Cell{X: 4}, "porch")
		o.reload(texts[1])
		there := o.ann.seat.venue.World().ID
		o.bob.conn.visit.Order(room.Order{Meet: &world.Place{Room: there}})
		o.want("bob to enter the tomb", func() bool { return o.bob.isIn("tomb") })
		if his := o.bob.seat.venue.World().ID; his != there {
			o.failf("ann is in %v, and bob in %v", there, his)
		}
	}
}
