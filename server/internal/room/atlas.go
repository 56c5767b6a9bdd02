package room

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/light"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

// Atlas is one version of a server's maps and rules. It is only read once made.
type Atlas struct {
	Maps *maps.World
	// Rules is the built-in ones under the world's, and those under hostRules.
	Rules     *rules.Rules
	hostRules []byte
	// Story is the quests that this world can carry.
	Story *world.Story
	// prepared is by the map's name.
	prepared map[string]*prepared
	packed   map[wire.MapHash][]byte
	digest   func() string
	depths   func() *maps.Depths
}

// prepared is what is worked out once for a map, and what that rests on beside the map itself.
type prepared struct {
	roomMap     *maps.Map
	exits       []wire.Exit
	entrances   []grid.Cell
	dailyStairs []grid.Cell
	teleport    int

	// shown is the map as clients get it, and plain as those do that cannot be told of hidden doors.
	shown, plain packedMap
	free         reach.Set
	light        *light.Map
}

type packedMap struct {
	bytes []byte
	hash  wire.MapHash
}

// NewAtlas makes every map ready for play. hostRules is a rules file, or nil.
func NewAtlas(all *maps.World, hostRules []byte) (*Atlas, error) {
	return (&Atlas{hostRules: hostRules}).With(all)
}

// With returns an atlas of other maps. What it costs follows how many of them differ.
func (a *Atlas) With(all *maps.World) (*Atlas, error) {
	next := &Atlas{Maps: all, Rules: a.Rules, hostRules: a.hostRules, prepared: map[string]*prepared{}, packed: map[wire.MapHash][]byte{}}
	if a.Maps == nil || !bytes.Equal(a.Maps.Rules(), all.Rules()) {
		var err error
		if next.Rules, err = rules.Load(all.Rules(), a.hostRules); err != nil {
			return nil, fmt.Errorf("the rules file: %w", err)
		}
	}
	next.Story = world.NewStory(next.Rules, all)
	for _, m := range all.Maps() {
		p, err := next.prepare(m, a.prepared[m.Name])
		if err != nil {
			return nil, fmt.Errorf("pack map %s: %w", m.Name, err)
		}
		next.prepared[m.Name], next.packed[p.shown.hash], next.packed[p.plain.hash] = p, p.shown.bytes, p.plain.bytes
	}
	next.digest, next.depths = sync.OnceValue(next.hashAll), sync.OnceValue(next.newDepths)
	return next, nil
}

// prepare returns old, which may be nil, if it still holds.
func (a *Atlas) prepare(m *maps.Map, old *prepared) (p *prepared, err error) {
	p = &prepared{roomMap: m, entrances: world.Entrances(m, a.Maps), teleport: a.Rules.Player.TeleportCells}
	for _, portal := range m.Portals {
		p.exits = append(p.exits, wire.Exit{Cell: portal.Cell, Title: a.Title(world.RoomID{Map: portal.To})})
	}
	for _, t := range wiring.Of(m).Things {
		if t.Stair != "" {
			p.exits = append(p.exits, wire.Exit{Cell: t.Cell, Title: wiring.StairTitle(t.Stair)})
		}
		if t.Stair == wiring.DailyStair {
			p.dailyStairs = append(p.dailyStairs, t.Cell)
		}
	}
	if old != nil && old.roomMap == m && old.teleport == p.teleport && slices.Equal(old.exits, p.exits) && slices.Equal(old.entrances, p.entrances) {
		return old, nil
	}
	p.free = world.FreeCells(m, p.entrances, p.teleport)
	sent := wire.Map{Grid: m.Grid, Title: m.Title, Theme: m.Theme, PvP: m.PvP, Dark: wiring.Of(m).Dark, Exits: p.exits}
	p.plain, err = pack(sent)
	p.shown, sent.Grid = p.plain, disguised(m)
	if err == nil && sent.Grid != m.Grid {
		p.shown, err = pack(sent)
	}
	if sent.Dark {
		p.light = light.New(sent.Grid)
	}
	return p, err
}

func pack(m wire.Map) (p packedMap, err error) {
	p.bytes, err = m.Pack()
	p.hash = sha256.Sum256(p.bytes)
	return p, err
}

// disguised returns a map's grid with a wall on each hidden door. That is the grid itself if it has none.
func disguised(m *maps.Map) *grid.Grid {
	g := m.Grid
	for _, t := range wiring.Of(m).Things {
		if t.Hidden && g == m.Grid {
			g = g.Clone()
		}
		if t.Hidden {
			g.Set(t.Cell, grid.Wall)
		}
	}
	return g
}

// resolve is the one way from a room's id to its map. It returns nil if this world has no such room. A floor is made anew each time.
func (a *Atlas) resolve(id world.RoomID) *prepared {
	if id.IsFloor() {
		return a.generate(id.Floor)
	}
	return a.prepared[id.Map]
}

// RoomFor returns the room that is entered for an id. If the map is private and the id
// names no copy of it, that is the owner's: a party's, or a lone character's.
func (a *Atlas) RoomFor(id world.RoomID, owner int64) world.RoomID {
	if p := a.prepared[id.Map]; p != nil && wiring.Of(p.roomMap).Private {
		return world.RoomID{Map: id.Map, Owner: cmp.Or(id.Owner, owner)}
	}
	return world.RoomID{Map: id.Map, Copy: id.Copy}
}

// Has reports whether this world has a room.
func (a *Atlas) Has(id world.RoomID) bool { return id.IsFloor() || a.prepared[id.Map] != nil }

func (a *Atlas) setup(id world.RoomID, p *prepared) world.Setup {
	g := world.Setup{Map: p.roomMap, Free: p.free, Light: p.light, Maps: a.Maps, Story: a.Story, Rules: a.Rules}
	if id.IsFloor() {
		g.Story = new(world.Story)
	}
	return g
}

// Digest returns a hash of all in the maps and rules that affects play.
func (a *Atlas) Digest() string { return a.digest() }

func (a *Atlas) hashAll() string {
	sum := sha256.New()
	encoder := json.NewEncoder(sum)
	err := errors.Join(encoder.Encode(a.Rules), encoder.Encode(a.Maps.Vaults()))
	for _, m := range a.Maps.Maps() {
		err = errors.Join(err, encoder.Encode(m), encoder.Encode(wiring.Of(m)), encoder.Encode(a.prepared[m.Name].shown.hash))
		err = errors.Join(err, encoder.Encode(a.prepared[m.Name].entrances))
	}
	if err != nil {
		panic(err) // they are plain data, and the rules have been checked
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Packed returns the map with the given hash as the map stream carries it, or nil.
func (a *Atlas) Packed(hash wire.MapHash) []byte { return a.packed[hash] }

// Title returns what players call a room, or its map's name if there is no such room.
func (a *Atlas) Title(id world.RoomID) string {
	if id.IsFloor() {
		return fmt.Sprint("Floor ", id.Floor.Depth)
	}
	if m := a.Maps.Map(id.Map); m != nil {
		return m.Title
	}
	return id.Map
}
