package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// maxShots fly in a room at once.
const maxShots = 4000

// shot is a projectile. It occupies nothing, and sweeps every cell it crosses.
type shot struct {
	Object
	blow blow
	// left is how many more cells it flies, and nextAt when it enters the next.
	left    int
	nextAt  rules.Millis
	pierced []grid.ID
	spent   bool
}

// fire launches a blow's projectiles: one ahead, and Radius more on each side.
func (r *Room) fire(b blow, from grid.Cell) {
	by, attack := b.by, b.kind
	ahead := from.Step(by.Facing, 1)
	if !r.board.At(ahead).Crossable() {
		return
	}
	for lane := -attack.Radius; lane <= attack.Radius && len(r.shots) < maxShots; lane++ {
		start := ahead.Step(sideways(by.Facing), lane)
		if !r.board.At(start).Crossable() || !r.board.InSight(ahead, start) {
			continue
		}
		step := attack.Speed.Step()
		s := &shot{blow: b, left: attack.Reach - 1, nextAt: r.now + step}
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
	for _, s := range r.shots[:len(r.shots):len(r.shots)] { // and not those that a hit sets off
		r.fly(s)
	}
	r.shots = slices.DeleteFunc(r.shots, func(s *shot) bool {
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
			if !moved {
				r.spend(s, nil)
			}
			return
		}
		s.left, s.nextAt = s.left-1, s.nextAt+s.Step
		r.move(&s.Object, next)
		r.sweep(s)
	}
}

// sweep hits the foe on the shot's cell, if any.
func (r *Room) sweep(s *shot) {
	b, target := s.blow, r.creatureAt(s.Cell)
	if s.spent || !r.concerns(b, target) || slices.Contains(s.pierced, target.ID) {
		return
	}
	r.affect(b, target)
	if s.Template == rules.PiercingShot {
		s.pierced = append(s.pierced, target.ID)
		return
	}
	if b.kind.SplashPercent > 0 {
		r.show(&s.Object, rules.BlastEffect, 1)
		for _, near := range r.concerned(b, rules.Disc(r.board, s.Cell, 1)) {
			if near != target && near.State != rules.Dead {
				r.wound(near, b, rules.Scale(b.kind.Damage(b.damage), b.kind.SplashPercent))
			}
		}
	}
	r.spend(s, target)
}

// spend ends a shot where it is, having hit target or nobody.
func (r *Room) spend(s *shot, target *Object) {
	s.spent = true
	r.finish(s.blow, []grid.Cell{s.Cell}, s.Cell, s.Cell, target)
}
