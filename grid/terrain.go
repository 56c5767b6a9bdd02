package grid

// Terrain is what a cell is made of. Its values travel on the wire, so a new
// one goes at the end.
type Terrain uint8

// The terrains. Void is off the map, or past the end of a short row.
const (
	Void Terrain = iota
	Floor
	Blank
	Wall
	Water
	Tree
	Doorway
	Grass
	Road
	Bridge
	Flowers
	Rubble
	Lava
	Torch
)

var terrains = [...]struct {
	name                string
	walkable, crossable bool
}{
	Void:    {"void", false, false},
	Floor:   {"floor", true, true},
	Blank:   {"blank", true, true},
	Wall:    {"wall", false, false},
	Water:   {"water", false, true},
	Tree:    {"tree", false, false},
	Doorway: {"doorway", true, true},
	Grass:   {"grass", true, true},
	Road:    {"road", true, true},
	Bridge:  {"bridge", true, true},
	Flowers: {"flowers", true, true},
	Rubble:  {"rubble", true, true},
	Lava:    {"lava", false, true},
	Torch:   {"torch", false, false},
}

// Terrains returns every terrain, in the order of their values.
func Terrains() []Terrain {
	all := make([]Terrain, len(terrains))
	for i := range all {
		all[i] = Terrain(i)
	}
	return all
}

// Walkable reports whether a creature can stand on t.
func (t Terrain) Walkable() bool { return terrains[t.known()].walkable }

// Crossable reports whether sight, jumps, teleports and projectiles pass over t.
func (t Terrain) Crossable() bool { return terrains[t.known()].crossable }

// String returns the name that a map's legend uses for t.
func (t Terrain) String() string { return terrains[t.known()].name }

// known treats a terrain from a newer release as Void.
func (t Terrain) known() Terrain {
	if int(t) >= len(terrains) {
		return Void
	}
	return t
}
