package room

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

// Atlas is one version of a server's maps and rules. It is only read once made.
type Atlas struct {
	Maps  *maps.World
	Rules *rules.Rules
	// Story is the quests that this world can carry.
	Story *world.Story
	// prepared is by the map's name.
	prepared map[string]*prepared
	packed   map[wire.MapHash][]byte
	digest   func() string
}

// prepared is what is worked out once for a map, and what that rests on beside the map itself.
type prepared struct {
	roomMap   *maps.Map
	exits     []wire.Exit
	entrances []grid.Cell

	packed []byte
	hash   wire.MapHash
	free   reach.Set
}

// NewAtlas makes every map ready for play.
func NewAtlas(all *maps.World, r *rules.Rules) (*Atlas, error) { return (&Atlas{Rules: r}).With(all) }

// With returns an atlas of other maps. What it costs follows how many of them differ.
func (a *Atlas) With(all *maps.World) (*Atlas, error) {
	next := &Atlas{Maps: all, Rules: a.Rules, Story: world.NewStory(a.Rules, all), prepared: map[string]*prepared{}, packed: map[wire.MapHash][]byte{}}
	for _, m := range all.Maps() {
		p, err := next.prepare(m, a.prepared[m.Name])
		if err != nil {
			return nil, fmt.Errorf("pack map %s: %w", m.Name, err)
		}
		next.prepared[m.Name], next.packed[p.hash] = p, p.packed
	}
	next.digest = sync.OnceValue(next.hashAll)
	return next, nil
}

// prepare returns old, which may be nil, if it still holds.
func (a *Atlas) prepare(m *maps.Map, old *prepared) (p *prepared, err error) {
	p = &prepared{roomMap: m, entrances: world.Entrances(m, a.Maps)}
	for _, portal := range m.Portals {
		p.exits = append(p.exits, wire.Exit{Cell: portal.Cell, Title: a.Title(world.RoomID{Map: portal.To})})
	}
	if old != nil && old.roomMap == m && slices.Equal(old.exits, p.exits) && slices.Equal(old.entrances, p.entrances) {
		return old, nil
	}
	p.packed, err = (&wire.Map{Grid: m.Grid, Title: m.Title, Theme: m.Theme, PvP: m.PvP, Exits: p.exits}).Pack()
	p.hash, p.free = sha256.Sum256(p.packed), world.FreeCells(m, p.entrances, a.Rules.Player.TeleportCells)
	return p, err
}

// resolve is the one way from a room's id to its map. It returns nil if this world has no such room.
func (a *Atlas) resolve(id world.RoomID) *prepared { return a.prepared[id.Map] }

// Has reports whether this world has a room.
func (a *Atlas) Has(id world.RoomID) bool { return a.resolve(id) != nil }

func (a *Atlas) ground(p *prepared) world.Ground {
	return world.Ground{Map: p.roomMap, Free: p.free, Maps: a.Maps, Story: a.Story}
}

// Digest returns a hash of all in the maps and rules that affects play.
func (a *Atlas) Digest() string { return a.digest() }

func (a *Atlas) hashAll() string {
	sum := sha256.New()
	encoder := json.NewEncoder(sum)
	err := encoder.Encode(a.Rules)
	for _, m := range a.Maps.Maps() {
		err = errors.Join(err, encoder.Encode(m), encoder.Encode(a.prepared[m.Name].hash))
		for _, p := range m.Portals {
			if to := a.Maps.Map(p.To); to != nil {
				arrival, _ := to.Find(p.At)
				err = errors.Join(err, encoder.Encode(arrival))
			}
		}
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
	if m := a.Maps.Map(id.Map); m != nil {
		return m.Title
	}
	return id.Map
}
