package game

import (
	"slices"

	"github.com/cango/cango/tui/internal/input"
)

// usualHints returns pairs of a key and what it does, the most needed first.
func (p *play) usualHints() []string {
	of := hintsOf{p.prefs.keys, len(p.friends) > 0, len(p.Me.Sheet.GetJournal()) > 1}
	if p.usual == nil || p.usualOf != of {
		p.usual, p.usualOf = p.listHints(of), of
	}
	return p.usual
}

// hintsOf is all that the usual hints depend on.
type hintsOf struct {
	keys            input.Keymap
	friends, quests bool
}

func (p *play) listHints(of hintsOf) []string {
	hints := append(slices.Clip(p.hints), p.key(input.Help), "help", p.prefs.keys.Steps(), "move", p.key(input.Attack), "attack")
	add := func(c input.Control, does string, shown bool) {
		if shown {
			hints = append(hints, p.key(c), does)
		}
	}
	moved := p.key(input.Leave) != "q"
	add(input.Leave, "leave", moved)
	add(input.Call, "call", of.friends)
	add(input.Items, "items", true)
	add(input.Map, "map", true)
	add(input.Journal, "quests", of.quests)
	hints = append(hints, "Enter", "chat")
	add(input.Leave, "leave", !moved)
	add(input.Options, "options", true)
	return append(hints, "Shift", "run")
}
