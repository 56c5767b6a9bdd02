package screen

import (
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// Thai, Devanagari, Arabic and other scripts put marks on their letters that
// Unicode does not compose. As on most terminals, a mark without width shares its
// letter's cell, and a spacing mark takes the next. A marked letter is packed
// into one rune beyond Unicode, so that a cell stays one word: from the top, the
// bit marked, a byte for each mark, and the letter.
const (
	marked     = 1 << 30
	letterBits = 14 // all the scripts in question come before U+4000
	maxMarks   = 2  // a vowel and a tone; more are rare, and are left out

	// A mark's byte is 0 for none, then a place in its letter's block of Unicode,
	// then one of the accents that all scripts share.
	blockSize               = 128
	firstAccent, lastAccent = 0x0300, 0x036F
)

// takesMarks reports whether r is a letter, or a mark that takes a cell like one.
func takesMarks(r rune) bool {
	return r < 1<<letterBits && (unicode.IsLetter(r) && certainWidth(r) == 1 || isSpacingMark(r))
}

func isSpacingMark(r rune) bool {
	const thaiAm, laoAm = 0x0E33, 0x0EB3
	return r == thaiAm || r == laoAm || isBrahmic(r) && unicode.Is(unicode.Mc, r) && ansi.StringWidthWc(string(r)) == 1
}

// isBrahmic reports whether r is of the scripts from Devanagari to Khmer and its
// neighbours, whose letters some terminals join across cells.
func isBrahmic(r rune) bool { return 0x0900 <= r && r < 0x1D00 }

// firstLetter packs the letter that cluster starts with, and the marks on it.
// It returns how many bytes that took.
func firstLetter(cluster string) (packed rune, size int) {
	size = len(cluster)
	for i, r := range cluster {
		if i > 0 && !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			size = i
			break
		}
	}
	composed := norm.NFC.String(cluster[:size])
	letter, n := utf8.DecodeRuneInString(composed)
	if !takesMarks(letter) {
		return narrowed(letter), size
	}
	packed, marks := letter, 0
	for _, r := range composed[n:] {
		if code := markCode(letter, r); code != 0 && marks < maxMarks {
			packed |= marked | code<<(letterBits+8*marks)
			marks++
		}
	}
	return packed, size
}

// markCode returns the byte for r as a mark on letter, or 0 if there is none.
func markCode(letter, r rune) rune {
	switch {
	case firstAccent <= r && r <= lastAccent:
		return 1 + blockSize + r - firstAccent
	case r/blockSize == letter/blockSize && unicode.Is(unicode.Mn, r):
		return 1 + r%blockSize
	}
	return 0
}

// appendText appends the character in c, with its marks.
func (c Cell) appendText(out []byte) []byte {
	if c.Rune < marked {
		return utf8.AppendRune(out, c.Rune)
	}
	letter := c.Rune & (1<<letterBits - 1)
	out = utf8.AppendRune(out, letter)
	for codes := c.Rune &^ marked >> letterBits; codes != 0; codes >>= 8 {
		if code := codes&0xFF - 1; code < blockSize {
			out = utf8.AppendRune(out, letter-letter%blockSize+code)
		} else {
			out = utf8.AppendRune(out, firstAccent+code-blockSize)
		}
	}
	return out
}

// ascii returns the character in c without its accents, or a question mark if that is not ASCII.
func (c Cell) ascii() rune {
	if ' ' <= c.Rune && c.Rune <= '~' {
		return c.Rune
	}
	if first := rune(norm.NFKD.Bytes(c.appendText(nil))[0]); ' ' <= first && first <= '~' {
		return first
	}
	return '?'
}

// mayJoin reports whether a terminal might draw c in the cell before its own.
func (c Cell) mayJoin() bool { return isBrahmic(c.Rune) || c.Rune >= marked }
