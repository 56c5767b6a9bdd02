package sim

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

// What a viewer is promised, written again here as the gate's promises are.
const (
	frameInterval = 50
	maxUnread     = 16
	viewSlack     = 2
	maxBehind     = 3
)

// frameAudit works out for itself what each frame should leave on a player's
// screen and when one is due, and holds the room and the replica to it.
type frameAudit struct {
	player *player
	member *room.Member
	// sent is the picture as of the last frame sent, and shown as of the last one applied.
	sent, shown []likeness
	self        selfLikeness
	nextAt      rules.Millis
	unread      uint32

	frames int
	// fringe counts the sightings of objects that only hysteresis kept in view.
	fringe int
}

// likeness is what both sides know of an object.
type likeness struct {
	id grid.ID
	rules.Pose
	template                 rules.Template
	level, hp, maxHP, danger int
	on                       bool
	terrain                  grid.Terrain
}

type selfLikeness struct {
	body rules.Body
	hp   int
}

// view returns what the player should know now, given what it was last sent.
func (a *frameAudit) view() []likeness {
	me, truth := a.player.truth(), a.player.seat.venue.World()
	var view []likeness
	for _, o := range a.player.seat.venue.objects() {
		kept := me.Cell.Within(o.Cell, me.ViewX+viewSlack, me.ViewY+viewSlack) && slices.ContainsFunc(a.sent, func(l likeness) bool { return l.id == o.ID })
		if o.ID == me.ID || !me.Cell.Within(o.Cell, me.ViewX, me.ViewY) && !kept && !o.LoomsOver(me.Cell, me.ViewX, me.ViewY) {
			continue
		}
		l := likeness{o.ID, o.Pose, o.Template, o.Level, o.HP, o.MaxHP, 0, truth.On(&me.Object, o), o.Terrain}
		if o.Windup != nil {
			l.danger = len(o.Windup.Cells)
		}
		if truth.Sees(&me.Object, o) {
			view = append(view, l)
		} else if l.danger > 0 {
			view = append(view, likeness{id: o.ID, Pose: rules.Pose{Cell: o.Windup.Cells[0], Facing: grid.Down}, template: rules.Unseen, danger: l.danger})
		}
	}
	slices.SortFunc(view, func(a, b likeness) int { return cmp.Compare(a.id, b.id) })
	return view
}

func (a *frameAudit) screen() []likeness {
	screen := make([]likeness, 0, len(a.shown))
	for _, o := range a.player.Objects() {
		screen = append(screen, likeness{o.ID, o.Pose, o.Template, o.Level, o.HP, o.MaxHP, len(o.Danger), o.On, o.Terrain})
	}
	return screen
}

func (a *frameAudit) hear(m *proto.C_Play) { a.unread -= min(m.GetFramesRead(), a.unread) }

func (a *frameAudit) send([]byte) (applied func()) {
	p, s, me := a.player, a.player.sim, a.player.truth()
	if a.member != p.seat.member {
		a.member, a.sent, a.nextAt, a.unread = p.seat.member, nil, 0, 0
	}
	if s.now < a.nextAt {
		s.failf("%s was sent more than 20 frames a second", p)
	}
	if a.unread++; a.unread > maxUnread {
		s.failf("%s has more than %d frames unacknowledged", p, maxUnread)
	}
	view := a.view()
	for _, l := range view {
		if !me.Cell.Within(l.Cell, me.ViewX, me.ViewY) {
			a.fringe++
		}
	}
	a.sent, a.self, a.nextAt = view, selfLikeness{me.Body, me.HP}, s.now+frameInterval
	a.frames++
	return func() {
		a.shown = view
		p.Glide(p.now(), nil)
		a.checkScreen()
	}
}

// watch fails if the room keeps back news that it is free to send.
func (a *frameAudit) watch() {
	p, me := a.player, a.player.truth()
	if p.seat.conn.ended || me.Leaving {
		return
	}
	if a.member != p.seat.member {
		p.sim.failf("%s entered, and was not told at once", p)
	}
	free := p.sim.now >= a.nextAt && a.unread < maxUnread
	if free && (a.self != selfLikeness{me.Body, me.HP} || !slices.Equal(a.view(), a.sent)) {
		p.sim.failf("%s was not told of a change at once:\nsent %v\nnow  %v", p, a.sent, a.view())
	}
}

// checkScreen fails if anything is known or drawn where the server did not put it.
func (a *frameAudit) checkScreen() {
	p := a.player
	if screen := a.screen(); !slices.Equal(screen, a.shown) {
		p.sim.failf("%s does not have the view of its last frame:\nhas  %v\nwant %v", p, screen, a.shown)
	}
	arrived := p.Glide(p.now(), nil) == 0
	for _, o := range p.Objects() {
		drawn := grid.Cell{X: o.Shown.Column / 2, Y: o.Shown.Row}
		if drawn.Distance(o.Cell) > maxBehind || arrived && o.Shown != client.SpotOf(o.Cell) {
			p.sim.failf("%s draws %s at %v, but it is at %v", p, o.Name, drawn, o.Cell)
		}
		for c := range rules.Footprint(o.Cell, o.Size) {
			// A cell is a wall until its hidden door has come into view.
			if o.Template.Solid() && p.Board().Walkable(c) && p.CreatureAt(c) != o || o.Terrain != grid.Void && p.Board().At(c) != o.Terrain {
				p.sim.failf("%s does not find %s on its cell %v", p, o.Name, c)
			}
		}
	}
}

// checkAgreed fails unless the client has just what the server has now.
func (a *frameAudit) checkAgreed() {
	p := a.player
	if !p.Present {
		p.sim.failf("all is quiet, but %s is in no room", p)
	}
	if screen, view := a.screen(), a.view(); !slices.Equal(screen, view) {
		p.sim.failf("all is quiet, but %s differs from the server:\nhas  %v\nwant %v", p, screen, view)
	}
	if me := p.truth(); p.Me.ID != me.ID || p.Me.Body != me.Body || p.Me.HP != me.HP {
		p.sim.failf("all is quiet, but %s has itself as %+v with %d HP, not %+v with %d", p, p.Me.Body, p.Me.HP, me.Body, me.HP)
	}
}
