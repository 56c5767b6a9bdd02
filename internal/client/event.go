package client

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// EventKind says which of an Event's fields matter.
type EventKind uint8

// The kinds of event.
const (
	// Shown is an Effect of some Radius at Pose.
	Shown EventKind = iota
	// Hit is Damage done to Object by By.
	Hit
	// Died is the death of Object at the hands of By.
	Died
	// Landed is Object's blow falling on Cells.
	Landed
	// Told is a line of Text from the game, which may be Major, and is Story if the map says it.
	Told
	// Arrived is MyPlayer's arrival in a room whose title is Text.
	Arrived
	// Heard is a line of Chat.
	Heard
	// Spoken is the Talk of the NPC Object.
	Spoken
	// Called is the member named Text calling the party to Pose.
	Called
	// Ended is the end of the story or the run that Text names. Its Talk has the lines.
	Ended
)

// Event is something that has happened, for a screen or a bot to report.
type Event struct {
	Kind EventKind
	rules.Pose
	// By is nil if out of view. MyPlayer appears as a stand-in with its id.
	Object, By   *Object
	Effect       rules.Effect
	Radius       int
	Damage       int
	Cells        []grid.Cell
	Text         string
	Major, Story bool
	// Dash is set if the teleport shown is a skill of MyPlayer's.
	Dash bool
	// Again is the command that starts another run, if one has Ended.
	Again string
	Chat  *proto.S_Chat
	Talk  *proto.S_Talk
}

func (r *Replica) applyEvents(f *proto.S_Frame) {
	for _, m := range f.GetSkills() {
		r.Events = append(r.Events, shown(m, false))
	}
	for _, m := range f.GetHits() {
		if o := r.anyone(m.GetObjectId()); o != nil {
			r.Events = append(r.Events, Event{Kind: Hit, Object: o, By: r.anyone(m.GetAttackerId()), Damage: int(m.GetDamage())})
		}
	}
	for _, m := range f.GetDeaths() {
		if o := r.anyone(m.GetObjectId()); o != nil {
			r.Events = append(r.Events, Event{Kind: Died, Object: o, By: r.anyone(m.GetKillerId())})
		}
	}
	if talk := f.GetTalk(); talk != nil && r.Object(grid.ID(talk.GetObjectId())) != nil {
		cleanLines(talk.GetLines())
		cleanItems(talk.GetWares())
		r.Events = append(r.Events, Event{Kind: Spoken, Object: r.Object(grid.ID(talk.GetObjectId())), Talk: talk})
	}
	if ending := f.GetEnding(); ending != nil {
		cleanLines(ending.GetLines())
		r.Events = append(r.Events, Event{Kind: Ended, Object: &Object{Name: text(ending.GetTitle())}, Text: text(ending.GetTitle()), Again: text(ending.GetAgain()), Talk: &proto.S_Talk{Lines: ending.GetLines()}})
	}
	if overview := f.GetOverview(); overview != nil {
		r.Overview = nil
		for _, info := range overview.GetObjects() {
			r.Overview = append(r.Overview, newObject(info))
		}
	}
	for _, m := range f.GetNotices() {
		r.Events = append(r.Events, Event{Kind: Told, Text: text(m.GetText()), Major: m.GetMajor(), Story: m.GetStory()})
	}
}

func shown(m *proto.S_Skill, dash bool) Event {
	return Event{Kind: Shown, Pose: wire.DecodePose(m.GetPosition()), Effect: rules.Effect(m.GetEffect()), Radius: int(m.GetRadius()), Dash: dash}
}

// anyone is Object, with a stand-in for MyPlayer.
func (r *Replica) anyone(id uint64) *Object {
	if me := r.Me; me.ID == grid.ID(id) {
		return &Object{ID: me.ID, Name: me.Name, Template: me.Template, Pose: rules.Pose{Cell: me.Body.Cell}, Shown: SpotOf(me.Body.Cell)}
	}
	return r.Object(grid.ID(id))
}
