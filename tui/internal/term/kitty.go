package term

import (
	"regexp"

	"github.com/charmbracelet/x/ansi"
)

// What to ask of the kitty keyboard protocol.
const (
	// usualFlags ask for key releases and for each key's place on a US keyboard. They leave out the flag that
	// reports every key as an escape code: without it text arrives as text, as input methods composed it.
	usualFlags = ansi.KittyDisambiguateEscapeCodes | ansi.KittyReportEventTypes | ansi.KittyReportAlternateKeys

	// codeFlags are for a terminal that would otherwise send the release of Enter, Tab or Backspace as a second press.
	codeFlags = usualFlags | ansi.KittyReportAllKeysAsEscapeCodes | ansi.KittyReportAssociatedKeys
)

// doublers matches those terminals, kitty before 0.33 and foot before 1.20, by the version that they report. Until
// they have, it matches their TERM, since the Enter that started the game may still be down.
var doublers = regexp.MustCompile(`^(kitty\(0\.([12]\d|3[0-2])\.|foot\(1\.1?\d\.|xterm-kitty$|foot(-|$))`)

// versionMsg is the terminal's name and version. It is not for the model.
type versionMsg string

// kittyFlags returns the flags for a terminal, given its version or else its TERM.
func kittyFlags(name string) int {
	if doublers.MatchString(name) {
		return codeFlags
	}
	return usualFlags
}
