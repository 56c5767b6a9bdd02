package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// trapWarning is as long as most monsters give.
const trapWarning rules.Millis = 700

func (r *Room) arm(t *thing) {
	if r.turn(t, r.holds(nil, t.When)) {
		t.Windup = nil
		r.noteMoved(t.home, "A trap", t.on, "is armed", "goes still")
	}
}

// updateTrap runs a trap that somebody is near. It keeps time by the room's clock, so those alike strike together.
func (r *Room) updateTrap(t *thing) {
	if w := t.Windup; w != nil && r.now >= w.Lands {
		t.Windup = nil
		r.markChanged(&t.Object)
		if o := r.creatureAt(t.home); r.now < w.Lands+2*Tick && r.foes(&t.Object, o) { // or else nobody was near to be warned
			r.threaten(o.player, blow{by: &t.Object, kind: new(rules.AttackKind), damage: t.Entry.Damage}, w.Cells)
		}
	}
	every := rules.Millis(t.Every.Milliseconds()) / Tick * Tick
	warning := min(trapWarning, every-Tick)
	if t.on && t.Windup == nil && (r.now+warning-rules.Millis(t.Delay.Milliseconds())/Tick*Tick)%every == 0 {
		t.Windup = &Windup{Cells: []grid.Cell{t.home}, Lands: r.now + warning}
		r.markChanged(&t.Object)
	}
}
