package host

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server"
)

// Open starts a server on the maps and rules at the given paths, each of which
// is the built-in one if empty. The server takes up edits to the maps until ctx ends.
func Open(ctx context.Context, mapsPath, rulesPath string, c server.Config) (s *server.Server, err error) {
	if rulesPath != "" {
		if c.Rules, err = os.ReadFile(rulesPath); err == nil {
			_, err = rules.Load(c.Rules)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot use the rules in %s: %w", rulesPath, err)
		}
	}
	files, err := openMapFiles(mapsPath, c.Rules, cmp.Or(c.Log, slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, err
	}
	if c.Maps, err = files.World(); err != nil {
		return nil, err
	}
	if s, err = server.New(c); err != nil {
		return nil, err
	}
	go files.watch(ctx, s.SetMaps)
	return s, nil
}
