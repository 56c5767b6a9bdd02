package sim

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
)

// fightSearch is the most strides that a hero takes to get at a foe, or out of a blow.
const fightSearch = 20

// threatens reports whether o is a monster that cannot be walked past.
func (h *hero) threatens(o *client.Object) bool {
	if !h.Foe(o) || o.Template == rules.Rat {
		return false
	}
	here := h.Me.Body.Cell
	return (len(o.Danger) > 0 || o.HP < o.MaxHP || here.Distance(o.Cell) <= guardRange) && h.Board().InSight(here, o.Cell)
}

// danger returns the cells of the wind-ups that the hero has had time to notice.
func (h *hero) danger() (cells []grid.Cell) {
	s := h.sim
	for _, o := range h.Objects() {
		if o.Template == rules.Hazard && o.On && len(o.Danger) == 0 && !h.reckless {
			cells = append(cells, o.Cell)
		}
		if len(o.Danger) == 0 {
			continue
		}
		w := h.warnings[o.ID]
		if w.lands < h.now() && h.now() < o.LandsAt {
			w = warning{o.LandsAt, h.now() + s.between(h.quickest, h.slowest)}
			if s.oneIn(h.lapseEvery) {
				w.noticed += lapse
			}
			h.warnings[o.ID] = w
		}
		if h.now() >= w.noticed && !h.reckless {
			cells = append(cells, o.Danger...)
		}
	}
	return cells
}

// dodge moves toward safety, and reports whether it had to.
func (h *hero) dodge(danger []grid.Cell) bool {
	if h.seeksWound() || !slices.Contains(danger, h.Me.Body.Cell) {
		return false
	}
	safe := func(c grid.Cell) bool { return !slices.Contains(danger, c) }
	foe, way, leaps := h.nearest(h.threatens), h.findWay(fightSearch, nil, safe), h.leaps()
	if h.floor != nil && (way == nil || len(way) > detour) { // it is hemmed in
		leaps = []rules.Action{rules.Jump, rules.Teleport}
	}
	for _, leap := range leaps {
		for _, d := range grid.Dirs() {
			after, refusal := h.Predict(rules.Intent{Action: leap, Dir: d}, h.now())
			if refusal == rules.Done && safe(after.Cell) && h.roomy(after.Cell) && (foe == nil || h.inTouch(after.Cell, foe)) {
				return h.use(leap, d)
			}
		}
	}
	return h.advance(way)
}

// drink has a potion if one is needed or asked for, and reports whether it did.
func (h *hero) drink() bool {
	hp, full := h.Me.HP, int(h.Me.Sheet.GetMaxHp())
	wary := 100*hp < waryPercent*full && h.nearest(func(o *client.Object) bool { return o.Chief != nil }) != nil
	thirsty := wary || 100*hp < thirstPercent*full || h.seeksWound() && hp < full
	if !thirsty || h.sim.now < h.soberAt || h.carried() == 0 {
		return false
	}
	h.Do(rules.Intent{Action: rules.Use}, h.now())
	h.potions++
	h.soberAt = h.sim.now + h.sim.atlas.Rules.Player.PotionCooldown + thinkPause
	return true
}

// reaches reports whether an ability would get to a foe from a cell.
func (h *hero) reaches(a rules.Action, from grid.Cell, foe *client.Object) bool {
	at, ring := foe.Nearest(from), h.sim.atlas.Rules.Classes[h.saved.Class].Ability(a).Shape == rules.Ring
	return (from.X == at.X || from.Y == at.Y || ring) && from.Distance(at) <= h.Me.Kit.Ability(a).Reach && h.Board().InSight(from, at)
}

// fight strikes at a foe, or gets to where it can, and reports whether there is such a place.
func (h *hero) fight(foe *client.Object, danger []grid.Cell) bool {
	here := h.Me.Body.Cell
	if h.seeksWound() && here.Distance(foe.Cell) <= guardRange && h.carried() > 0 {
		return true
	}
	if slices.ContainsFunc(h.fellows, func(other *hero) bool { return other != h && other.seeksWound() && other.quest < h.quest }) {
		return true // it is left for a friend to be hit by
	}
	toward := here.Toward(foe.Nearest(here))
	for _, skill := range h.skillsFor(foe) {
		if (skill == rules.Skill3 || h.reaches(skill, here, foe)) && h.use(skill, toward) {
			return true
		}
	}
	if h.backOff(foe, danger) {
		return true
	}
	if h.reaches(rules.Attack, here, foe) {
		h.try(rules.Attack, toward)
		return true
	}
	return h.advance(h.findWay(fightSearch, danger, func(c grid.Cell) bool { return h.reaches(rules.Attack, c, foe) })) || len(danger) > 0
}
