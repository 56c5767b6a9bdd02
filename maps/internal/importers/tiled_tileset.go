package importers

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sort"
)

type tileset struct {
	FirstGID uint32 `xml:"firstgid,attr"`
	// Source names the file that holds the rest, until that has been read.
	Source          string `xml:"source,attr"`
	ObjectAlignment string `xml:"objectalignment,attr"`
	Tiles           tiles  `xml:"tile"`
	// TileProperties is where JSON from before Tiled 1.2 has them, by tile and name.
	TileProperties map[uint32]map[string]truth `xml:"-"`
	// err is why Source could not be read.
	err error
}

type tile struct {
	ID          uint32     `xml:"id,attr"`
	Properties  []property `xml:"properties>property"`
	ObjectGroup struct {
		Objects []struct{} `xml:"object"`
	} `xml:"objectgroup"`
}

type property struct {
	Name  string `xml:"name,attr"`
	Value truth  `xml:"value,attr"`
}

func (t tile) hasBlockingProperty() bool {
	return slices.ContainsFunc(t.Properties, func(p property) bool { return bool(p.Value) && hasWord(p.Name, blockingWords) })
}

func (t tile) hasShape() bool { return len(t.ObjectGroup.Objects) > 0 }

type tiles []tile

// UnmarshalJSON also takes tiles by id, as they were before Tiled 1.2.
func (ts *tiles) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tile)(ts))
	}
	var byID map[uint32]tile
	err := json.Unmarshal(text, &byID)
	for id, t := range byID {
		t.ID = id
		*ts = append(*ts, t)
	}
	return err
}

// load reads the file of a tileset, if it has one that has not been read. from is the file that names it.
func (set *tileset) load(s *source, from string) error {
	if set.Source == "" || set.err != nil {
		return set.err
	}
	var loaded tileset
	doc, _, err := s.open(from, set.Source)
	if err == nil {
		err = doc.decode(&loaded)
	}
	if err == nil && !doc.tops["tileset"] && !doc.tops["tilewidth"] && !doc.tops["tiles"] {
		err = errors.New("it is not a tileset")
	}
	if err != nil {
		// Not wrapped: a place in that file must not pass for one in the map.
		set.err = fmt.Errorf("the tileset %s may say which tiles block, but cannot be read: %s", quote(set.Source), err.Error())
		return set.err
	}
	loaded.FirstGID, loaded.Source = set.FirstGID, ""
	*set = loaded
	return nil
}

// passing returns the ids of the tiles that pass a test.
func (set *tileset) passing(test func(tile) bool) map[uint32]bool {
	ids := map[uint32]bool{}
	for _, t := range set.Tiles {
		if test(t) {
			ids[t.ID] = true
		}
	}
	for id, values := range set.TileProperties {
		for name, value := range values {
			if test(tile{Properties: []property{{name, value}}}) {
				ids[id] = true
			}
		}
	}
	return ids
}

// tilesetOf returns the one that a tile is from, or nil.
func (t *tiled) tilesetOf(gid uint32) *tileset {
	if i := sort.Search(len(t.Tilesets), func(i int) bool { return t.Tilesets[i].FirstGID > gid }); i > 0 {
		return t.Tilesets[i-1]
	}
	return nil
}

// tileChooser says which tiles pass a test. It reads a tileset's file only once it meets one of its tiles.
type tileChooser struct {
	*tiled
	test    func(tile) bool
	passing map[*tileset]map[uint32]bool
	// err is why one of those could not be read.
	err error
}

// mayBlock reports whether it is worth going through the layers.
func (c *tileChooser) mayBlock() bool {
	return slices.ContainsFunc(c.Tilesets, func(set *tileset) bool { return set.Source != "" || len(set.passing(c.test)) > 0 })
}

func (c *tileChooser) blocks(gid uint32) bool {
	set := c.tilesetOf(gid)
	if set == nil || c.err != nil {
		return false
	}
	ids, met := c.passing[set]
	if !met {
		c.err = set.load(c.source, c.path)
		ids = set.passing(c.test)
		c.passing[set] = ids
	}
	return ids[gid-set.FirstGID]
}
