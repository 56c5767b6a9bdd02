package maptext

import (
	"strings"
	"unicode"
	"unicode/utf8"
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

// Visible returns the line without its trailing white space. Its other spaces
// become plain ones, since text copied from a web page has no-break spaces.
func (l Line) Visible() string { return strings.Map(plainSpace, l.Trimmed()) }

func plainSpace(r rune) rune {
	if r >= utf8.RuneSelf && !IsBoxOrBlock(r) && unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}
