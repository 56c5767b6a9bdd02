package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// den is where a monster lives and comes back to life.
type den struct {
	wiring.Thing
	kind *rules.MonsterKind
	// monster is nil while it is empty. spawnAt is then when it may fill, or 0 if it waits for its signals.
	monster *monster
	spawnAt rules.Millis
	// slain is set for one that sets a signal or is in the Depths, from its death until that resets. brood is the others of its glyph.
	slain bool
	brood *[]*den
	// master is who has summoned its monster, which then does not come back.
	master *monster
}

// updateDen fills a den, unless it has a reason to be empty.
func (r *Room) updateDen(d *den) {
	if d.monster == nil && d.spawnAt == 0 && !d.slain && r.holds(nil, d.When) {
		r.spawn(d)
	}
}

// spawn places a den's monster, beside the den if someone stands on it.
func (r *Room) spawn(d *den) {
	m := &monster{den: d, goal: d.Cell}
	m.Object = Object{
		Template: rules.Monster + rules.Template(d.kind.Type), Name: d.kind.Name, Level: d.Level, Size: d.kind.Size,
		Pose: rules.Pose{Cell: d.Cell, Facing: grid.Down}, monster: m,
	}
	r.drawTrait(m)
	r.ready(m)
	m.Damage = rules.Scale(rules.Grow(d.kind.Damage, r.Rules.Growth.Damage, d.Level), 100+m.Stats.Damage)
	m.Damage = rules.Scale(m.Damage, r.terms.danger)
	m.HP, m.MaxHP, m.Step = r.loneHP(m), r.loneHP(m), max(rules.Quicken(d.kind.Speed.Step(), m.Stats.Speed), Tick)
	fits := func(c grid.Cell) bool { return r.roomFor(&m.Object, c) }
	found := fits(d.Cell)
	if !found {
		m.Cell, found = r.finder.Nearest(d.Cell, func(c grid.Cell) bool { return c.Within(d.Cell, shiftReach, shiftReach) && r.board.Walkable(c) }, fits)
	}
	if !found && d.master == nil {
		r.refillAfter(d, 1000)
	}
	if !found {
		return
	}
	r.add(&m.Object)
	d.monster, r.monsters = m, append(r.monsters, m)
	if d.When != nil || d.master != nil {
		r.notice(m, func(grid.Cell, grid.Cell) bool { return true }) // an ambush knows where its prey is
		m.actAt = r.now + entranceTime
		r.show(&m.Object, rules.BlastEffect, 0)
		r.noteMoved(m.Cell, "Something", true, "stirs", "")
	}
}

// shiftReach is how far from its den a monster may appear: clear of the largest that can stand there.
const shiftReach = 3

// drawTrait makes a monster an elite, now and then. A chief, a summons and one that never starts a fight are not.
func (r *Room) drawTrait(m *monster) {
	percent, d := r.Rules.Growth.ElitePercent, m.den
	if asked := r.wiring.Elites; asked != nil {
		percent = *asked
	} else if d.Level < r.Rules.Growth.EliteLevel {
		return
	}
	if percent == 0 || d.kind.Steadfast || d.master != nil || d.kind.Sight == 0 && percent < 100 || r.dice.layout.IntN(100) >= percent {
		return
	}
	if traits := r.Rules.Affixes("elite"); len(traits) > 0 {
		m.perks = r.hold([]string{traits[r.dice.layout.IntN(len(traits))]}, "", nil)
	}
	if len(m.perks) > 0 {
		m.Trait, m.Stats = m.perks[0].Name, rules.Total(r.Rules.Growth.Elite, m.perkKinds())
		m.Name = m.Trait + " " + m.Name
	}
}

// entranceTime lets players see an ambush before it moves.
const entranceTime = 600

func (r *Room) refillAfter(d *den, wait rules.Millis) {
	d.spawnAt, r.emptyDens = r.now+wait, append(r.emptyDens, d)
}

func (r *Room) refillDens() {
	var due []*den
	r.emptyDens = slices.DeleteFunc(r.emptyDens, func(d *den) bool {
		if r.now >= d.spawnAt {
			due = append(due, d)
		}
		return r.now >= d.spawnAt
	})
	for _, d := range due {
		d.spawnAt = 0
		r.updateDen(d)
	}
}

// clearDen sets a den's signal once all of its glyph are dead.
func (r *Room) clearDen(d *den, slayers []*Player) {
	d.slain = d.Signal != "" || r.ID.IsFloor()
	if d.Signal == "" {
		return
	}
	s := r.signal(d.Signal)
	r.disturb(s.group)
	if !slices.ContainsFunc(*d.brood, func(other *den) bool { return !other.slain }) {
		r.latch(s, true)
		for _, p := range slayers {
			r.noteActor(p)
		}
	}
}

// resetDen takes away a monster that a signal brought, and brings back one that set a signal.
func (r *Room) resetDen(d *den) {
	if d.slain || !r.holds(nil, d.When) {
		r.emptyDen(d)
	}
	d.slain = false
	if d.spawnAt != 0 {
		d.spawnAt = r.now
	}
	r.updateDen(d)
}

func (r *Room) emptyDen(d *den) {
	if m := d.monster; m != nil {
		r.remove(&m.Object)
		d.monster, r.monsters = nil, slices.DeleteFunc(r.monsters, func(other *monster) bool { return other == m })
	}
}
