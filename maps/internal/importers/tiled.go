package importers

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

const (
	// maxPathBytes bounds a layer's name with those of its groups, which each layer in them repeats.
	maxPathBytes = 1 << 10
	// maxOrigin keeps sums of a chunk's coordinates within 32 bits.
	maxOrigin = 1 << 29
)

// tiledMap and the types in it take both TMX and Tiled's JSON.
type tiledMap struct {
	Orientation string     `xml:"orientation,attr"`
	Width       int        `xml:"width,attr"`
	Height      int        `xml:"height,attr"`
	TileWidth   float64    `xml:"tilewidth,attr"`
	TileHeight  float64    `xml:"tileheight,attr"`
	Infinite    truth      `xml:"infinite,attr"`
	Tilesets    []*tileset `xml:"tileset"`
	Layers      []*layer   `xml:",any"`
}

type layer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-"`
	Name    string   `xml:"name,attr"`
	Width   int      `xml:"width,attr"`
	Height  int      `xml:"height,attr"`
	OffsetX float64  `xml:"offsetx,attr"`
	OffsetY float64  `xml:"offsety,attr"`
	// JSON has the keys of the data in the layer itself.
	tileData `xml:"-"`
	Element  *tileData `xml:"data" json:"-"`
	Objects  []*object `xml:"object"`
	Layers   []*layer  `xml:",any"`
}

// orientations holds what to tell the user of each.
var orientations = map[string]string{
	"":           "",
	"orthogonal": "",
	"oblique":    "It is oblique, and was read without its slant.",
	"isometric":  "It is isometric, and was read as if from above: its top corner is the top left, and neighbours stay neighbours.",
	"staggered":  "It is staggered isometric, and was read by its rows and columns. Those are not how its tiles touch, so look over its ways.",
	"hexagonal":  "It is hexagonal, and was read by its rows and columns. A cell keeps four of its six neighbours, so look over its ways.",
}

// tiled is a map that is being read.
type tiled struct {
	*source
	tiledMap
	// flat holds the layers of tiles and of objects, out of their groups.
	flat []*layer
	// box is the map's cells, in Tiled's coordinates.
	box       image.Rectangle
	inflater  inflater
	templates map[string]*template
}

func isTiled(s *source) bool {
	doc := documentOf(s)
	return doc.isXML && doc.tops["map"] || doc.tops["layers"] && (doc.tops["tilewidth"] || doc.tops["orientation"])
}

// readTiled reads a map of the Tiled editor.
func readTiled(s *source) (Result, error) {
	doc, err := s.document()
	if err != nil {
		return Result{}, err
	}
	if doc.isXML && !doc.tops["map"] || !doc.isXML && !doc.tops["layers"] {
		return refuseDocument(s)
	}
	t := &tiled{source: s, templates: map[string]*template{}}
	defer t.inflater.close()
	if err := doc.decode(&t.tiledMap); err != nil {
		return Result{}, err
	}
	format := "Tiled map in " + doc.syntax()
	doc.text = nil // it is often the most memory, and the layers have their own
	if err := t.prepare(); err != nil {
		return Result{}, fmt.Errorf("as a %s, %w", format, err)
	}
	l := layered{paint: t.paint, byTiles: []rule{
		t.byTile("tiles with a true property that has a blocking word in its name", tile.hasBlockingProperty),
		t.byTile("tiles with a collision shape", tile.hasShape),
	}}
	for _, layer := range t.flat {
		l.names = append(l.names, layer.Name)
	}
	return l.read(format, s)
}

func (t *tiled) prepare() error {
	note, known := orientations[t.Orientation]
	if !known {
		return fmt.Errorf("it has the unknown orientation %s; save it as orthogonal", quote(t.Orientation))
	}
	if note != "" {
		t.note("%s", note)
	}
	t.Tilesets = slices.DeleteFunc(t.Tilesets, func(set *tileset) bool { return set == nil })
	slices.SortStableFunc(t.Tilesets, func(a, b *tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	if err := t.flatten(&layer{Layers: t.Layers}, ""); err != nil {
		return err
	}
	if t.box.Empty() {
		t.box.Max = image.Pt(t.Width, t.Height)
	} else if t.box.Min != (image.Point{}) {
		t.note("It is infinite: Tiled's cell %d,%d is 0,0 here.", t.box.Min.X, t.box.Min.Y)
	}
	if err := checkSides(t.box.Dx(), t.box.Dy()); err != nil {
		return fmt.Errorf("it %w", err)
	}
	return nil
}

// flatten lists the layers of a group, hidden or not, each with its path as its name and its whole offset.
func (t *tiled) flatten(group *layer, prefix string) error {
	for _, l := range group.Layers {
		if l == nil {
			continue
		}
		l.Name, l.OffsetX, l.OffsetY = prefix+l.Name, group.OffsetX+l.OffsetX, group.OffsetY+l.OffsetY
		if len(l.Name) > maxPathBytes {
			return errors.New("its groups are too deep, or their names too long; flatten them")
		}
		var err error
		switch cmp.Or(l.XMLName.Local, l.Type) {
		case "group":
			err = t.flatten(l, l.Name+"/")
		case "objectgroup":
			l.Chunks = nil
			t.flat = append(t.flat, l)
		case "layer", "tilelayer":
			t.flat = append(t.flat, l)
			err = t.measure(l)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// measure widens the box round the chunks of a layer of tiles. One without chunks becomes one chunk.
func (t *tiled) measure(l *layer) error {
	if l.Element != nil {
		l.tileData = *l.Element
	}
	for _, c := range l.Chunks {
		if checkSides(c.Width, c.Height) != nil || min(c.X, c.Y) < -maxOrigin || max(c.X, c.Y) > maxOrigin {
			return fmt.Errorf("its layer %s has a chunk of %d by %d cells at %d,%d, which no map can hold", quote(l.Name), c.Width, c.Height, c.X, c.Y)
		}
		t.box = t.box.Union(image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height))
	}
	if len(l.Chunks) == 0 && (!bool(t.Infinite) || !l.isBlank()) {
		l.Chunks = []chunk{{Width: cmp.Or(l.Width, t.Width), Height: cmp.Or(l.Height, t.Height), cells: l.cells}}
	}
	return nil
}

func (t *tiled) paint(chosen []int) (*canvas, error) {
	c := newCanvas(t.box.Dx(), t.box.Dy())
	for _, i := range chosen {
		if err := t.paintTiles(c, t.flat[i], func(uint32) bool { return true }); err != nil {
			return nil, err
		}
		if err := t.paintObjects(c, t.flat[i]); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// byTile returns the rule that some tiles block, on whichever layer of tiles they lie.
func (t *tiled) byTile(says string, blocks func(tile) bool) rule {
	return func() (*canvas, string, error) {
		c, chooser := newCanvas(t.box.Dx(), t.box.Dy()), tileChooser{tiled: t, test: blocks, passing: map[*tileset]map[uint32]bool{}}
		if !chooser.mayBlock() {
			return c, says, nil
		}
		for _, l := range t.flat {
			if err := t.paintTiles(c, l, chooser.blocks); err != nil || chooser.err != nil {
				return nil, "", cmp.Or(err, chooser.err)
			}
		}
		return c, says, nil
	}
}

func (t *tiled) paintTiles(c *canvas, l *layer, blocks func(gid uint32) bool) error {
	painted := false
	for _, part := range l.Chunks {
		if err := checkSides(part.Width, part.Height); err != nil {
			return fmt.Errorf("the layer %s %w", quote(l.Name), err)
		}
		if err := t.spend(int64(part.Width * part.Height)); err != nil {
			return err
		}
		left, top := part.X-t.box.Min.X, part.Y-t.box.Min.Y
		err := l.eachTile(part, &t.inflater, func(i int, gid uint32) {
			if gid &= gidMask; gid != 0 && blocks(gid) {
				c.block(left+i%part.Width, top+i/part.Width)
				painted = true
			}
		})
		if err != nil {
			return fmt.Errorf("the layer %s %w; save the map again from Tiled", quote(l.Name), err)
		}
	}
	if painted && (math.Abs(l.OffsetX) > t.TileWidth/2 || math.Abs(l.OffsetY) > t.TileHeight/2) {
		t.note("The layer %s is drawn with an offset. Its tiles were left in their own cells.", quote(l.Name))
	}
	return nil
}
