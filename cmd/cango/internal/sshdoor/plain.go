package sshdoor

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

const (
	// maxLine is the longest line of a farewell: a few rows of a screen.
	maxLine = 500
	// maxLogged is the most of an error that is logged, as it may quote the client.
	maxLogged = 200
)

// plain returns at most limit characters of text, all of them printable.
func plain(text string, limit int) string {
	var kept strings.Builder
	for _, r := range ansi.Strip(text) {
		if limit > 0 && unicode.IsGraphic(r) {
			kept.WriteRune(r)
			limit--
		}
	}
	return kept.String()
}

// plainLines returns the lines of text made plain, each ended by newline.
func plainLines(text, newline string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(plain(line, maxLine) + newline)
	}
	return lines.String()
}
