package importers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/internal/text/plain"
)

const (
	// maxEntries bounds a document's layers, chunks, objects and the like, but not its
	// cells. An entry of three bytes can take a hundred times that in memory.
	maxEntries = 1 << 20
	// maxCauseRunes bounds a decoder's message, which may quote from the file.
	maxCauseRunes = 160
)

// These ask for more than a bracket, with which a drawing may start too.
var (
	opensXML  = regexp.MustCompile(`^<(\?\w|!--[\s\pL\d]|(?i:!DOCTYPE)|[A-Za-z_][\w:-]*(\s+[\w:-]+\s*=|\s*/?>))`)
	opensJSON = regexp.MustCompile(`^(//.*\s*)*(` +
		`(\[\s*)*\{\s*(["']\w|//|/\*|\w+\s*:|"[^"\n]*"\s*:)|` + // an object's first key
		`(\[\s*)+("[^"\n]*"|-?[\d.]*\d|true|false|null|\{\s*\}|\[\s*\])\s*(,|\]\s*[,\]]|\]$)|` + // an array's first value
		`\{\s*\}$|\[\s*\]$)`)
	opensScript = regexp.MustCompile(`^(return \{|\(function ?\()`)
)

// document is a file of XML or JSON.
type document struct {
	text  []byte
	isXML bool
	// tops holds the name of the root element of XML, or the outermost keys of JSON.
	tops map[string]bool
}

func isDocument(s *source) bool {
	return opensXML.Match(s.head) || opensJSON.Match(s.head) || opensScript.Match(s.head) ||
		s.endsIn(".tmx", ".tmj", ".tsx", ".tsj", ".ldtk", ".ldtkl", ".json", ".xml")
}

// documentOf returns the file as a document, or an empty one.
func documentOf(s *source) *document {
	if isDocument(s) {
		if doc, err := s.document(); err == nil {
			return doc
		}
	}
	return new(document)
}

func newDocument(text []byte) (*document, error) {
	d := &document{text: bytes.TrimRight(text, "\x1a"), tops: map[string]bool{}}
	start := bytes.TrimSpace(d.text)
	var entries int
	switch {
	case len(start) == 0:
		return nil, errEmpty
	case opensScript.Match(start[:min(len(start), headBytes)]):
		return nil, errors.New("it is Lua or JavaScript; from Tiled, save the map as TMX or JSON instead")
	case start[0] == '<':
		d.isXML, entries = true, d.outlineXML()
	default:
		entries = d.outlineJSON()
	}
	if entries > maxEntries {
		return nil, fmt.Errorf("its %s has over %d layers, objects and other entries; split it", d.syntax(), maxEntries)
	}
	return d, nil
}

func (d *document) syntax() string {
	if d.isXML {
		return "XML"
	}
	return "JSON"
}

// outlineXML finds the root, and counts the elements that are not cells.
func (d *document) outlineXML() (entries int) {
	for decoder := d.xmlDecoder(); len(d.tops) == 0; {
		token, err := decoder.Token()
		if err != nil {
			break // decode reports it
		}
		if start, ok := token.(xml.StartElement); ok {
			d.tops[start.Name.Local] = true
		}
	}
	count := func(s string) int { return bytes.Count(d.text, []byte(s)) }
	return count("<") - count("</") - count("<tile gid=") - count("<tile/>") - count("<tile />")
}

// cellLists are the keys of the arrays that have an entry for each cell. None is decoded into a slice.
var cellLists = []string{"data", "intGridCsv", "autoLayerTiles", "gridTiles"}

// outlineJSON finds the outermost keys, and counts the entries of arrays that are not cells.
// It takes any text: judging that is left to decode.
func (d *document) outlineJSON() (entries int) {
	var open []byte // the brackets that have not been closed
	var last []byte // the latest string
	cellsAt := -1   // the depth of the list of cells that is open
	for i := 0; i < len(d.text); i++ {
		switch c := d.text[i]; c {
		case '"':
			start := i + 1
			for i++; i < len(d.text) && d.text[i] != '"'; i++ {
				if d.text[i] == '\\' {
					i++
				}
			}
			last = d.text[start:min(i, len(d.text))]
		case ':':
			if len(open) == 1 && len(d.tops) < maxEntries {
				d.tops[string(last)] = true
			}
		case '[', '{':
			if c == '[' && cellsAt < 0 && slices.Contains(cellLists, string(last)) {
				cellsAt = len(open)
			}
			open, last = append(open, c), nil
		case ']', '}':
			open = open[:max(0, len(open)-1)]
			if len(open) == cellsAt {
				cellsAt = -1
			}
		case ',':
			if last = nil; cellsAt < 0 && len(open) > 0 && open[len(open)-1] == '[' {
				entries++
			}
		}
	}
	return entries
}

func (d *document) xmlDecoder() *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(d.text))
	// The text is UTF-8 by now, whatever it says of itself.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

// decode fills in v. Its error is a *maptext.Flaw.
func (d *document) decode(v any) error {
	if d.isXML {
		decoder := d.xmlDecoder()
		err := decoder.Decode(v)
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		} else if number, ok := errors.AsType[*strconv.NumError](err); ok {
			err = fmt.Errorf("an attribute cannot be %s", quote(number.Num))
		}
		return d.flawAt(decoder.InputOffset(), err)
	}
	err := json.Unmarshal(d.text, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return d.flawAt(syntax.Offset-1, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return d.flawAt(wrong.Offset-1, fmt.Errorf("%s cannot be this %s", cmp.Or(strings.ToLower(wrong.Field), "a map"), wrong.Value))
	}
	return d.flawAt(0, err)
}

func (d *document) flawAt(offset int64, err error) error {
	if err == nil {
		return nil
	}
	before := d.text[:min(max(offset, 0), int64(len(d.text)))]
	return &maptext.Flaw{
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
		Code:   "syntax",
		Text:   fmt.Sprintf("this %s cannot be read: %s; save it again from the tool that made it", d.syntax(), plain.Text(err.Error(), maxCauseRunes)),
	}
}

// nonMaps are files that are easily taken for a map, by a name at their top.
var nonMaps = []struct{ top, is string }{
	{"tileset", "a Tiled tileset or template; import a map that uses it"},
	{"tilecount", "a Tiled tileset; import a map that uses it"},
	{"template", "a Tiled template; import a map that uses it"},
	{"object", "a Tiled template; import a map that uses it"},
	{"onlyShowAdjacentMaps", "a Tiled world; import each of its maps"},
	{"automappingRulesFile", "a Tiled project; import each of its maps"},
	{"uniqueIdentifer", "LDtk's simple export; import the .ldtk file, or a .csv from beside this one"}, // as LDtk spells it
	{"SokobanLevels", "a Sokoban collection; save it as .sok or .xsb"},
}

// refuseDocument says what a document is, that no format owns.
func refuseDocument(s *source) (Result, error) {
	doc, err := s.document()
	if err != nil {
		return Result{}, err
	}
	if err := doc.decode(new(present)); err != nil {
		return Result{}, err
	}
	is := "neither a Tiled map nor an LDtk project; export the map as one of those, or as CSV"
	for _, other := range nonMaps {
		if doc.tops[other.top] {
			is = other.is
			break
		}
	}
	return Result{}, &maptext.Flaw{Line: 1, Column: 1, Code: "format", Text: fmt.Sprintf("this %s is %s", doc.syntax(), is)}
}

// present is whether an element or a key is there, whatever it holds but false.
type present bool

func (p *present) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*p = true
	return d.Skip()
}

func (p *present) UnmarshalJSON(text []byte) error {
	*p = string(text) != "false" && string(text) != "null"
	return nil
}

// eachNumber calls use with each of a list of count whole numbers, and its index. The list
// is read in place, since a slice of them would take several times the memory of the map.
func eachNumber(list []byte, count int, use func(i int, n uint32)) error {
	isGap := func(c byte) bool { return c == ',' || c <= ' ' }
	found := 0
	for at := 0; at < len(list); at++ {
		start := at
		for at < len(list) && !isGap(list[at]) {
			at++
		}
		if start == at {
			continue
		}
		// Some tools write an id with its top bit set as a negative number.
		n, err := strconv.ParseInt(string(list[start:at]), 10, 64)
		if err != nil || n < math.MinInt32 || n > math.MaxUint32 {
			return fmt.Errorf("has %s where a cell's number should be", quote(string(list[start:at])))
		}
		if found < count {
			use(found, uint32(n))
		}
		found++
	}
	if found != count {
		return errCellCount(found, count)
	}
	return nil
}

func errCellCount(found, want int) error {
	return fmt.Errorf("has %d cells, but its size says %d", found, want)
}
