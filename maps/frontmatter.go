package maps

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/internal/text/tomltree"

	"github.com/cango/cango/internal/text/maptext"
)

// maxFrontMatter is room for thousands of legend entries. It keeps a missing
// +++ from taking a whole grid for TOML.
const maxFrontMatter = 256 << 10

// frontMatter is the TOML at the top of a map.
type frontMatter struct {
	// firstLine and lastLine are the numbers of the two +++ lines, or 0.
	firstLine, lastLine int
	// text is what lies between them, with the lines and columns of the file.
	text string
	root *tomltree.Value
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
			text.WriteString(line.Visible())
		}
		text.WriteByte('\n')
	}
	p.add(lineAt(opening.Number, 1), "front-matter",
		fmt.Sprintf("this +++ opens front matter that is not closed within %d KiB; add a +++ line after the settings, or shorten them", maxFrontMatter>>10))
	return false
}

func (p *parser) decodeFrontMatter() bool {
	front := &p.m.source.front
	root, mistake := tomltree.Parse(front.text)
	if mistake != nil {
		if mistake.NoKey {
			mistake.Text += "; if the grid begins here, close the settings with +++ first"
		}
		p.add(front.locate(mistake.Offset), "toml", mistake.Text)
		return false
	}
	front.root = root
	return p.readSettings(root)
}
