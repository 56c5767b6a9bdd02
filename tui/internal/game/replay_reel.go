package game

import (
	"maps"
	"slices"
	"time"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// A reel steps only at multiples of reelStep, which is half the time between a server's frames.
	reelStep rules.Millis = 25
	// maxMarks is twice the cells of the largest board, and maxSparks more of the other kinds than could be read.
	maxMarks, maxSparks = 8192, 256
)

// reel is the play screen, run by a recording. The recording alone decides when it
// steps, so what it shows at a time does not depend on the speed, or on when it was drawn.
type reel struct {
	play     *play
	playback *client.Playback
	// at is the time of the last step, and wake when the screen wants the next.
	at, wake rules.Millis
	looked   outlook
}

// newReel returns one at the last fresh start that is not after a time.
func newReel(recording *replay.Recording, from rules.Millis, w, h int, prefs *Preferences) *reel {
	playback := client.NewPlayback(recording, from)
	p := newPlay(playback.Client, prefs)
	p.onlooker, p.ping = true, ping{text: "replay", colour: art.Grey}
	p.resize(w, h)
	return &reel{play: p, playback: playback, at: playback.Now() - 1, wake: never}
}

// due returns the time of the next step, or never.
func (r *reel) due() rules.Millis {
	next := r.wake
	if at, ok := r.playback.Due(); ok {
		next = min(next, at)
	}
	if next == never || r.playback.Err != nil {
		return never
	}
	return max(r.at, onStep(next))
}

// onStep rounds a time up to one at which a reel can step.
func onStep(at rules.Millis) rules.Millis { return (at + reelStep - 1) / reelStep * reelStep }

// run takes the steps up to a time, and reports whether it did so by the deadline.
func (r *reel) run(to rules.Millis, deadline time.Time) bool {
	for at := r.due(); at <= to; at = r.due() {
		if time.Now().After(deadline) {
			return false
		}
		r.at = at
		r.playback.Step(at)
		r.refresh()
	}
	return true
}

// refresh brings the screen up to the playback.
func (r *reel) refresh() {
	p := r.play
	if p.Me == nil {
		p.Events = nil
		return
	}
	r.wake = p.advance()
	if r.wake != never {
		r.wake = max(r.wake-1, r.at+1)
	}
	s := &p.sparks
	s.marks, s.floats, s.flashes, s.beacons = last(s.marks, maxMarks), last(s.floats, maxSparks), last(s.flashes, maxSparks), last(s.beacons, maxSparks)
	p.dark.horizon = r.playback.Reach
	// A live screen remembers what it draws. This one must remember what it would have.
	if now := p.outlook(); now != r.looked {
		r.looked = now
		p.dark.look(p)
	}
}

func last[T any](all []T, n int) []T { return all[max(len(all)-n, 0):] }

func (r *reel) resize(w, h int) {
	r.play.resize(w, h)
	r.refresh()
}

func (r *reel) draw(b *screen.Buffer, footer func(*screen.Buffer, screen.Rect)) {
	r.play.footer = footer
	if r.play.Me == nil {
		footer(b, r.play.layout.bottom)
	} else {
		r.play.draw(b)
	}
}

// clone returns a copy that goes on by itself. Whatever in play is changed in place must be copied or dropped here.
func (r *reel) clone() *reel {
	p := *r.play
	twin := &reel{play: &p, playback: r.playback.Clone(), at: r.at, wake: r.wake}
	p.Client = twin.playback.Client
	s := &p.sparks
	s.marks, s.floats, s.flashes, s.beacons = slices.Clone(s.marks), slices.Clone(s.floats), slices.Clone(s.flashes), slices.Clone(s.beacons)
	p.log.entries, p.fallen, p.dark = slices.Clone(p.log.entries), slices.Clone(p.fallen), p.dark.clone()
	p.panel.nearby, p.panel.named, p.panel.sorting = slices.Clone(p.panel.nearby), slices.Clone(p.panel.named), nil
	p.chat, p.spaces, p.struck, p.friends, p.ground, p.layers = chat{}, spaces{}, spaces{}, nil, ground{}, [2][]*client.Object{}
	p.findFriends()
	if o := p.chief.object; o != nil {
		p.chief.object = new(*o)
	}
	return twin
}

func (d darkness) clone() darkness {
	here := d.here
	d.lit, d.ground, d.here, d.memories = nil, nil, here.clone(), slices.Clone(d.memories)
	for i, m := range d.memories {
		if m == here {
			d.memories[i] = d.here
		} else {
			d.memories[i] = m.clone()
		}
	}
	return d
}

func (m *memory) clone() *memory {
	if m == nil {
		return nil
	}
	return &memory{m.room, m.width, m.height, m.seen.Clone(), maps.Clone(m.things)}
}

// weight returns about how many bytes a clone holds on to, at most.
func (r *reel) weight() int {
	const markBytes, entryBytes, thingBytes = 48, 160, 64
	p := r.play
	bytes := r.playback.Weight() + markBytes*len(p.sparks.marks) + entryBytes*(len(p.talk.speech.GetLines())+len(p.talk.speech.GetWares()))
	for _, e := range p.log.entries {
		bytes += entryBytes + len(e.text)
	}
	for _, m := range append([]*memory{p.dark.here}, p.dark.memories...) {
		if m != nil {
			bytes += m.width*m.height/4 + thingBytes*len(m.things)
		}
	}
	return bytes
}
