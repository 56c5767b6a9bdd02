package room

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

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
	Story  *world.Story
	hashes map[string]wire.MapHash
	packed map[wire.MapHash][]byte
	digest func() string
}

// NewAtlas packs every map for sending.
func NewAtlas(all *maps.World, r *rules.Rules) (*Atlas, error) {
	a := &Atlas{Maps: all, Rules: r, Story: world.NewStory(r, all), hashes: map[string]wire.MapHash{}, packed: map[wire.MapHash][]byte{}}
	for _, m := range all.Maps() {
		roomMap := wire.Map{Grid: m.Grid, Title: m.Title, Theme: m.Theme, PvP: m.PvP}
		for _, p := range m.Portals {
			roomMap.Exits = append(roomMap.Exits, wire.Exit{Cell: p.Cell, Title: a.Title(world.RoomID{Map: p.To})})
		}
		packed, err := roomMap.Pack()
		if err != nil {
			return nil, fmt.Errorf("pack map %s: %w", m.Name, err)
		}
		hash := sha256.Sum256(packed)
		a.hashes[m.Name], a.packed[hash] = hash, packed
	}
	a.digest = sync.OnceValue(a.hashAll)
	return a, nil
}

// Digest returns a hash of all in the maps and rules that affects play.
func (a *Atlas) Digest() string { return a.digest() }

func (a *Atlas) hashAll() string {
	sum := sha256.New()
	encoder := json.NewEncoder(sum)
	err := encoder.Encode(a.Rules)
	for _, m := range a.Maps.Maps() {
		err = errors.Join(err, encoder.Encode(m), encoder.Encode(a.hashes[m.Name]))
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

// Resolve returns the map that a room plays on, or nil if this world has no such room.
func (a *Atlas) Resolve(id world.RoomID) *maps.Map { return a.Maps.Map(id.Map) }

// Packed returns the map with the given hash as the map stream carries it, or nil.
func (a *Atlas) Packed(hash wire.MapHash) []byte { return a.packed[hash] }

// Title returns what players call a room, or its map's name if there is no such room.
func (a *Atlas) Title(id world.RoomID) string {
	if m := a.Resolve(id); m != nil {
		return m.Title
	}
	return id.Map
}
