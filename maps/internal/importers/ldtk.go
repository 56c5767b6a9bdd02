package importers

import (
	"errors"
	"fmt"
)

// ldtkProject is a project, or with only the last field, a level's own file.
type ldtkProject struct {
	Levels []ldtkLevel
	Worlds []struct {
		Identifier string
		Levels     []ldtkLevel
	}
	ldtkLevel
}

type ldtkLevel struct {
	Identifier     string
	LayerInstances []ldtkLayer
	// ExternalRelPath names the file with the layers, if the project keeps its levels apart.
	ExternalRelPath string
}

type ldtkLayer struct {
	Name       string `json:"__identifier"`
	Type       string `json:"__type"`
	Width      int    `json:"__cWid"`
	Height     int    `json:"__cHei"`
	GridSize   uint16 `json:"__gridSize"`
	OffsetX    int    `json:"__pxTotalOffsetX"`
	OffsetY    int    `json:"__pxTotalOffsetY"`
	IntGridCSV encoded
	// IntGrid lists the cells that have a value, in files from before LDtk 0.8.
	IntGrid []struct{ CoordID int }
}

func isLDtk(s *source) bool {
	tops := documentOf(s).tops
	return tops["layerInstances"] || (tops["levels"] || tops["worlds"]) && (tops["jsonVersion"] || tops["defs"] || tops["__header__"] || s.endsIn(".ldtk"))
}

// readLDtk reads one level of an LDtk project.
func readLDtk(s *source) (Result, error) {
	doc, err := s.document()
	if err != nil {
		return Result{}, err
	}
	if doc.isXML || !doc.tops["levels"] && !doc.tops["worlds"] && !doc.tops["layerInstances"] {
		return refuseDocument(s)
	}
	var project ldtkProject
	if err := doc.decode(&project); err != nil {
		return Result{}, err
	}
	level, err := project.choose(s.Level)
	if err != nil {
		return Result{}, err
	}
	if err := level.load(s); err != nil {
		return Result{}, err
	}
	var grids []ldtkLayer
	l := layered{paint: func(chosen []int) (*canvas, error) { return paintIntGrids(s, grids, chosen) }}
	for _, layer := range level.LayerInstances {
		if layer.Type == "IntGrid" {
			grids, l.names = append(grids, layer), append(l.names, layer.Name)
		}
	}
	return l.read("LDtk level "+quote(level.Identifier), s)
}

// choose returns the level of that name, or with none the only one.
func (p ldtkProject) choose(name string) (ldtkLevel, error) {
	levels := p.Levels
	if p.LayerInstances != nil {
		levels = append(levels, p.ldtkLevel)
	}
	var names []string
	for _, level := range levels {
		names = append(names, level.Identifier)
	}
	for _, world := range p.Worlds {
		for _, level := range world.Levels {
			levels, names = append(levels, level), append(names, fmt.Sprintf("%.*s/%s", maxPathBytes, world.Identifier, level.Identifier))
		}
	}
	switch found := findByName(names, name); {
	case len(levels) == 0:
		return ldtkLevel{}, errors.New("this LDtk project has no level")
	case name == "" && len(levels) == 1:
		return levels[0], nil
	case name == "":
		return ldtkLevel{}, fmt.Errorf("this LDtk project has %d levels; give --level with one of: %s", len(levels), list(names))
	case len(found) != 1:
		return ldtkLevel{}, fmt.Errorf("%s is not the name of one level; give --level with one of: %s", quote(name), list(names))
	default:
		return levels[found[0]], nil
	}
}

// load reads the level's own file, if that is where its layers are.
func (l *ldtkLevel) load(s *source) error {
	name := l.ExternalRelPath
	if l.LayerInstances != nil || name == "" {
		return nil
	}
	doc, _, err := s.open(s.path, name)
	if err == nil {
		err = doc.decode(l)
	}
	if err != nil {
		// Not wrapped: a place in that file must not pass for one in the project.
		return fmt.Errorf("the level is in %s, which cannot be read: %s", quote(name), err.Error())
	}
	return nil
}

// paintIntGrids returns the cells that have a value. Layers may differ in the size of their cells, and the finest is kept.
func paintIntGrids(s *source, grids []ldtkLayer, chosen []int) (*canvas, error) {
	finest := grids[chosen[0]]
	for _, i := range chosen {
		if err := checkSides(grids[i].Width, grids[i].Height); err != nil {
			return nil, fmt.Errorf("the layer %s %w", quote(grids[i].Name), err)
		}
		if grids[i].GridSize < finest.GridSize {
			finest = grids[i]
		}
	}
	c, fine := newCanvas(finest.Width, finest.Height), max(1, int(finest.GridSize))
	for _, i := range chosen {
		l := grids[i]
		if err := s.spend(int64(c.width*c.height + l.Width*l.Height)); err != nil {
			return nil, err
		}
		own, err := l.values()
		if err != nil {
			return nil, fmt.Errorf("the layer %s %w; save the project again from LDtk", quote(l.Name), err)
		}
		size := max(1, int(l.GridSize))
		under := func(cell int) int { return (2*cell + 1) * fine / (2 * size) } // its centre
		for y := range c.height {
			for x, row := 0, under(y); x < c.width && row < own.height; x++ {
				if column := under(x); column < own.width && own.cells[row*own.width+column] == blockedCell {
					c.block(x, y)
				}
			}
		}
		if 2*max(l.OffsetX, -l.OffsetX, l.OffsetY, -l.OffsetY) > size {
			s.note("The layer %s is drawn with an offset. Its values were left in their own cells.", quote(l.Name))
		}
	}
	return c, nil
}

// values returns the cells whose value is not 0.
func (l ldtkLayer) values() (*canvas, error) {
	c := newCanvas(l.Width, l.Height)
	if len(l.IntGridCSV) == 0 && l.IntGrid != nil {
		for _, cell := range l.IntGrid {
			c.block(cell.CoordID%l.Width, cell.CoordID/l.Width)
		}
		return c, nil
	}
	return c, eachNumber(l.IntGridCSV, len(c.cells), func(i int, value uint32) {
		if value != 0 {
			c.cells[i] = blockedCell
		}
	})
}
