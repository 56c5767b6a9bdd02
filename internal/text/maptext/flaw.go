package maptext

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/cango/cango/grid"
)

// Flaw is a reason why a file cannot be read as the text of a map.
type Flaw struct {
	// Line and Column count from 1, in characters.
	Line, Column int
	// Code names the kind of flaw for programs, such as "encoding" or "too-large".
	Code string
	// Text gives the cause and the mend.
	Text string
}

// Error returns the flaw as "line:column: text".
func (f *Flaw) Error() string { return fmt.Sprintf("%d:%d: %s", f.Line, f.Column, f.Text) }

// CheckFit returns why a grid has no room for row as its row y, or nil.
func CheckFit(row string, y, line int) *Flaw {
	const advice = "the map is too %s; it can be at most %d by %[2]d cells, so split it into rooms"
	switch {
	case utf8.RuneCountInString(row) > grid.MaxSide:
		return &Flaw{line, grid.MaxSide + 1, "too-large", fmt.Sprintf(advice, "wide", grid.MaxSide)}
	case y >= grid.MaxSide:
		return &Flaw{line, 1, "too-large", fmt.Sprintf(advice, "tall", grid.MaxSide)}
	}
	return nil
}

// signatures lists files that are text of a sort, but not one that is read here.
var signatures = []struct{ prefix, name string }{
	{"\xff\xfe\x00\x00", "UTF-32"},
	{"\x00\x00\xfe\xff", "UTF-32"},
	{`{\rtf`, "rich text (RTF)"},
}

func checkSignature(head []byte) error {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.prefix)) {
			return &Flaw{1, 1, "encoding", "the file is saved as " + s.name + "; save it as plain text in UTF-8"}
		}
	}
	return nil
}

// checkCharacters finds the first thing in the current line that is not text.
func (r *Reader) checkCharacters() error {
	text, column := r.line.Text, 0
	for i, c := range text {
		column++
		if c != 0 && c != utf8.RuneError {
			continue
		}
		switch {
		case len(text) > maxLineBytes && !utf8.FullRuneInString(text[i:]):
			// An overlong line was cut off in the middle of this character.
		case c == 0 || r.binary:
			return r.flaw(column, "binary", "this is binary data, not text; a map is a plain text file, saved as UTF-8")
		case r.lenient:
		case r.encoding.Charset != UTF8:
			return r.flaw(column, "encoding", "this character is not valid UTF-16; type it again, and save the file as UTF-8")
		case !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			return r.flaw(column, "encoding", fmt.Sprintf(
				"byte 0x%02X is not UTF-8: the file seems to be in Windows-1252 (ANSI), where that is %q, or in CP437 (DOS), where it is %q; save it as UTF-8",
				text[i], string(charmap.Windows1252.DecodeByte(text[i])), string(charmap.CodePage437.DecodeByte(text[i]))))
		}
	}
	return nil
}

func (r *Reader) tooLarge(column int, cause string) error {
	return r.flaw(column, "too-large", fmt.Sprintf("%s; a map is at most %d by %[2]d cells, so split it into rooms", cause, grid.MaxSide))
}

func (r *Reader) flaw(column int, code, text string) error {
	return &Flaw{Line: r.line.Number, Column: column, Code: code, Text: text}
}
