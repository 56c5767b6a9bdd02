package maptext

import (
	"strings"
	"unicode"
)

const (
	// Fence is the line that opens and closes front matter.
	Fence = "+++"
	// dosEnd is the Ctrl+Z with which DOS editors close a file.
	dosEnd = '\x1a'
)

// IsComment reports whether the line is a comment.
func (l Line) IsComment() bool { return strings.HasPrefix(l.Text, ";") }

// IsFence reports whether the line could open or close front matter.
func (l Line) IsFence() bool { return l.Trimmed() == Fence }

// Trimmed returns the line without its trailing white space, which means nothing.
func (l Line) Trimmed() string {
	return strings.TrimRightFunc(l.Text, func(r rune) bool { return unicode.IsSpace(r) || r == dosEnd })
}
