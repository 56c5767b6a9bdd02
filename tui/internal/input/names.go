package input

import (
	"regexp"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
)

// named is the keys that have no sign of their own, and that a control can have.
var named = map[rune]string{
	' ': "Space", tea.KeyBackspace: "Bksp", tea.KeyInsert: "Ins", tea.KeyDelete: "Del", tea.KeyHome: "Home", tea.KeyEnd: "End",
	tea.KeyF3: "F3", tea.KeyF4: "F4", tea.KeyF5: "F5", tea.KeyF6: "F6", tea.KeyF7: "F7",
	tea.KeyF8: "F8", tea.KeyF9: "F9", tea.KeyF10: "F10", tea.KeyF11: "F11", tea.KeyF12: "F12",
}

// bindable leaves out the keys that every screen needs, the digits, which answer, and the slash, which starts a command.
func bindable(key rune) bool {
	if key == '/' || key >= '0' && key <= '9' {
		return false
	}
	return named[key] != "" || unicode.IsGraphic(key) && key == unicode.ToLower(key) && screen.Width(string(key)) == 1
}

func keyName(key rune) string {
	if name := named[key]; name != "" {
		return name
	}
	const letters = "abcdefghijklmnopqrstuvwxyz" // which are named at each paint, and so are not made anew
	if i := key - 'a'; i >= 0 && int(i) < len(letters) {
		return letters[i : i+1]
	}
	return string(key)
}

// keyNamed returns 0 for a name that is no key's.
func keyNamed(name string) rune {
	for key := range named {
		if named[key] == name {
			return key
		}
	}
	if signs := []rune(name); len(signs) == 1 {
		return signs[0]
	}
	return 0
}

// Name returns that of a control's key.
func (m *Keymap) Name(c Control) string { return keyName(m.keys()[c]) }

// Shifted is Name with Shift down.
func (m *Keymap) Shifted(c Control) string {
	if key := m.keys()[c]; unicode.ToUpper(key) != key {
		return string(unicode.ToUpper(key))
	}
	return "Shift+" + m.Name(c)
}

// Steps names the four keys that step, as in WASD.
func (m *Keymap) Steps() string {
	keys := m.keys()
	for _, key := range keys[Up : Right+1] {
		if named[key] != "" {
			return "↑←↓→"
		}
	}
	return strings.ToUpper(string(keys[Up : Right+1]))
}

// Spares names the other keys that step.
func (m *Keymap) Spares() string {
	if m.find('h') == Left && m.find('j') == Down && m.find('k') == Up && m.find('l') == Right {
		return "arrows, hjkl"
	}
	return "arrows"
}

// mention matches how a world's words name keys. The letters that step are left out, since a is a word.
var mention = regexp.MustCompile(`\bWASD\b|\b[Pp]ress (Space|[ecvfxrimntbgoq])\b`)

// Reword puts the keys as they are bound into a text that was written for QWERTY.
func (m *Keymap) Reword(text string) string {
	if *m == (Keymap{}) {
		return text
	}
	return mention.ReplaceAllStringFunc(text, func(found string) string {
		verb, name, isPress := strings.Cut(found, " ")
		if !isPress {
			return m.Steps()
		}
		return verb + " " + m.Name(new(Keymap).find(keyNamed(name)))
	})
}
