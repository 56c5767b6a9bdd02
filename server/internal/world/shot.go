package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// shot is a projectile. It occupies nothing, and sweeps every cell it crosses.
type shot struct {
	Object
	by     *Object
	attack *rules.AttackKind
	damage int
	// left is how many more cells it flies, and nextAt when it enters the next.
	left    int
	nextAt  rules.Millis
	pierced []grid.ID
	spent   bool
}

// fire launches a blow's projectiles: one ahead, and Radius more on each side.
func (r *Room) fire(by *Object, from grid.Cell, attack *rules.AttackKind, damage int) {
	ahead := from.Step(by.Facing, 1)
	if !r.board.At(ahead).Crossable() {
		return
	}
	for lane := -attack.Radius; lane <= attack.Radius; lane++ {
		start := ahead.Step(sideways(by.Facing), lane)
		if !r.board.At(start).Crossable() || !r.board.InSight(ahead, start) {
			continue
		}
		step := attack.Speed.Step()
		s := &shot{by: by, attack: attack, damage: damage, left: attack.Reach - 1, nextAt: r.now + step}
		s.Object = Object{
			Template: attack.Projectile(), Name: attack.Shot, Step: step,
			Pose: rules.Pose{Cell: start, Facing: by.Facing, State: rules.Moving},
		}
		if r.sweep(s); !s.spent {
			r.add(&s.Object)
			r.shots = append(r.shots, s)
		}
	}
}

func (r *Room) updateShots() {
	r.shots = slices.DeleteFunc(r.shots, func(s *shot) bool {
		r.fly(s)
		if s.spent {
			r.remove(&s.Object)
		}
		return s.spent
	})
}

func (r *Room) fly(s *shot) {
	r.sweep(s) // someone may have stepped onto its cell
	for moved := false; !s.spent && s.nextAt <= r.now; moved = true {
		next := s.Cell.Step(s.Facing, 1)
		if s.left == 0 || !r.board.At(next).Crossable() {
			// One that has just got here stays for a tick, to be seen at its end.
			s.spent = !moved
			return
		}
		s.left, s.nextAt = s.left-1, s.nextAt+s.Step
		r.move(&s.Object, next)
		r.sweep(s)
	}
}

// sweep hits the foe on the shot's cell, if any.
func (r *Room) sweep(s *shot) {
	target := r.creatureAt(s.Cell)
	if !r.foes(s.by, target) || slices.Contains(s.pierced, target.ID) {
		return
	}
	r.hurt(target, s.by, s.damage)
	if s.Template == rules.PiercingShot {
		s.pierced = append(s.pierced, target.ID)
		return
	}
	s.spent = true
	if s.attack.SplashPercent > 0 {
		r.show(&s.Object, rules.BlastEffect, 1)
		for _, near := range r.foesOn(s.by, rules.Disc(r.board, s.Cell, 1)) {
			if near != target {
				r.hurt(near, s.by, rules.Scale(s.damage, s.attack.SplashPercent))
			}
		}
	}
}
