package term

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/limits"
)

// mendKey makes sure that a key's text is what the user typed.
func mendKey(key tea.KeyPressMsg) tea.KeyPressMsg {
	// The decoder mistakes the key's place on a US keyboard for its shifted form,
	// which would turn Ц into w.
	if key.Text == string(key.BaseCode) && key.BaseCode != key.Code && key.Mod&(tea.ModShift|tea.ModCapsLock) != 0 {
		key.ShiftedCode = unicode.ToUpper(key.Code)
		key.Text = string(key.ShiftedCode)
	}
	// A key sequence can name any character as its text.
	if strings.ContainsFunc(key.Text, unicode.IsControl) {
		key.Text = ""
	}
	return key
}

// mendPaste cuts a paste to size and makes it valid UTF-8.
func mendPaste(paste tea.PasteMsg) tea.PasteMsg {
	paste.Content = strings.ToValidUTF8(paste.Content[:min(len(paste.Content), limits.PasteBytes)], "")
	return paste
}
