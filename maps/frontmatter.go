package maps

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/cango/cango/internal/text/maptext"
)

// maxFrontMatter is room for thousands of legend entries. It keeps a missing
// +++ from taking a whole grid for TOML.
const maxFrontMatter = 256 << 10

// smartQuotes are what word processors and phones turn " and ' into.
const smartQuotes = "“”„‘’‚«»"

// frontMatter is the TOML at the top of a map.
type frontMatter struct {
	// firstLine and lastLine are the numbers of the two +++ lines, or 0.
	firstLine, lastLine int
	// text is what lies between them, with the lines and columns of the file.
	text string
	root *value
}

// locate returns where in the file a byte of the text is.
func (f *frontMatter) locate(offset int) position {
	before := f.text[:offset]
	return position{
		line:   f.firstLine + 1 + strings.Count(before, "\n"),
		column: 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
	}
}

// readFrontMatter reads from an opening +++ to the closing one. It reports
// whether the legend is known well enough to read the grid by.
func (p *parser) readFrontMatter(opening maptext.Line) bool {
	front := &p.m.source.front
	front.firstLine = opening.Number
	var text strings.Builder
	for text.Len() <= maxFrontMatter {
		line, more := p.lines.Next()
		switch {
		case p.lines.Err() != nil:
			return false
		case !more:
			p.add(lineAt(opening.Number, 1), "front-matter",
				"this +++ opens front matter that is never closed; add a +++ line after the settings, or if this is a wall, draw it as ###")
			return false
		case line.IsFence():
			front.text, front.lastLine = text.String(), line.Number
			return p.decodeFrontMatter()
		case !line.IsComment():
			text.WriteString(visible(line))
		}
		text.WriteByte('\n')
	}
	p.add(lineAt(opening.Number, 1), "front-matter",
		fmt.Sprintf("this +++ opens front matter that is not closed within %d KiB; add a +++ line after the settings, or shorten them", maxFrontMatter>>10))
	return false
}

func (p *parser) decodeFrontMatter() bool {
	front := &p.m.source.front
	// The decoder enforces all of TOML's rules but forgets where things were,
	// so it only judges the text, and parseValues then reads it.
	if err := toml.Unmarshal([]byte(front.text), &struct{}{}); err != nil {
		offset, text := explainTOML(front.text, err)
		p.add(front.locate(offset), "toml", text)
		return false
	}
	front.root = parseValues(front.text)
	return p.readSettings(front.root)
}

// explainTOML returns the place of a TOML error in text, and its cause and mend.
func explainTOML(text string, err error) (offset int, explanation string) {
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, byteColumn := decodeErr.Position()
		for range line - 1 {
			offset += strings.IndexByte(text[offset:], '\n') + 1
		}
		offset += byteColumn - 1
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	before := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	found, _ := utf8.DecodeRuneInString(text[offset:])
	if i := strings.LastIndexAny(before, smartQuotes); i >= 0 && found == '\n' {
		// The line ended inside a string that a smart quote was meant to close.
		offset -= len(before) - i
		found, _ = utf8.DecodeRuneInString(text[offset:])
	}

	switch {
	case strings.ContainsRune(smartQuotes, found):
		return offset, fmt.Sprintf(`%c is a smart quote; type a straight " instead`, found)
	case strings.Contains(cause, "already"):
		return offset, cause + "; keep only one of them"
	case strings.Contains(cause, "start of key"):
		return offset, fmt.Sprintf(`a key cannot start with %s; put a glyph in "quotes", and close the settings with +++ before the grid`, quote(string(found)))
	case strings.HasSuffix(strings.TrimSpace(before), "=") && unicode.IsLetter(found):
		return offset, `this value has no quotes; put text in "quotes", and write true and false in small letters`
	case found >= utf8.RuneSelf && offset < len(text):
		cause = "unexpected " + quote(string(found)) // the decoder would name its first byte
	}
	return offset, fmt.Sprintf(`this is not valid TOML (%s); write key = value, and close every quote and bracket`, cause)
}
