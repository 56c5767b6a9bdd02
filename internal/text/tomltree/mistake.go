package tomltree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// smartQuotes are what word processors and phones turn " and ' into.
const smartQuotes = "“”„‘’‚«»"

// Mistake is why a text is not TOML.
type Mistake struct {
	// Offset is in bytes, and Line from 1.
	Offset, Line int
	// Text gives the cause and the mend.
	Text string
	// NoKey is set for a line that does not even begin as TOML does.
	NoKey bool
}

func (m *Mistake) Error() string { return fmt.Sprintf("line %d: %s", m.Line, m.Text) }

func mistakeAt(text string, offset int, explanation string) *Mistake {
	return &Mistake{Offset: offset, Line: 1 + strings.Count(text[:offset], "\n"), Text: explanation}
}

// explain puts the parser's complaint in the words of whoever wrote the text.
func explain(text string, offset int, cause string) *Mistake {
	before := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	found, size := utf8.DecodeRuneInString(text[offset:])
	if i := strings.LastIndexAny(before, smartQuotes); i >= 0 && (found == '\n' || found == '\r' || size == 0) {
		// The line ended inside a string that a smart quote was meant to close.
		offset -= len(before) - i
		found, size = utf8.DecodeRuneInString(text[offset:])
	}
	words := fmt.Sprintf("this is not valid TOML (%s); write key = value, and close every quote and bracket", cause)
	noKey := false
	switch _, value, inValue := strings.Cut(before, "="); {
	case found == utf8.RuneError && size == 1, found == 0:
		words = "this is not UTF-8 text; save the file as plain text in UTF-8"
	case strings.ContainsRune(smartQuotes, found):
		words = fmt.Sprintf(`%c is a smart quote; type a straight " instead`, found)
	case found >= utf8.RuneSelf && unicode.In(found, unicode.Zs, unicode.Cf):
		words = fmt.Sprintf("this is a no-break space or another unseen character (%U), as pasted from a web page; delete it, and type a plain space", found)
	case strings.Contains(cause, "start of key"):
		words, noKey = fmt.Sprintf(`a key cannot start with %q; put the key in "quotes"`, string(found)), true
	case strings.Contains(cause, "escape"):
		words = `a backslash in "quotes" begins an escape; double it, or use 'single quotes'`
	case strings.HasSuffix(strings.TrimSpace(before), "=") && (unicode.IsLetter(found) || strings.ContainsRune("/.:~", found)):
		words = `this value has no quotes; put text in "quotes", and write true and false in small letters`
	case found >= utf8.RuneSelf && size > 0: // the parser would name its first byte
		words = fmt.Sprintf("this is not valid TOML (unexpected %q); write key = value, and close every quote and bracket", string(found))
	case inValue && !strings.ContainsAny(before, `"'[{`) && strings.ContainsAny(value+string(found), "0123456789"):
		words = `this is not a number; write one with no unit and a point for decimals, as 1500 or 1.5, or put text in "quotes"`
	}
	mistake := mistakeAt(text, offset, words)
	mistake.NoKey = noKey
	return mistake
}
