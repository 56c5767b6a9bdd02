package host

import (
	"context"
	"fmt"
	"log/slog"
	stdmaps "maps"
	"slices"

	"github.com/cango/cango/maps"
)

// report works out what admins are shown, and logs what is new in it. fault is why the last reload failed, or nil.
func (f *mapFiles) report(fault error) {
	var troubles []string
	note := func(level slog.Level, what, reason string) {
		troubles = append(troubles, reason)
		if !slices.Contains(f.rejections(), reason) {
			f.log.Log(context.Background(), level, what, "reason", reason)
		}
	}
	if fault != nil {
		note(slog.LevelError, "maps not reloaded", fault.Error())
	}
	for _, file := range slices.Sorted(stdmaps.Keys(f.checked)) {
		if f.checked[file] == (stamp{}) && f.folder {
			note(slog.LevelWarn, "a map is left out", file+" is a link to nothing; mend it or remove it")
		} else if err := f.refused[file]; err != nil && f.folder && f.served[file] == nil && file != f.rulesFile {
			note(slog.LevelError, "a new map has errors, so it is left out", err.Error())
		} else if err != nil {
			note(slog.LevelError, "a file has errors, so its last good version stays", err.Error())
		}
	}
	for _, finding := range f.unfinishable {
		note(slog.LevelWarn, "the world has an error, which would keep it from starting again", finding)
	}
	for _, finding := range f.brokenVaults {
		note(slog.LevelWarn, "a vault is left out", finding)
	}
	for _, gone := range f.deleted {
		for _, file := range f.leadingTo(gone.Name) {
			note(slog.LevelWarn, "a portal leads nowhere", fmt.Sprintf(
				"%s has a portal to %q, which is gone; mend it before the next start, which would be refused", file, gone.Name))
		}
	}
	f.troubles.Store(&troubles)
}

// leadingTo returns the files with a portal to a room, unless that room is served.
func (f *mapFiles) leadingTo(room string) (files []string) {
	for file, m := range f.served {
		if m.Name == room {
			return nil
		}
		if slices.ContainsFunc(m.Portals, func(p maps.Portal) bool { return p.To == room }) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}
