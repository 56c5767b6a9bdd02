package input

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const (
	// maxWaiting taps are remembered. More would walk on long after the fingers stop.
	maxWaiting = 3
	// heldAfter is how long a key must keep coming faster than steps to count as held.
	heldAfter rules.Millis = 250
	// tapTime is the longest that a tap keeps a key down, where releases are reported.
	tapTime rules.Millis = 150
)

// Pad holds what the player has asked for and MyPlayer has not yet done.
type Pad struct {
	// Step is the time that a step takes.
	Step rules.Millis

	// reported is the families of keys that have been seen to come up. A terminal's word is
	// not enough: it may report the arrows' releases and not the letters'.
	reported []rune

	waiting []rules.Intent
	running grid.Dir
	// down is the direction keys that are known to be down, the latest last.
	down []heldKey
	// A streak is one key coming faster than steps.
	streak              rules.Intent
	streakFrom, pressed rules.Millis
}

type heldKey struct {
	dir   grid.Dir
	since rules.Millis
}

// Press takes a key, and reports whether it is one that moves or acts.
func (p *Pad) Press(keys *Keymap, k tea.Key, now rules.Millis) bool {
	control, shift := keys.Control(k)
	in := control.Intent()
	if !shift && slices.ContainsFunc(p.down, func(h heldKey) bool { return h.dir == in.Dir }) {
		return true // the repeat of a key that is still down
	}
	p.running = grid.None
	if in == (rules.Intent{}) {
		return false
	}
	wasHeld := p.pressed-p.streakFrom > heldAfter && now-p.pressed < p.Step
	if in != p.streak || now-p.pressed >= p.Step {
		p.streak, p.streakFrom = in, now
	}
	p.pressed = now
	if in.Action != rules.Attack {
		// Getting out of the way matters more than one more blow.
		p.drop(rules.Attack)
	}
	switch {
	case in.Action != rules.Step:
		p.drop(in.Action)
	case shift:
		p.waiting, p.down, p.running = nil, nil, in.Dir
		return true
	case slices.Contains(p.reported, family(k)):
		p.lift(in.Dir)
		p.down = append(p.down, heldKey{in.Dir, now})
	case wasHeld || now-p.streakFrom > heldAfter:
		p.drop(rules.Step)
	}
	p.Add(in)
	return true
}

// Add asks for something as a tap would.
func (p *Pad) Add(in rules.Intent) {
	if len(p.waiting) < maxWaiting {
		p.waiting = append(p.waiting, in)
	}
}

// Release takes a key that has come up.
func (p *Pad) Release(keys *Keymap, k tea.Key) {
	k.Mod = 0
	dir := keys.Direction(k)
	// A digit may come from the number pad or from the top row, of which only one may report.
	if _, isDigit := keys.Digit(k); dir != grid.None && !isDigit && !slices.Contains(p.reported, family(k)) {
		p.reported = append(p.reported, family(k))
	}
	p.lift(dir)
}

// family returns one key for all that a terminal treats alike. Other scripts may come through an input method.
func family(k tea.Key) rune {
	switch k.Code {
	case tea.KeyDown, tea.KeyLeft, tea.KeyRight:
		return tea.KeyUp
	}
	if k.Code >= 'a' && k.Code <= 'z' {
		return 'a'
	}
	return k.Code
}

func (p *Pad) lift(d grid.Dir) {
	p.down = slices.DeleteFunc(p.down, func(h heldKey) bool { return h.dir == d })
}

func (p *Pad) drop(a rules.Action) {
	p.waiting = slices.DeleteFunc(p.waiting, func(in rules.Intent) bool { return in.Action == a })
}

// Next returns what to do next, and the earliest time to do it.
func (p *Pad) Next() (in rules.Intent, at rules.Millis, ok bool) {
	switch {
	case len(p.waiting) > 0:
		return p.waiting[0], 0, true
	case p.running != grid.None:
		return step(p.running), 0, true
	case len(p.down) > 0:
		latest := p.down[len(p.down)-1]
		return step(latest.dir), latest.since + tapTime, true
	}
	return in, 0, false
}

// Running reports whether what Next returns is a step of a run.
func (p *Pad) Running() bool { return len(p.waiting) == 0 && p.running != grid.None }

// Held reports whether what Next returns comes of a key that is held, and not of a tap.
func (p *Pad) Held() bool { return len(p.waiting) == 0 || p.pressed-p.streakFrom > heldAfter }

// Done says that what Next returned has been dealt with. A run ends when it did not move.
func (p *Pad) Done(moved bool) {
	if len(p.waiting) > 0 {
		p.waiting = slices.Delete(p.waiting, 0, 1)
	} else if !moved {
		p.running = grid.None
	}
}

// LetGo ends running and holding, as when the keys go to something else. Taps still count.
func (p *Pad) LetGo() { p.down, p.running = nil, grid.None }

// Clear forgets everything.
func (p *Pad) Clear() {
	p.waiting = nil
	p.LetGo()
}
