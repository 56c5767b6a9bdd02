package world

import "github.com/cango/cango/internal/rules"

// Move is a moderator's taking a player to another.
type Move struct {
	To Place
	// Beside is that other's name.
	Beside string
	// Own is set if the player is that moderator.
	Own bool
}

// Move sends p to a place, past any door and out of any fight. One who is dead or on a run stays.
func (r *Room) Move(p *Player, m Move, now rules.Millis) {
	r.now = now
	if p.run == nil && !p.Dead() {
		m.To.Within, m.To.Forced = true, true
		r.send(p, m.To)
		if m.Own {
			r.reply(p, "You go to "+m.Beside+".")
		} else {
			r.reply(p, "You are taken to "+m.Beside+", by a moderator's order.")
		}
	}
}
