package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	stdmaps "maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/maps"
)

// pollInterval is how often the map files are looked at. Polling sees a save by
// rename, through a link or on a network disk alike, which change notices do not.
const pollInterval = 150 * time.Millisecond

// stamp tells one version of a file from the next.
type stamp struct {
	size, modified int64
}

// mapFiles is the maps that a host serves from disk.
type mapFiles struct {
	path    string
	checker maps.Checker
	log     *slog.Logger
	// served is the last good version of each file, and checked the versions last looked at.
	served  map[string]servedMap
	checked map[string]stamp
}

type servedMap struct {
	*maps.Map
	stamp stamp
}

// stamps returns those of the file, or of every file in the folder.
func (f *mapFiles) stamps() map[string]stamp {
	files, all := []string{f.path}, map[string]stamp{}
	if entries, err := os.ReadDir(f.path); err == nil {
		files = nil
		for _, e := range entries {
			if strings.EqualFold(filepath.Ext(e.Name()), ".map") {
				files = append(files, filepath.Join(f.path, e.Name()))
			}
		}
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			all[filepath.Clean(file)] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return all
}

// load checks the files, takes up each one that is new and sound, and returns
// what is wrong with the rest.
func (f *mapFiles) load() (changed []string, err error) {
	f.checked = f.stamps()
	reports, err := f.checker.Check(f.path)
	for _, r := range reports {
		file := filepath.Clean(r.File)
		if fault := r.Err(); fault != nil {
			err = errors.Join(err, fault)
			continue
		}
		if old, ok := f.served[file]; ok && old.stamp == f.checked[file] {
			continue
		}
		f.served[file], changed = servedMap{r.Map, f.checked[file]}, append(changed, r.Map.Name)
		for _, warning := range r.Findings {
			f.log.Warn("map warning", "finding", warning.String())
		}
	}
	return changed, err
}

// World returns the last good version of each map. It includes those whose file has gone, so that nobody is thrown out of a room.
func (f *mapFiles) World() (*maps.World, error) {
	if f.path == "" {
		return maps.Builtin(), nil
	}
	var all []*maps.Map
	for _, file := range slices.Sorted(stdmaps.Keys(f.served)) {
		all = append(all, f.served[file].Map)
	}
	return maps.NewWorld(all...)
}

// openMapFiles reads the file or folder at path, and refuses a world with any error in
// it. An empty path is the built-in world. rules is a host's rules file, or nil.
func openMapFiles(path string, rules []byte, log *slog.Logger) (*mapFiles, error) {
	f := &mapFiles{path: path, checker: maps.Checker{Rules: rules}, log: log, served: map[string]servedMap{}}
	if path == "" {
		return f, nil
	}
	if _, err := f.load(); err != nil && len(f.checked) > 0 {
		return nil, fmt.Errorf("the maps have errors; mend them, then try again:\n%w", err)
	} else if err != nil {
		return nil, err
	}
	return f, nil
}

// watch passes each new version of the world to serve, until ctx ends.
func (f *mapFiles) watch(ctx context.Context, serve func(*maps.World) error) {
	if f.path == "" {
		return
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for last := f.checked; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// A file is read only once it has stood still, so not halfway through a save.
		now := f.stamps()
		if stdmaps.Equal(now, last) && !stdmaps.Equal(now, f.checked) {
			f.reload(serve)
		}
		last = now
	}
}

func (f *mapFiles) reload(serve func(*maps.World) error) {
	changed, err := f.load()
	if err != nil {
		f.log.Error("a map has errors, so its last good version stays", "reason", err)
	}
	if len(changed) == 0 {
		return
	}
	world, err := f.World()
	if err == nil {
		err = serve(world)
	}
	if err != nil {
		f.log.Error("maps not reloaded", "reason", err)
		return
	}
	f.log.Info("maps reloaded", "maps", changed)
}
