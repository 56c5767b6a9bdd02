package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/cango/cango/internal/hosting"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server"
)

// ReadRules returns a rules file that is fit for use with the maps at mapsPath, or nil for an empty path.
func ReadRules(path, mapsPath string, warn func(warning string)) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	file, err := tomltree.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the rules: %w", err)
	}
	// Whatever is wrong with the world is reported when that is opened.
	world := maps.Builtin().Rules()
	if mapsPath != "" {
		files, _ := worldfiles.Find(mapsPath)
		world = cmp.Or(files, new(worldfiles.Files)).Rules
	}
	loaded, err := rules.Load(world, file)
	if faults, failed := errors.AsType[rules.Faults](err); failed && faults[0].File == rules.World {
		return file, nil
	} else if failed {
		return nil, fmt.Errorf("cannot use the rules in %s: %w", path, err)
	}
	for _, warning := range loaded.Warnings {
		if warning.File == rules.Host {
			warn(path + ": " + warning.String())
		}
	}
	return file, nil
}

// Open starts a server on the maps at a path, or on the built-in ones if that is
// empty. The server takes up edits to the maps until ctx ends. rulesPath is where c.Rules came from.
func Open(ctx context.Context, mapsPath, rulesPath string, c server.Config) (*server.Server, error) {
	if mapsPath == "" {
		return server.New(c)
	}
	files, err := openMapFiles(mapsPath, maps.Checker{Rules: c.Rules, RulesFile: rulesPath}, cmp.Or(c.Log, slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, err
	}
	if c.Maps, err = files.world(); err != nil {
		return nil, err
	}
	hooks := hosting.Of(&c)
	c.MapsPath, hooks.RejectedMaps, hooks.MapsWritten = mapsPath, files.rejections, func() { files.hurry(ctx) }
	s, err := server.New(c)
	if err == nil {
		go files.watch(ctx, s.SetMaps)
	}
	return s, err
}
