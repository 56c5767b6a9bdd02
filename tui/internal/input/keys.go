// Package input turns key presses into intents. Most terminals report only
// presses, so it must tell a tap from a held key by their rhythm.
package input

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

var bindings = map[rune]rules.Intent{
	'w': step(grid.Up), 'k': step(grid.Up), tea.KeyUp: step(grid.Up), tea.KeyKpUp: step(grid.Up),
	's': step(grid.Down), 'j': step(grid.Down), tea.KeyDown: step(grid.Down), tea.KeyKpDown: step(grid.Down),
	'a': step(grid.Left), 'h': step(grid.Left), tea.KeyLeft: step(grid.Left), tea.KeyKpLeft: step(grid.Left),
	'd': step(grid.Right), 'l': step(grid.Right), tea.KeyRight: step(grid.Right), tea.KeyKpRight: step(grid.Right),
	' ': {Action: rules.Attack},
	'e': {Action: rules.Skill},
	'c': {Action: rules.Skill2},
	'v': {Action: rules.Skill3},
	'f': {Action: rules.Teleport},
	'x': {Action: rules.Jump},
}

func step(d grid.Dir) rules.Intent { return rules.Intent{Action: rules.Step, Dir: d} }

// Direction returns the way that a key points, or None.
func Direction(k tea.Key) grid.Dir {
	key, _ := Letter(k)
	return bindings[key].Dir
}
