// Package plain makes text from strangers safe to show on a screen or in a log.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// maxMarks is the most combining marks in a row. Real scripts stack no
	// more, and a taller pile spills over the lines around it.
	maxMarks = 4
	// maxCluster is the most runes in one character. The longest emoji has ten.
	maxCluster = 12
)

// Text returns s as one trimmed line of valid UTF-8 that cannot move a cursor,
// change a colour or reorder the text around it. Escape sequences are removed
// whole, and tabs and line breaks become spaces. The result has at most
// maxRunes runes, and never ends in the middle of a character.
func Text(s string, maxRunes int) string {
	s = ansi.Strip(sevenBit(strings.ToValidUTF8(s, "")))
	s = strings.Map(printable, s)

	var out strings.Builder
	for s != "" {
		cluster, width := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
		s = s[len(cluster):]
		if out.Len() == 0 && (width == 0 || cluster[0] == ' ') {
			continue // a leading mark would join whatever is drawn before the text
		}
		cluster = thin(cluster)
		if maxRunes -= utf8.RuneCountInString(cluster); maxRunes < 0 {
			break
		}
		out.WriteString(cluster)
	}
	return strings.TrimRight(out.String(), " ")
}

// sevenBit spells each C1 control as the escape sequence that it stands for, so
// that its parameters are stripped along with it.
func sevenBit(s string) string {
	var out strings.Builder
	for _, r := range s {
		if 0x80 <= r && r <= 0x9f && !unicode.IsSpace(r) {
			out.WriteByte(ansi.ESC)
			r -= 0x40
		}
		out.WriteRune(r)
	}
	return out.String()
}

// printable returns what to show for r, or -1 for nothing.
func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Join_Control, r), isEmojiTag(r):
		return r
	case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}

// isEmojiTag reports whether r is one of the runes that spell a region's flag.
func isEmojiTag(r rune) bool { return 0xe0020 <= r && r <= 0xe007f }

// thin cuts one character down to maxCluster runes and maxMarks marks in a row.
func thin(cluster string) string {
	runes, marks := 0, 0
	for i, r := range cluster {
		runes++
		if unicode.IsMark(r) {
			marks++
		} else if !unicode.Is(unicode.Cf, r) {
			marks = 0
		}
		if runes > maxCluster || marks > maxMarks {
			return cluster[:i]
		}
	}
	return cluster
}
