package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// EventKind says which of an Event's fields matter.
type EventKind uint8

// The kinds of event.
const (
	// Shown is an Effect of some Radius, made by Object.
	Shown EventKind = iota
	// Hit is Damage done to Object by By.
	Hit
	// Died is the death of Object at the hands of By.
	Died
	// Told is a Text for the player Object alone.
	Told
	// Spoken is an NPC's Talk, for the player Object alone.
	Spoken
	// Ended is the end of the story or of a run, for the player Object alone. Its Talk has the lines.
	Ended
)

// Event is something to show. Nothing is lost if a client never hears of it.
type Event struct {
	Kind EventKind
	rules.Pose
	Object, By grid.ID
	Effect     rules.Effect
	Radius     int
	Damage     int
	Text       string
	// Major is worth a banner, and Story is said by the map.
	Major, Story bool
	Talk         *Talk
	// Predicted marks what Object's own client has already played.
	Predicted bool
	// Personal is kept even from those who watch Object.
	Personal bool
}

// Private reports whether the event is for the player Object alone.
func (e *Event) Private() bool { return e.Kind >= Told }

func (r *Room) show(o *Object, effect rules.Effect, radius int) {
	r.Events = append(r.Events, Event{Kind: Shown, Pose: o.Pose, Object: o.ID, Effect: effect, Radius: radius})
}

func (r *Room) showAt(by *Object, c grid.Cell, effect rules.Effect, radius int) {
	r.show(by, effect, radius)
	r.Events[len(r.Events)-1].Cell = c
}

func (r *Room) showPredicted(o *Object, effect rules.Effect, radius int) {
	r.show(o, effect, radius)
	r.Events[len(r.Events)-1].Predicted = true
}

func (r *Room) tell(p *Player, text string) {
	r.Events = append(r.Events, Event{Kind: Told, Object: p.ID, Text: text})
}

// repeatPause keeps a held key from filling the log.
const repeatPause = 2000

// narrate tells p something about the map, unless it has just been told that.
func (r *Room) narrate(p *Player, text string) {
	if text != p.narrated || r.now >= p.repeatAt {
		r.Events = append(r.Events, Event{Kind: Told, Object: p.ID, Text: text, Story: true})
	}
	p.narrated, p.repeatAt = text, r.now+repeatPause
}

func (r *Room) announce(p *Player, text string) {
	r.Events = append(r.Events, Event{Kind: Told, Object: p.ID, Text: text, Major: true})
}

// reply answers a slash command of p's, or tells it of a gift.
func (r *Room) reply(p *Player, text string) {
	r.Events = append(r.Events, Event{Kind: Told, Object: p.ID, Text: text, Story: true, Personal: true})
}

// proclaim is announce, for what the map says.
func (r *Room) proclaim(p *Player, text string) {
	r.Events = append(r.Events, Event{Kind: Told, Object: p.ID, Text: text, Major: true, Story: true})
}
