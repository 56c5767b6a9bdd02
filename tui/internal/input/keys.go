// Package input turns key presses into intents. Most terminals report only
// presses, so it must tell a tap from a held key by their rhythm.
package input

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// layouts lists what other keyboards have on the keys of the first.
var layouts = []string{
	"qwertyuiopasdfghjklzxcvbnm",
	"йцукенгшщзфывапролдячсмить", // Russian
	"йцукенгшщзфівапролдячсмить", // Ukrainian
	"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", // Hangul
	";ςερτυθιοπασδφγηξκλζχψωβνμ", // Greek
}

// Letter returns the key as it would be on a Latin keyboard, in lower case, and
// whether Shift was down. It returns 0 for a key with Ctrl or Alt.
func Letter(k tea.Key) (key rune, shift bool) {
	if k.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModSuper) != 0 {
		return 0, false
	}
	key = k.Code
	if typed := []rune(k.Text); len(typed) == 1 {
		key = typed[0]
	}
	shift = k.Mod&tea.ModShift != 0 || unicode.IsUpper(key) && k.Mod&tea.ModCapsLock == 0
	if key = unicode.ToLower(key); key == 'ㅉ' {
		return 'w', true
	}
	if key <= unicode.MaxASCII || key > unicode.MaxRune {
		return key, shift
	}
	for _, layout := range layouts[1:] {
		if before, _, found := strings.Cut(layout, string(key)); found {
			return rune(layouts[0][len([]rune(before))]), shift
		}
	}
	if k.BaseCode != 0 {
		return k.BaseCode, shift
	}
	return key, shift
}

// IsEnter reports whether the key is Enter, which reads as Ctrl+J if it was
// typed before the terminal was put in raw mode.
func IsEnter(k tea.Key) bool {
	return k.Code == tea.KeyEnter || k.Code == tea.KeyKpEnter || k.Code == 'j' && k.Mod == tea.ModCtrl
}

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
