package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// Witness, if a test has set it, is told of each text that any Buffer is given, and whether all of it fits.
var Witness func(text string, fits bool)

// Text writes one line of text from x, y and returns the columns it took. It
// stops at the first character that would take it past maxWidth. Controls and
// other characters without width are left out, but for the marks on letters.
func (b *Buffer) Text(x, y, maxWidth int, text string, s Style) (width int) {
	if Witness != nil {
		needed := Width(strings.TrimRight(text, " "))
		Witness(text, needed == 0 || needed <= maxWidth && b.has(x, y) && b.has(x+needed-1, y))
	}
	for text != "" {
		n := 0
		if b.has(x+width, y) {
			n = min(plainPrefix(text), maxWidth-width, b.w-x-width)
		}
		if n > 0 {
			for i, span := 0, b.claim(x+width, y, n); i < len(span); i++ {
				span[i] = Cell{Rune: rune(text[i]), Style: s}
			}
			width, text = width+n, text[n:]
			continue
		}
		var g glyph
		g, text = firstGlyph(text)
		if width+g.width > maxWidth {
			break
		}
		b.put(x+width, y, g, s)
		width += g.width
	}
	return width
}

// Width returns the columns that [Buffer.Text] needs for text. Lip Gloss
// measures the same, except that it gives an Indic syllable only one.
func Width(text string) (width int) {
	width = plainPrefix(text)
	for text = text[width:]; text != ""; {
		var g glyph
		g, text = firstGlyph(text)
		width += g.width
	}
	return width
}

// plainPrefix returns how many bytes at the start of text are printable ASCII that no accent can follow.
func plainPrefix(text string) (n int) {
	for n < len(text) && text[n] >= ' ' && text[n] < ansi.DEL {
		n++
	}
	if n > 0 && n < len(text) {
		n--
	}
	return n
}

// A glyph is what stands for one grapheme cluster, or one letter of it: a narrow
// rune, a wide rune, or two narrow ones.
type glyph struct {
	first, second rune
	width         int
}

func (b *Buffer) put(x, y int, g glyph, s Style) {
	switch {
	case g.width == 1 && b.has(x, y):
		cell := &b.cells[y*b.w+x]
		if cell.part != whole {
			b.split(x, y)
		}
		*cell = Cell{Rune: g.first, Style: s}
	case g.second != 0:
		b.Set(x, y, g.first, s)
		b.Set(x+1, y, g.second, s)
	case g.width == 2 && b.has(x, y) && b.has(x+1, y):
		span := b.claim(x, y, 2)
		span[0], span[1] = Cell{g.first, s, leftHalf}, Cell{0, s, rightHalf}
	case g.width == 2:
		b.Fill(Rect{x, y, 2, 1}, ' ', s)
	}
}

func firstGlyph(text string) (g glyph, rest string) {
	// What follows may be an accent, unless it is ASCII too.
	if c := text[0]; c < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		if c < ' ' || c == ansi.DEL {
			return glyph{}, text[1:]
		}
		return glyph{first: rune(c), width: 1}, text[1:]
	}
	// So may anything else that is not ASCII, but the game's own signs mostly stand alone.
	if r, size := utf8.DecodeRuneInString(text); int(r) < len(commonNarrow) && commonNarrow[r] && (size == len(text) || text[size] < utf8.RuneSelf) {
		return glyph{first: r, width: 1}, text[size:]
	}
	cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	first, size := utf8.DecodeRuneInString(cluster)
	if size < len(cluster) && width < 2 && takesMarks(first) || isSpacingMark(first) {
		letter, size := firstLetter(cluster)
		return glyph{first: letter, width: 1}, text[size:]
	}
	return reduce(cluster, min(width, 2)), text[len(cluster):]
}

// reduce returns a glyph for cluster that is width columns wide on any
// terminal. Terminals disagree about clusters of several runes, so accents are
// composed where Unicode can, a flag becomes its country's letters, and of
// anything else the first rune is kept.
func reduce(cluster string, width int) glyph {
	first, size := utf8.DecodeRuneInString(cluster)
	if width == 0 || unicode.IsControl(first) {
		return glyph{}
	}
	if size < len(cluster) {
		second, _ := utf8.DecodeRuneInString(cluster[size:])
		if isFlagLetter(first) && isFlagLetter(second) {
			return glyph{first - flagA + 'A', second - flagA + 'A', 2}
		}
		first, _ = utf8.DecodeRuneInString(norm.NFC.String(cluster))
	}
	switch {
	case width == 1:
		return glyph{first: narrowed(first), width: 1}
	case certainWidth(first) == 2:
		return glyph{first: first, width: 2}
	}
	return glyph{narrowed(first), ' ', 2}
}

// flagA is the first of the 26 regional indicators, two of which spell a flag.
const flagA = 0x1F1E6

func isFlagLetter(r rune) bool { return flagA <= r && r < flagA+26 }

// joiners are the letters and symbols that some terminals merge with the
// character in the next or previous cell.
var joiners = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x0D4E, Hi: 0x0D4E, Stride: 1},    // Malayalam dot reph
		{Lo: 0x0E33, Hi: 0x0EB3, Stride: 0x80}, // Thai and Lao am
		{Lo: 0x1100, Hi: 0x11FF, Stride: 1},    // conjoining Hangul letters
		{Lo: 0x3164, Hi: 0x3164, Stride: 1},    // Hangul filler
		{Lo: 0xA960, Hi: 0xA97F, Stride: 1},    // conjoining Hangul letters
		{Lo: 0xD7B0, Hi: 0xD7FF, Stride: 1},    // conjoining Hangul letters
		{Lo: 0xFF9E, Hi: 0xFFA0, Stride: 1},    // half-width sound marks and filler
	},
	R32: []unicode.Range32{
		{Lo: 0x11000, Hi: 0x11FFF, Stride: 1}, // historic Brahmic scripts
		{Lo: flagA, Hi: flagA + 25, Stride: 1},
		{Lo: 0x1F3FB, Hi: 0x1F3FF, Stride: 1}, // skin tones
	},
}

// certainWidth returns the columns that r takes by itself, or 0 if it is not
// printable or that depends on the terminal.
func certainWidth(r rune) int {
	if !unicode.IsGraphic(r) || unicode.In(r, unicode.Mark, joiners) {
		return 0
	}
	return ansi.StringWidth(string(r))
}

// commonNarrow answers for the alphabets, box drawing and symbols that maps are
// made of, so that drawing one costs no searches.
var commonNarrow = func() (narrow [0x2C00]bool) {
	for r := range narrow {
		narrow[r] = certainWidth(rune(r)) == 1
	}
	return narrow
}()

// narrowed returns r if it is one column wide, and otherwise a stand-in.
func narrowed(r rune) rune {
	if uint(r) < uint(len(commonNarrow)) && commonNarrow[r] {
		return r
	}
	return narrowedRare(r)
}

func narrowedRare(r rune) rune {
	switch {
	case r == 0:
		return ' '
	case certainWidth(r) == 1:
		return r
	}
	return '?'
}
