package input

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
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
