package term

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/tui/internal/script"
)

// keypad gives the ordinary key for each one of the number pad.
var keypad = map[rune]rune{
	tea.KeyKp0: '0', tea.KeyKp1: '1', tea.KeyKp2: '2', tea.KeyKp3: '3', tea.KeyKp4: '4',
	tea.KeyKp5: '5', tea.KeyKp6: '6', tea.KeyKp7: '7', tea.KeyKp8: '8', tea.KeyKp9: '9',
	tea.KeyKpPlus: '+', tea.KeyKpMinus: '-', tea.KeyKpMultiply: '*', tea.KeyKpDivide: '/',
	tea.KeyKpEqual: '=', tea.KeyKpDecimal: '.', tea.KeyKpComma: ',', tea.KeyKpSep: ',',
	tea.KeyKpUp: tea.KeyUp, tea.KeyKpDown: tea.KeyDown, tea.KeyKpLeft: tea.KeyLeft, tea.KeyKpRight: tea.KeyRight,
	tea.KeyKpHome: tea.KeyHome, tea.KeyKpEnd: tea.KeyEnd, tea.KeyKpPgUp: tea.KeyPgUp, tea.KeyKpPgDown: tea.KeyPgDown,
	tea.KeyKpInsert: tea.KeyInsert, tea.KeyKpDelete: tea.KeyDelete, tea.KeyKpBegin: tea.KeyBegin, tea.KeyKpEnter: tea.KeyEnter,
}

// commanding are the modifiers with which a key types nothing.
const commanding = tea.ModCtrl | tea.ModAlt | tea.ModSuper

// mendKey makes a key the same whatever the terminal, the layout and the locks. With Ctrl or Alt, a letter
// is a Latin one. Otherwise only a character of another script has a BaseCode, which find is asked for.
func mendKey(k tea.Key, find func(typed, reported rune) script.Place) tea.Key {
	k.Mod &^= tea.ModNumLock | tea.ModScrollLock
	if code, ok := keypad[k.Code]; ok {
		k = tea.Key{Code: code, Mod: k.Mod, IsRepeat: k.IsRepeat}
		if unicode.IsPrint(code) && k.Mod&commanding == 0 {
			k.Text = string(code)
		}
	}
	// A key sequence can name any character as its text.
	if strings.ContainsFunc(k.Text, unicode.IsControl) {
		k.Text = ""
	}
	if k.Text == "" {
		k.Mod &^= tea.ModCapsLock
	}
	// As a sequence, ? is Shift and /. As bare text it is only itself.
	if text := []rune(k.Text); len(text) == 1 && unicode.ToLower(text[0]) != k.Code {
		k.Code = unicode.ToLower(text[0])
		if !unicode.IsLetter(k.Code) {
			k.Mod &^= tea.ModShift
		}
	}

	typed, reported := unicode.ToLower(k.Code), k.BaseCode
	k.BaseCode = 0
	switch {
	case k.Mod&commanding == 0:
		if script.Foreign(typed) {
			place := find(typed, reported)
			k.BaseCode = place.Key
			if place.Shift {
				k.Mod |= tea.ModShift
			}
		} else if typed == script.HebrewW && find(typed, reported).Key == 'w' {
			k.BaseCode = 'w'
		}
	case isLatinKey(typed):
		k.Code = typed
	case isLatinKey(reported):
		k.Code = reported
	default:
		if place := find(typed, reported); isLatinKey(place.Key) {
			k.Code = place.Key
		}
	}
	return k
}

// isModifier reports whether a key only changes what others do.
func isModifier(code rune) bool {
	return tea.KeyLeftShift <= code && code <= tea.KeyIsoLevel5Shift || tea.KeyCapsLock <= code && code <= tea.KeyNumLock
}

func isLatinKey(r rune) bool { return 'a' <= r && r <= 'z' }

// mendPaste cuts a paste to size and makes it valid UTF-8.
func mendPaste(paste tea.PasteMsg) tea.PasteMsg {
	paste.Content = strings.ToValidUTF8(paste.Content[:min(len(paste.Content), limits.PasteBytes)], "")
	return paste
}
