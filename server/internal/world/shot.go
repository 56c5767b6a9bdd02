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
	blow   *rules.Blow
	damage int
	// left is how many more cells it flies, and nextAt when it enters the next.
	left    int
	nextAt  rules.Millis
	pierced []grid.ID
	spent   bool
}

// fire launches a blow's projectiles: one ahead, and Radius more on each side.
func (w *World) fire(by *Object, blow *rules.Blow, damage int) {
	ahead := by.Cell.Step(by.Facing, 1)
	if !w.board.At(ahead).Crossable() {
		return
	}
	for lane := -blow.Radius; lane <= blow.Radius; lane++ {
		start := ahead.Step(sideways(by.Facing), lane)
		if !w.board.At(start).Crossable() || !w.board.InSight(ahead, start) {
			continue
		}
		step := blow.Speed.Step()
		s := &shot{by: by, blow: blow, damage: damage, left: blow.Reach - 1, nextAt: w.now + step}
		s.Object = Object{
			Template: blow.Projectile(), Name: blow.Shot, Step: step,
			Pose: rules.Pose{Cell: start, Facing: by.Facing, State: rules.Moving},
		}
		if w.sweep(s); !s.spent {
			w.add(&s.Object)
			w.shots = append(w.shots, s)
		}
	}
}

func (w *World) updateShots() {
	w.shots = slices.DeleteFunc(w.shots, func(s *shot) bool {
		w.fly(s)
		if s.spent {
			w.remove(&s.Object)
		}
		return s.spent
	})
}

func (w *World) fly(s *shot) {
	w.sweep(s) // someone may have stepped onto its cell
	for moved := false; !s.spent && s.nextAt <= w.now; moved = true {
		next := s.Cell.Step(s.Facing, 1)
		if s.left == 0 || !w.board.At(next).Crossable() {
			// One that has just got here stays for a tick, to be seen at its end.
			s.spent = !moved
			return
		}
		s.left, s.nextAt = s.left-1, s.nextAt+s.Step
		w.move(&s.Object, next)
		w.sweep(s)
	}
}

// sweep hits the foe on the shot's cell, if any.
func (w *World) sweep(s *shot) {
	target := w.creatureAt(s.Cell)
	if !w.foes(s.by, target) || slices.Contains(s.pierced, target.ID) {
		return
	}
	w.hurt(target, s.by, s.damage)
	if s.Template == rules.PiercingShot {
		s.pierced = append(s.pierced, target.ID)
		return
	}
	s.spent = true
	if s.blow.SplashPercent > 0 {
		w.show(&s.Object, rules.BlastEffect, 1)
		for _, c := range rules.Disc(w.board.Grid, s.Cell, 1) {
			if near := w.creatureAt(c); near != target && w.foes(s.by, near) {
				w.hurt(near, s.by, s.damage*s.blow.SplashPercent/100)
			}
		}
	}
}
