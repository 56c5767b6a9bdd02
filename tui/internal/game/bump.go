package game

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// bumpPause is longer than a keyboard waits before it repeats, so that a held key pulls a lever once.
const bumpPause rules.Millis = 700

// bump is the cell that MyPlayer last walked into, and when.
type bump struct {
	from, cell grid.Cell
	at         rules.Millis
}

// worthSending reports whether an intent can change anything. futile says that MyPlayer would neither move nor turn,
// and held that the key has not been pressed afresh.
func (p *play) worthSending(in rules.Intent, futile, held bool) bool {
	here := p.Me.Body.Cell
	ahead := here.Step(in.Dir, 1)
	o := p.CreatureAt(ahead)
	speaks := o != nil && (o.Template.Family() == rules.NPC || o.Template == rules.Sign)
	switch {
	case speaks && (in.Action == rules.Step || in.Action == rules.Attack):
		return p.talk.greet(p, o.ID, held)
	case in.Action != rules.Step || !p.ServerHas(proto.Feature_FEATURE_THINGS):
		return !futile
	case p.Board().CanGo(ahead):
		p.bump = bump{}
		return true
	case o != nil && o.Template == rules.Crate:
		return !futile || p.Board().CanGo(ahead.Step(in.Dir, 1))
	}
	// Even a wall is tried once, since it may be a hidden door.
	again := p.bump.from == here && p.bump.cell == ahead && p.now < p.bump.at+bumpPause
	p.bump = bump{here, ahead, p.now}
	return !futile || !again && (o == nil || !o.Template.Creature())
}
