package input

import (
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/tui/internal/script"
)

// Letter returns the character that a key typed, in lower case, and whether Shift was down. For one of another
// script than Latin, it returns what a US keyboard has there. It returns 0 for a key with Ctrl or Alt.
func Letter(k tea.Key) (key rune, shift bool) {
	if k.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModSuper) != 0 {
		return 0, false
	}
	key = k.Code
	if typed := []rune(k.Text); len(typed) == 1 {
		key = typed[0]
	}
	shift = k.Mod&tea.ModShift != 0 || unicode.IsUpper(key) && k.Mod&tea.ModCapsLock == 0
	key = unicode.ToLower(key)
	if k.BaseCode != 0 && (script.Foreign(key) || key == script.HebrewW) {
		return k.BaseCode, shift
	}
	if place := script.Usual(key); place.Key != 0 {
		return place.Key, shift || place.Shift
	}
	return key, shift
}

// IsEnter reports whether the key is Enter, which reads as Ctrl+J if it was
// typed before the terminal was put in raw mode.
func IsEnter(k tea.Key) bool {
	return k.Code == tea.KeyEnter || k.Code == 'j' && k.Mod == tea.ModCtrl
}
