package server

import (
	"os"

	"github.com/cango/cango/internal/hosting"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/building"
	"github.com/cango/cango/server/internal/room"
)

// newSite returns where builders work, or else why they cannot and what the host can do.
func (s *Server) newSite() (site *building.Site, whyNot string) {
	c := s.config
	switch info, err := os.Stat(c.MapsPath); {
	case c.NATS != "":
		return nil, "A cluster cannot be edited from inside, since each node has its own files. The host can build on a single server, and copy its folder to the nodes."
	case c.Maps == nil:
		return nil, "The built-in world cannot be edited. The host can copy it with cango map export DIR, and start with --maps DIR."
	case err == nil && info.IsDir():
	case worldfiles.IsZip(c.MapsPath):
		return nil, "This world is a .zip, which is read only. The host can unpack it into a folder, and start with --maps DIR."
	default:
		return nil, "This world is not a folder, so it cannot be edited from inside. The host can put its maps in one, and start with --maps DIR."
	}
	written := hosting.Of(s).MapsWritten
	if written == nil {
		written = s.loadMaps
	}
	return building.New(building.Config{
		Dir: c.MapsPath, Store: s.store, Log: s.log, Rules: c.Rules, Written: written,
		World: func() *maps.World { return s.rooms.Atlas().Maps },
	}), ""
}

func (s *Server) loadMaps() {
	world, err := maps.Load(s.config.MapsPath)
	if err == nil {
		err = s.SetMaps(world)
	}
	if err != nil {
		s.log.Error("the maps were not reloaded", "reason", err)
	}
}

// SetMaps replaces the world while people play in it. Only what differs changes,
// and a *maps.Map that is the same as before costs nothing.
func (s *Server) SetMaps(world *maps.World) error {
	atlas, err := s.rooms.Atlas().With(world)
	if err != nil {
		return err
	}
	s.checkStory(atlas)
	if first := world.First().Name; first != s.rooms.Atlas().Maps.First().Name {
		s.log.Warn("new characters now begin in another room", "room", first)
	}
	if s.node != nil && atlas.Digest() != s.rooms.Atlas().Digest() {
		// Relayed players wait, and come back once both of their nodes have the new maps.
		s.node.CutLinks()
		defer s.node.CutLinks()
	}
	s.rooms.SetAtlas(atlas)
	return nil
}

func (s *Server) checkStory(atlas *room.Atlas) {
	for _, reason := range atlas.Story.Broken {
		s.log.Warn("a line of quests stops early", "reason", reason)
	}
}
