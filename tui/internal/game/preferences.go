package game

import (
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// option is a row of the options screen that has a few values.
type option int

const (
	layoutOption option = iota
	symbolsOption
	coloursOption
	paletteOption
	fewerFlashesOption
	bellOption
	mouseOption
	optionCount
)

// optionRows has each one's name when saved, its values, of which the first is the default, and what it is for.
var optionRows = [optionCount]struct {
	id, label string
	values    []string
	about     string
}{
	layoutOption:       {"layout", "Keyboard", input.Layouts, "Moves the keys to under your fingers."},
	symbolsOption:      {"symbols", "Symbols", []string{"auto", "ASCII"}, "ASCII, if the art looks broken."},
	coloursOption:      {"colours", "Colours", []string{"auto", "256", "16", "none"}, "Auto takes the terminal's word."},
	paletteOption:      {"palette", "Palette", []string{"usual", "colour-blind"}, "Colour-blind: no red against green."},
	fewerFlashesOption: {"flashes", "Flashes", []string{"all", "fewer"}, "Fewer: quiet hits. Warnings stay."},
	bellOption:         {"bell", "Bell", []string{"off", "on"}, "Rings for whispers and invitations."},
	mouseOption:        {"mouse", "Mouse", []string{"off", "on"}, "Click to walk, fight and choose. A cut link leaves it on: type reset."},
}

// depths goes by the value of coloursOption.
var depths = [...]*screen.Depth{nil, new(screen.Full), new(screen.Basic), new(screen.Mono)}

// Preferences is what a player has set on the options screen. The zero value is the defaults.
type Preferences struct {
	keys  input.Keymap
	mouse mouse
	// chosen holds the number of each option's value.
	chosen [optionCount]int
	// saved is all that the account has, with whatever a later client put there.
	saved map[string]string
	// unsaved is set by a change, until that has been sent.
	unsaved bool
	// plainTerminal is set if the terminal needs ASCII, whatever the account says.
	plainTerminal bool
}

// load takes an account's options. It passes over values that it does not know.
func (p *Preferences) load(saved map[string]string) {
	p.saved = maps.Clone(saved)
	for o, row := range optionRows {
		p.chosen[o] = max(slices.Index(row.values, saved[row.id]), 0)
	}
	p.keys.SetLayout(p.chosen[layoutOption])
	p.keys.Load(saved)
}

func (p *Preferences) on(o option) bool { return p.chosen[o] > 0 }

// turn moves an option on by some values.
func (p *Preferences) turn(o option, by int) {
	count := len(optionRows[o].values)
	p.chosen[o] = (p.chosen[o] + by + count) % count
	p.keys.SetLayout(p.chosen[layoutOption])
	p.keep(o)
}

// keep marks an option and the keys to be saved.
func (p *Preferences) keep(o option) {
	if p.saved == nil {
		p.saved = map[string]string{}
	}
	p.saved[optionRows[o].id], p.unsaved = optionRows[o].values[p.chosen[o]], true
	p.keys.Save(p.saved)
	if o != layoutOption && p.on(layoutOption) { // which may have been a guess, but the player has seen it
		p.keep(layoutOption)
	}
}

// guessLayout takes a key. It reports whether that shows the keyboard to be AZERTY, for this visit.
// It never overrules a player who has chosen one.
func (p *Preferences) guessLayout(k tea.Key) bool {
	if p.saved[optionRows[layoutOption].id] != "" || !p.keys.SuggestsAZERTY(k) {
		return false
	}
	p.chosen[layoutOption] = input.AZERTY
	p.keys.SetLayout(input.AZERTY)
	return true
}

// ASCII reports whether the art is to be drawn in that.
func (p *Preferences) ASCII() bool { return p.plainTerminal || p.on(symbolsOption) }

// ellipsis is for words that go on, where there must be space for it in ASCII too.
func (p *Preferences) ellipsis() string {
	if p.ASCII() {
		return "..."
	}
	return "…"
}

// Apply gives a finished picture the player's symbols and palette.
func (p *Preferences) Apply(b *screen.Buffer) {
	if p.ASCII() {
		art.ToASCII(b)
	}
	if p.on(paletteOption) {
		art.ToColourBlind(b)
	}
}
