// Package input turns key presses into intents. Most terminals report only
// presses, so it must tell a tap from a held key by their rhythm.
package input

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Control is something that a key can be bound to.
type Control uint8

// The controls are those from Up to just before Count.
const (
	None Control = iota
	Up
	Left
	Down
	Right
	Attack
	Skill
	Skill2
	Skill3
	Teleport
	Jump
	Drink
	Items
	Map
	Journal
	Talents
	Call
	Give
	Chat
	Help
	Options
	Leave
	Count
)

// controls has each one's name in saved options, its name on screen, and its key on QWERTY.
var controls = [Count]struct {
	id, label string
	key       rune
	intent    rules.Intent
}{
	Up:       {"up", "Step up", 'w', step(grid.Up)},
	Left:     {"left", "Step left", 'a', step(grid.Left)},
	Down:     {"down", "Step down", 's', step(grid.Down)},
	Right:    {"right", "Step right", 'd', step(grid.Right)},
	Attack:   {"attack", "Attack", ' ', rules.Intent{Action: rules.Attack}},
	Skill:    {"skill", "First skill", 'e', rules.Intent{Action: rules.Skill}},
	Skill2:   {"skill2", "Second skill", 'c', rules.Intent{Action: rules.Skill2}},
	Skill3:   {"skill3", "Third skill", 'v', rules.Intent{Action: rules.Skill3}},
	Teleport: {"teleport", "Teleport", 'f', rules.Intent{Action: rules.Teleport}},
	Jump:     {"jump", "Jump; sell", 'x', rules.Intent{Action: rules.Jump}},
	Drink:    {id: "drink", label: "Drink a potion", key: 'r'},
	Items:    {id: "items", label: "Inventory", key: 'i'},
	Map:      {id: "map", label: "Map", key: 'm'},
	Journal:  {id: "journal", label: "Journal", key: 'n'},
	Talents:  {id: "talents", label: "Talents", key: 't'},
	Call:     {id: "call", label: "Call the party", key: 'b'},
	Give:     {id: "give", label: "Give; give up", key: 'g'},
	Chat:     {id: "chat", label: "Chat, like Enter", key: ';'},
	Help:     {id: "help", label: "Help", key: '?'},
	Options:  {id: "options", label: "Options", key: 'o'},
	Leave:    {id: "leave", label: "Leave", key: 'q'},
}

func step(d grid.Dir) rules.Intent { return rules.Intent{Action: rules.Step, Dir: d} }

func (c Control) String() string { return controls[c].label }

// Intent returns what a control asks of MyPlayer. Its Action is 0 for one that is not the pad's.
func (c Control) Intent() rules.Intent { return controls[c].intent }

func (c Control) option() string { return "key." + controls[c].id }
