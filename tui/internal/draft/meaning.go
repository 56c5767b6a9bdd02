package draft

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/maps"
)

// Kind is the kind of thing that a glyph stands for.
type Kind uint8

// The kinds.
const (
	UnknownKind Kind = iota
	TerrainKind
	StartKind
	MonsterKind
	NPCKind
	ItemKind
	PortalKind
)

// Meaning is what a glyph stands for. Only the field that Kind names is in use.
type Meaning struct {
	Kind    Kind
	Terrain grid.Terrain
	Monster maps.Monster
	NPC     maps.NPC
	Item    maps.Item
	Portal  maps.Portal
}

// Settings is the part of the front matter that is about the whole map.
type Settings struct {
	// Title is empty if the map goes by its file's name.
	Title, Theme        string
	First, PvP, Scatter bool
	// Capacity is 0 for no limit.
	Capacity int
}

// Configure writes those settings that differ from the map's.
func (d *Draft) Configure(s Settings) error {
	return d.update(nil, d.Legend().Settings.fields(), s.fields())
}

// Define makes glyph stand for m. If the map defines the glyph already, only
// the values that differ are written.
func (d *Draft) Define(glyph rune, m Meaning) error {
	if old := d.Legend().Meaning(glyph); d.Legend().Declares(glyph) && old.Kind == m.Kind {
		return d.update(entryPath(glyph), old.fields(), m.fields())
	}
	var pairs []string
	for _, f := range m.fields() {
		if f.value != "" {
			pairs = append(pairs, f.key+" = "+f.value)
		}
	}
	return d.set(entryPath(glyph), "{ "+strings.Join(pairs, ", ")+" }")
}

func entryPath(glyph rune) []string { return []string{"legend", string(glyph)} }

func (s Settings) fields() []field {
	return []field{
		{"title", quoted(s.Title)},
		{"theme", quoted(s.Theme)},
		{"start", strconv.FormatBool(s.First)},
		{"pvp", strconv.FormatBool(s.PvP)},
		{"spawn", only(s.Scatter, `"anywhere"`)},
		{"capacity", only(s.Capacity > 0, strconv.Itoa(s.Capacity))},
	}
}

func (m Meaning) fields() []field {
	switch m.Kind {
	case MonsterKind:
		point := func(c grid.Cell) string { return fmt.Sprintf("[%d, %d]", c.X, c.Y) }
		return []field{
			{"monster", quoted(m.Monster.Kind)},
			{"level", only(m.Monster.Level > 1, strconv.Itoa(m.Monster.Level))},
			{"patrol", array(m.Monster.Patrol, point)},
		}
	case NPCKind:
		return []field{
			{"npc", quoted(m.NPC.Name)},
			{"says", array(m.NPC.Says, strconv.Quote)},
			{"heals", only(m.NPC.Heals, "true")},
			{"sells", array(m.NPC.Sells, strconv.Quote)},
		}
	case ItemKind:
		return []field{{"item", quoted(m.Item.Kind)}}
	case PortalKind:
		return []field{{"portal", quoted(m.Portal.To)}, {"at", quoted(m.Portal.At)}}
	}
	return []field{{"terrain", quoted(m.Terrain.String())}}
}

// only returns value if it is worth writing.
func only(worthIt bool, value string) string {
	if !worthIt {
		return ""
	}
	return value
}

func quoted(s string) string { return only(s != "", strconv.Quote(s)) }

func array[T string | grid.Cell](items []T, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return only(len(items) > 0, "["+strings.Join(spelled, ", ")+"]")
}
