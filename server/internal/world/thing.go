package world

import (
	"cmp"
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// thing is an object of the map that has a state.
type thing struct {
	Object
	*wiring.Entry
	// home is where the map puts it.
	home grid.Cell
	on   bool
	// pressed is set while a plate has weight on it.
	pressed bool
	// shutAt is when a door that was opened by hand shuts, and waiting is set while it is among those ajar.
	shutAt  rules.Millis
	waiting bool
	// once is what a save calls a chest.
	once string
	// group is a crate's.
	group *group
}

// thingKind is how one kind of thing behaves.
type thingKind struct {
	template rules.Template
	name     string
	// update follows its signals, and use answers a player who walks into it. Either may be nil.
	update func(*Room, *thing)
	use    func(*Room, *Player, *thing)
}

// kindOf is a function because what things do leads back to it.
func kindOf(kind wiring.Kind) thingKind {
	return [...]thingKind{
		wiring.Terrain: {rules.Patch, "", nil, nil},
		wiring.Portal:  {rules.Seal, "Portal", (*Room).updateSeal, nil},
		wiring.Door:    {rules.Door, "", (*Room).updateDoor, (*Room).useDoor},
		wiring.Lever:   {rules.Lever, "Lever", (*Room).updateLever, (*Room).pull},
		wiring.Plate:   {rules.Plate, "Plate", (*Room).updatePlate, nil},
		wiring.Crate:   {rules.Crate, "Crate", nil, nil},
		wiring.Chest:   {rules.Chest, "Chest", nil, (*Room).openChest},
		wiring.Trap:    {rules.Trap, "Trap", (*Room).arm, nil},
		wiring.Sign:    {rules.Sign, "Sign", nil, nil},
		wiring.Camp:    {rules.Camp, "Camp", nil, nil},
	}[kind]
}

func newThing(t wiring.Thing) *thing {
	kind, made := kindOf(t.Kind), &thing{Entry: t.Entry, home: t.Cell}
	made.Object = Object{Template: kind.template, Name: cmp.Or(t.Name, kind.name), Pose: rules.Pose{Cell: t.Cell, Facing: grid.Down}, Personal: true, thing: made}
	switch {
	case t.Kind == wiring.Terrain:
		made.Object.Terrain = cmp.Or(t.Terrain, grid.Wall)
	case t.Kind == wiring.Door && t.Key != "":
		made.Template = rules.LockedDoor
	case t.Kind == wiring.Door && t.When != nil:
		made.Template = rules.Gate
	}
	return made
}

// install puts a thing other than a crate on the board, and wires it up. nth counts those of its glyph.
func (r *Room) install(t *thing, nth int) {
	r.things[t.home], t.pressed, t.waiting = t, false, false
	r.installed = append(r.installed, t)
	reads := t.When
	switch t.Kind {
	case wiring.Door:
		r.gated = r.gated || t.Template != rules.Door
		r.coverDoor(t)
	case wiring.Portal:
		r.gated = true
	case wiring.Lever:
		reads = wiring.Condition{{Name: t.Signal}}
	case wiring.Plate:
		reads = wiring.Condition{{Name: t.Signal}}
		r.signal(t.Signal).plates = append(r.signal(t.Signal).plates, t)
	case wiring.Chest:
		// By its number and not its cell, so that redrawing the map does not fill it again.
		t.once = fmt.Sprintf("%s:%c%d", r.ID.Map, t.Glyph, nth)
	case wiring.Trap:
		r.index.at(t.home).traps = append(r.index.at(t.home).traps, t)
	case wiring.Camp:
		r.camps = true
	}
	r.board.Cover(t.home, t.Object.Terrain)
	r.add(&t.Object)
	if update := kindOf(t.Kind).update; update != nil {
		r.listen(reads, t.home, func() { update(r, t) })
	}
}

// turn sets a thing's state, and reports whether that changed it.
func (r *Room) turn(t *thing, on bool) bool {
	changed := t.on != on
	if changed {
		t.on = on
		r.markChanged(&t.Object)
	}
	return changed
}

// bump has p walk into whatever is on c. It reports whether that has made way.
func (r *Room) bump(p *Player, c grid.Cell) bool {
	if o := r.creatureAt(c); o != nil && o.Template == rules.Crate {
		return r.push(p, o.thing)
	}
	if t := r.things[c]; t != nil && kindOf(t.Kind).use != nil {
		kindOf(t.Kind).use(r, p, t)
	}
	return false
}

// updateSeal goes by the signals alone. What a portal asks of a character is seen to as they step on it.
func (r *Room) updateSeal(t *thing) {
	_, shut := t.When.Unmet(func(term wiring.Term) bool {
		return term.Subject == wiring.Signal && r.is(nil, term) || term.Subject != wiring.Signal && !term.Not
	})
	if r.turn(t, !shut) {
		way := "The way down"
		if t.Stair == "" {
			way = "The way to " + r.titleOf(t.Portal)
		}
		r.noteMoved(t.home, way, t.on, "opens", "closes")
	}
}

func (r *Room) titleOf(room string) string {
	if m := r.Maps.Map(room); m != nil {
		return m.Title
	}
	return room
}

func (r *Room) openChest(p *Player, t *thing) {
	effects := t.Effects
	effects.Once = t.once
	missing, locked := r.unmet(p, t.When)
	switch obstacle := r.obstacle(p, &effects); {
	case p.character.did(t.once):
		r.narrate(p, "You have had all that was in this chest.")
	case locked:
		r.narrate(p, r.explain("The chest", missing))
	case obstacle != "":
		r.narrate(p, obstacle)
	default:
		r.narrate(p, "You open the chest.")
		r.narrateAll(p, t.Says)
		r.show(&t.Object, rules.GlowEffect, 1)
		r.reward(p, &effects)
	}
}
