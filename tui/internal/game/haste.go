package game

import (
	"cmp"
	"time"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// This file has how soon the screen must be painted after news from the server. A mistake here delays a change, and never loses it.

const (
	// The strangers of a crowd are painted with every second frame, and those of a throng with every third, which is about as often as they can step.
	crowdPatience, throngPatience = 95 * time.Millisecond, 145 * time.Millisecond
	// A crowd is more strangers than could be named, and a throng more than could be counted.
	crowd, throng = maxNamed + 1, 25
	// usualFrame is a little less than the time between a server's frames.
	usualFrame = 45 * time.Millisecond
	// paintTime is the least between two paints, but for keys and warnings.
	paintTime rules.Millis = 34
	// armsLength is in steps.
	armsLength = 4
	// calmPatience is for news that seems to change nothing, such as the answer to a step that was predicted.
	calmPatience = 250 * time.Millisecond
)

// foreground stands for all that must be shown as soon as it changes.
type foreground struct {
	me                   *client.MyPlayer
	body                 rules.Body
	sheet                *proto.Sheet
	fall                 *client.Fall
	hp, shield, watchers int
	statuses             rules.StatusSet
	present              bool
	// objects and dangers are hashes. The first leaves out the unnoticed.
	objects, dangers uint64
}

// mix adds numbers to a hash.
func mix(hash uint64, numbers ...int) uint64 {
	const prime = 1099511628211
	for _, n := range numbers {
		hash = (hash ^ uint64(n+1)) * prime
	}
	return hash
}

// findCrowd notes how long strangers can wait, if MyPlayer is at peace among many.
func (p *play) findCrowd() {
	strangers := -len(p.Party)
	for _, o := range p.Objects() {
		if isPlayer(o) {
			strangers++
		}
		if strangers == throng {
			break
		}
	}
	switch {
	case strangers < crowd || p.Map.PvP || p.Me.Sheet.GetFighting() || p.now < p.fightUntil:
		p.crowdWait = 0
	case strangers < throng:
		p.crowdWait = crowdPatience
	default:
		p.crowdWait = throngPatience
	}
	p.SetPatience(max(p.crowdWait-usualFrame, 0))
}

// inCrowd reports whether o is one of those, or a creature beyond arm's length.
func (p *play) inCrowd(o *client.Object) bool {
	if isPlayer(o) {
		return p.crowdWait > 0 && p.friend(o) == nil
	}
	return p.crowdWait > 0 && o.Template.Creature() && p.Me.Body.Cell.Distance(o.Cell) > armsLength
}

// unnoticed reports whether o's steps need not be shown as they happen: it is in a crowd, or off the screen before and after.
// It is drawn from cell to cell, with no glide.
func (p *play) unnoticed(o *client.Object) bool {
	_, _, arrives := p.camera.place(client.SpotOf(o.Cell))
	return p.inCrowd(o) || !arrives && o.Size == 1 && o.Chief == nil && !p.inSight(o)
}

// concerns reports whether an event is more than the noise of a crowd.
func (p *play) concerns(e client.Event) bool {
	noise := e.Kind == client.Shown || e.Kind == client.Landed || e.Kind == client.Hit || e.Kind == client.Died
	return p.crowdWait == 0 || !noise || e.Object != nil && e.Object.ID == p.Me.ID
}

// lazily returns a later time to wake for something that only changes the look. There is no use in waking
// more often than the screen is painted, and in a crowd a frame will most likely come first.
func (p *play) lazily(at rules.Millis) rules.Millis {
	if at == never || p.onlooker {
		return at
	}
	return max(at+rules.Millis(p.crowdWait.Milliseconds()), p.now+paintTime)
}

func (p *play) foreground() foreground {
	me := p.Me
	f := foreground{me: me, body: me.Body, sheet: me.Sheet, fall: me.Fall, hp: me.HP, shield: me.Shield, watchers: me.Watchers, statuses: me.Statuses, present: p.Present}
	for _, o := range p.Objects() {
		if len(o.Danger) > 0 {
			f.dangers = mix(f.dangers, int(o.ID), int(o.LandsAt))
		}
		if p.unnoticed(o) {
			continue
		}
		f.objects = mix(f.objects, int(o.ID), o.Shown.Column, o.Shown.Row, int(o.Facing), int(o.State), o.HP, int(o.Statuses), len(o.Title))
		if o.On {
			f.objects++
		}
	}
	return f
}

// haste says whether a warning has come or gone since it was last asked, and else how long a frame's changes can wait.
func (p *play) haste() (hurry bool, patience time.Duration) {
	was, eventful := p.shown, p.eventful
	p.shown, p.eventful = p.foreground(), false
	if p.shown != was || eventful || p.overlay != nil {
		return p.shown.dangers != was.dangers, 0
	}
	return false, cmp.Or(p.crowdWait, calmPatience)
}
