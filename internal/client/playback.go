package client

import (
	"fmt"
	"slices"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

const (
	// Of a recording, no more is played once it has more in view than any room can: an object for
	// each cell of the largest viewport, or many blows that each cover all of that.
	maxPlayedObjects, maxPlayedDanger = 4096, 1 << 16
	// A step ends after maxEntries or stepBytes, so that it is short, and keeps maxEvents.
	maxEntries, stepBytes, maxEvents = 16, 32 << 10, 512
)

// Playback is a Client that takes its news from a recording, and whose clock moves only by Step.
// It can be looked at, but not told to do anything.
type Playback struct {
	*Client
	// Reach is how far from MyPlayer the recording knows what there is, or nil if it does not say.
	Reach  *proto.Viewport
	cursor replay.Cursor
}

// NewPlayback returns one that will begin at the last fresh start that is not after a time.
func NewPlayback(r *replay.Recording, from rules.Millis) *Playback {
	cursor := r.From(from)
	c := &Client{Replica: NewReplica(func(*proto.C_Play) {}), Welcome: new(proto.S_Welcome), heldAt: cursor.Start + 1}
	return &Playback{Client: c, cursor: cursor}
}

// Due returns the time in the recording of the next entry, if there is one. Now is 1 more than such a time.
func (p *Playback) Due() (at rules.Millis, ok bool) {
	if p.Err != nil {
		return 0, false
	}
	return p.cursor.Due()
}

// Step moves the clock to a time in the recording, and applies what is due by then, or the first of that.
// It sets Err if the recording cannot be played further.
func (p *Playback) Step(to rules.Millis) {
	for n, bytes := 0, 0; n < maxEntries && bytes < stepBytes; n++ {
		if at, ok := p.Due(); !ok || at > to {
			break
		}
		var e replay.Entry
		e, p.Err = p.cursor.Next()
		if p.Err == nil {
			p.heldAt, bytes = e.At+1, bytes+e.Size
			p.apply(e)
		}
	}
	p.heldAt = to + 1
}

func (p *Playback) apply(e replay.Entry) {
	switch {
	case e.Frame != nil:
		if enter := e.Frame.GetEnter(); enter != nil {
			p.Welcome = welcomeFor(enter.GetKit())
		}
		p.Apply(e.Frame, e.Map, p.Now())
		if len(p.objects) > maxPlayedObjects || len(e.Frame.GetWindups()) > 0 && p.danger() > maxPlayedDanger {
			p.Err = fmt.Errorf("the recording has too much in view at %s", e.At.Clock())
		}
	case e.Chat != nil:
		p.Take(News{chat: e.Chat})
	case e.Effect != nil:
		p.Events = append(p.Events, shown(e.Effect, e.Dash))
	case e.View != nil:
		p.Reach = e.View
	}
	p.Events = p.Events[:min(len(p.Events), maxEvents)]
}

// welcomeFor returns the features that the recorded server had, as far as a screen shows them.
func welcomeFor(kit *proto.Kit) *proto.S_Welcome {
	w := &proto.S_Welcome{Features: []proto.Feature{proto.Feature_FEATURE_THINGS, proto.Feature_FEATURE_PARTIES}}
	if len(kit.GetSkills()) > 0 {
		w.Features = append(w.Features, proto.Feature_FEATURE_PERKS)
	}
	return w
}

func (p *Playback) danger() (cells int) {
	for _, o := range p.objects {
		cells += len(o.Danger)
	}
	return cells
}

// Clone returns a copy that goes on by itself. The two share what is only ever replaced, such as the sheet.
func (p *Playback) Clone() *Playback {
	c, r := *p.Client, *p.Replica
	c.Replica, r.Events, r.ids, r.objects = &r, nil, slices.Clone(p.ids), make([]*Object, len(p.objects))
	for i, o := range p.objects {
		twin := *o
		twin.way, twin.trail, r.objects[i] = slices.Clone(o.way), slices.Clone(o.trail), &twin
	}
	if p.Me != nil {
		me := *p.Me
		r.Me, r.board = &me, grid.NewBoard(r.Map.Grid)
		r.putDown(r.objects)
	}
	return &Playback{Client: &c, Reach: p.Reach, cursor: p.cursor.Parked()}
}

// Weight returns about how many bytes a clone holds on to, at most.
func (p *Playback) Weight() (bytes int) {
	// decoded is how many times larger than its encoding a message can be.
	const objectBytes, cellBytes, decoded = 600, 16, 80
	for _, o := range slices.Concat(p.objects, p.Overview) {
		bytes += objectBytes + cellBytes*len(o.Danger) + len(o.Name) + len(o.Trait) + len(o.Title) + len(o.Colour) + decoded*pb.Size(o.Chief)
	}
	if p.Me != nil {
		bytes += decoded * pb.Size(p.Me.Sheet)
	}
	return bytes + pb.Size(&proto.S_Party{Members: p.Party}) + pb.Size(p.Reach)
}
