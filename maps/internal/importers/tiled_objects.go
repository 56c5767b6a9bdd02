package importers

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxCoordinate, in cells, is far off any map, and leaves sums of coordinates exact enough.
const maxCoordinate = 1e12

type object struct {
	ID       int      `xml:"id,attr"`
	X        float64  `xml:"x,attr"`
	Y        float64  `xml:"y,attr"`
	Width    float64  `xml:"width,attr"`
	Height   float64  `xml:"height,attr"`
	Rotation *float64 `xml:"rotation,attr"`
	GID      int64    `xml:"gid,attr"`
	Template string   `xml:"template,attr"`
	Polygon  polygon  `xml:"polygon"`
	Polyline present  `xml:"polyline"`
	Ellipse  present  `xml:"ellipse"`
	Capsule  present  `xml:"capsule"`
	Point    present  `xml:"point"`
	Text     present  `xml:"text"`
}

func (o object) isOtherShape() bool {
	return bool(o.Polyline || o.Ellipse || o.Capsule || o.Point || o.Text)
}

type polygon []point

func (p *polygon) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errX != nil || errY != nil || len(*p) == maxEntries {
			return fmt.Errorf("a polygon cannot have the point %s", quote(pair))
		}
		*p = append(*p, point{x, y})
	}
	return nil
}

// template is a file with an object, from which others take what they do not give.
type template struct {
	Object  object   `xml:"object"`
	Tileset *tileset `xml:"tileset"`
	path    string
}

// templateOf returns an empty template in place of one that cannot be read: maps are often shared without them.
func (t *tiled) templateOf(o object) *template {
	if known := t.templates[o.Template]; known != nil {
		return known
	}
	found := new(template)
	doc, path, err := t.open(t.path, o.Template)
	if err == nil {
		err = doc.decode(found)
	}
	if err != nil {
		found = new(template)
		t.note("Objects made from the template %s may be missing, as it cannot be read: %v.", quote(o.Template), err)
	}
	found.path, t.templates[o.Template] = path, found
	return found
}

// complete returns an object with what its template adds. For a tile, anchor is the point
// of its picture that its position gives, as a share of its size.
func (t *tiled) complete(o object) (whole object, anchor point) {
	set, from := t.tilesetOf(uint32(o.GID)&gidMask), t.path
	if o.Template != "" {
		template := t.templateOf(o)
		base := template.Object
		if o.GID == 0 {
			o.GID, set, from = base.GID, template.Tileset, template.path
		}
		o.Width, o.Height, o.Rotation = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height), cmp.Or(o.Rotation, base.Rotation)
		if o.Polygon == nil && !o.isOtherShape() {
			o.Polygon, o.Point = base.Polygon, present(base.isOtherShape())
		}
	}
	if o.GID == 0 {
		return o, point{}
	}
	o.Width, o.Height = cmp.Or(o.Width, t.TileWidth), cmp.Or(o.Height, t.TileHeight)
	if set != nil && set.load(t.source, from) == nil {
		if anchor, ok := alignments[set.ObjectAlignment]; ok {
			return o, anchor
		}
	}
	return o, alignments["bottomleft"]
}

var alignments = map[string]point{
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
}

// outline returns the corners of an object in pixels from its position, or nil if it blocks nothing.
func (t *tiled) outline(o object, anchor point) []point {
	switch {
	case o.isOtherShape(), o.GID != 0 && t.Orientation == "isometric": // where a picture stands upright, it hides cells and does not cover them
		return nil
	case o.Polygon != nil:
		return o.Polygon
	case o.Width == 0 && o.Height == 0:
		return nil
	}
	left, top := -anchor.X*o.Width, -anchor.Y*o.Height
	return []point{{left, top}, {left + o.Width, top}, {left + o.Width, top + o.Height}, {left, top + o.Height}}
}

// toScreen returns where Tiled draws a point. On an isometric map, an object's x and y run along the
// two diagonals, in tile heights.
func (t *tiled) toScreen(p point) point {
	if t.Orientation == "isometric" {
		return point{(p.X - p.Y) / t.TileHeight * t.TileWidth / 2, (p.X + p.Y) / 2}
	}
	return p
}

// toCells returns where on the canvas a point of the screen is.
func (t *tiled) toCells(p point) point {
	p = point{p.X / t.TileWidth, p.Y / t.TileHeight}
	if t.Orientation == "isometric" {
		p = point{p.Y + p.X, p.Y - p.X}
	}
	return point{p.X - float64(t.box.Min.X), p.Y - float64(t.box.Min.Y)}
}

// place returns the corners of an object on the canvas. Turns and offsets are on the screen.
func (t *tiled) place(o object, outline []point, l *layer) ([]point, error) {
	sin, cos := 0.0, 1.0
	if o.Rotation != nil {
		sin, cos = math.Sincos(*o.Rotation * math.Pi / 180)
	}
	origin, corners := t.toScreen(point{o.X, o.Y}), make([]point, len(outline))
	for i, p := range outline {
		p = t.toScreen(p)
		p = t.toCells(point{l.OffsetX + origin.X + p.X*cos - p.Y*sin, l.OffsetY + origin.Y + p.X*sin + p.Y*cos})
		if far := max(math.Abs(p.X), math.Abs(p.Y)); math.IsNaN(far) || far > maxCoordinate {
			return nil, fmt.Errorf("the object %d on the layer %s has no place on the map; mend its numbers, or the size of the tiles", o.ID, quote(l.Name))
		}
		corners[i] = p
	}
	return corners, t.spend(int64(len(corners)))
}

func (t *tiled) paintObjects(c *canvas, l *layer) error {
	skipped := 0
	for _, given := range l.Objects {
		if given == nil {
			continue
		}
		o, anchor := t.complete(*given)
		outline := t.outline(o, anchor)
		if len(outline) == 0 {
			skipped++
			continue
		}
		if t.Orientation == "staggered" || t.Orientation == "hexagonal" {
			return fmt.Errorf("the objects on the layer %s cannot be laid on square cells, as the map is %s; paint a layer of tiles instead", quote(l.Name), t.Orientation)
		}
		corners, err := t.place(o, outline, l)
		if err != nil {
			return err
		}
		if err := c.fill(corners, t.spend); err != nil {
			return err
		}
	}
	if skipped > 0 {
		t.note("Of the objects on the layer %s, %d blocked nothing: only rectangles and polygons do.", quote(l.Name), skipped)
	}
	return nil
}
