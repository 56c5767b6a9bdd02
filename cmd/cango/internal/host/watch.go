package host

import (
	"context"
	"io/fs"
	stdmaps "maps"
	"os"
	"path/filepath"
	"time"

	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

const (
	// pollInterval is how often the map files are looked at. Polling sees a save by
	// rename, through a link or on a network disk alike, which change notices do not.
	pollInterval = 150 * time.Millisecond
	// goneAfter so many polls, a missing file was deleted. Editors and git remove a file before they write it.
	goneAfter = 7
)

// stamp tells one version of a file from the next. It is zero for a link to nothing.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

// stamps returns those of the file, or of every map and vault in the folder, and of any world.toml. It returns none if the folder cannot be listed.
func (f *mapFiles) stamps() map[string]stamp {
	files, all := []string{f.path}, map[string]stamp{}
	if f.folder {
		entries, err := os.ReadDir(f.path)
		if err != nil {
			return all
		}
		files = nil
		for _, e := range entries {
			if worldfiles.IsMap(e) {
				files = append(files, filepath.Join(f.path, e.Name()))
			}
		}
		files = append(files, worldfiles.VaultsIn(f.path)...)
	}
	if _, err := os.Stat(f.rulesFile); err == nil {
		files = append(files, f.rulesFile)
	}
	for _, file := range files {
		all[file] = stamp{}
		if info, err := os.Stat(file); err == nil {
			all[file] = stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
		}
	}
	return all
}

// watch passes each new version of the world to serve, until ctx ends.
func (f *mapFiles) watch(ctx context.Context, serve func(*maps.World) error) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for last, still := f.checked, 0; ; {
		select {
		case <-ctx.Done():
			return
		case done := <-f.hurried:
			f.reload(f.stamps(), serve)
			close(done)
			continue
		case <-ticker.C:
		}
		now := f.stamps()
		still++
		if !stdmaps.Equal(now, last) {
			last, still = now, 0
		}
		// A file is read only once it has stood still, so not halfway through a save.
		wait := 1
		for file, was := range f.checked {
			if now[file] == (stamp{}) && was != (stamp{}) {
				wait = goneAfter
			}
		}
		if still >= wait && (!stdmaps.Equal(now, f.checked) || f.unread && still%goneAfter == 0) {
			f.reload(now, serve)
		}
	}
}

// hurry has watch read the files without waiting for them to stand still, and returns when it has.
func (f *mapFiles) hurry(ctx context.Context) {
	done := make(chan struct{})
	select {
	case f.hurried <- done:
		<-done
	case <-ctx.Done():
	}
}
