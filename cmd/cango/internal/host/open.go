package host

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/cango/cango/internal/text/tomltree"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server"
)

// ReadRules returns a rules file that is fit for use, or nil for an empty path.
func ReadRules(path string, warn func(warning string)) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	file, err := tomltree.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the rules: %w", err)
	}
	loaded, err := rules.Load(file)
	if err != nil {
		return nil, fmt.Errorf("cannot use the rules in %s: %w", path, err)
	}
	for _, warning := range loaded.Warnings {
		warn(path + ": " + warning)
	}
	return file, nil
}

// Open starts a server on the maps at a path, or on the built-in ones if that is
// empty. The server takes up edits to the maps until ctx ends.
func Open(ctx context.Context, mapsPath string, c server.Config) (*server.Server, error) {
	if mapsPath == "" {
		return server.New(c)
	}
	files, err := openMapFiles(mapsPath, c.Rules, cmp.Or(c.Log, slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, err
	}
	if c.Maps, err = files.world(); err != nil {
		return nil, err
	}
	c.RejectedMaps = files.rejections
	s, err := server.New(c)
	if err == nil {
		go files.watch(ctx, s.SetMaps)
	}
	return s, err
}
