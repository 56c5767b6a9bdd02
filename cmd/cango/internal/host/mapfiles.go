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
	"sync/atomic"

	"github.com/cango/cango/maps"
)

// maxMapBytes is twice the largest grid in four-byte characters.
const maxMapBytes = 128 << 20

// mapFiles is the maps that a host serves from disk.
type mapFiles struct {
	path    string
	folder  bool
	checker maps.Checker
	log     *slog.Logger

	// checked is the version of each file that was last looked at, served its last
	// good one, and refused what is wrong with the version after that.
	checked map[string]stamp
	served  map[string]*maps.Map
	refused map[string]error
	// unread is set while a file could not be read, which may pass without its changing.
	unread bool
	// deleted holds the rooms that are gone but to which portals still lead. The
	// maps with those portals are checked as if they were there, so that they still reload.
	deleted []*maps.Map
	// troubles is all that keeps the game from being the files.
	troubles atomic.Pointer[[]string]
}

// openMapFiles reads the file or folder at path, and refuses a world with any
// error in it. rules is a host's rules file, or nil.
func openMapFiles(path string, rules []byte, log *slog.Logger) (*mapFiles, error) {
	info, err := os.Stat(path)
	f := &mapFiles{
		path: filepath.Clean(path), folder: err == nil && info.IsDir(), checker: maps.Checker{Rules: rules}, log: log,
		served: map[string]*maps.Map{}, refused: map[string]error{},
	}
	f.checked = f.stamps()
	reports, err := f.checker.Check(f.path)
	if err != nil {
		return nil, err
	}
	for _, r := range reports {
		err = errors.Join(err, r.Err())
	}
	if err != nil {
		return nil, fmt.Errorf("the maps have errors; mend them, then try again:\n%w", err)
	}
	for _, r := range reports {
		f.accept(r)
	}
	f.troubles.Store(new([]string))
	f.report(nil)
	return f, nil
}

func (f *mapFiles) world() (*maps.World, error) { return maps.NewWorld(f.maps()...) }

func (f *mapFiles) maps() []*maps.Map { return slices.Collect(stdmaps.Values(f.served)) }

func (f *mapFiles) rejections() []string { return *f.troubles.Load() }

func (f *mapFiles) accept(r maps.Report) {
	f.served[r.File] = r.Map
	delete(f.refused, r.File)
	for _, warning := range r.Findings {
		f.log.Warn("map warning", "finding", warning.String())
	}
}

// reload makes the world what the files now are. It reads only those that have
// changed, and those that were refused for something that another may have mended.
func (f *mapFiles) reload(now map[string]stamp, serve func(*maps.World) error) {
	before := stdmaps.Clone(f.served)
	var due, removed, changed []string
	for _, file := range slices.Sorted(stdmaps.Keys(now)) {
		if now[file] != (stamp{}) && (now[file] != f.checked[file] || mayPass(f.refused[file])) {
			due = append(due, file)
		}
	}
	f.checked, f.unread = now, false
	stdmaps.DeleteFunc(f.refused, func(file string, _ error) bool { return now[file] == stamp{} })
	for file, m := range before {
		if now[file] == (stamp{}) {
			f.deleted, removed = append(f.deleted, m), append(removed, m.Name)
			delete(f.served, file)
		}
	}
	f.deleted = slices.DeleteFunc(f.deleted, func(gone *maps.Map) bool { return f.leadingTo(gone.Name) == nil })
	for _, r := range f.check(due) {
		f.accept(r)
		changed = append(changed, r.Map.Name)
	}
	var err error
	if len(f.served) == 0 {
		err = fmt.Errorf("%s has no map that can be played, so the last good world stays", f.path)
	} else if len(changed)+len(removed) > 0 {
		err = f.serve(serve, changed, removed)
	}
	if err != nil {
		f.served = before
	}
	f.report(err)
}

func (f *mapFiles) serve(serve func(*maps.World) error, changed, removed []string) error {
	world, err := f.world()
	if err == nil {
		err = serve(world)
	}
	if err == nil {
		f.log.Info("maps reloaded", "maps", changed, "removed", removed)
	}
	return err
}

// mayPass reports whether a file's fault can go while the file stays as it is.
func mayPass(fault error) bool {
	if mistakes, ok := errors.AsType[*maps.ParseError](fault); ok {
		return slices.ContainsFunc(mistakes.Findings, func(f maps.Finding) bool { return f.Code == "portal" || f.Code == "trapped" })
	}
	return fault != nil
}

// check returns the reports on those files that are sound, and notes the faults of the rest.
func (f *mapFiles) check(files []string) (sound []maps.Report) {
	beside := stdmaps.Clone(f.served)
	// Maps that are saved together may lead to each other, which a second round shows.
	for range min(len(files), 2) {
		files = slices.DeleteFunc(files, func(file string) bool {
			r, err := f.checkFile(file, beside)
			if r.Map != nil {
				beside[file] = r.Map
			}
			f.refused[file] = err
			if err == nil {
				sound = append(sound, r)
			}
			return !mayPass(err)
		})
	}
	return sound
}

func (f *mapFiles) checkFile(file string, beside map[string]*maps.Map) (maps.Report, error) {
	if f.checked[file].size > maxMapBytes || !f.checked[file].mode.IsRegular() {
		return maps.Report{}, fmt.Errorf("%s is not a map: it must be a plain file of at most %d MiB", file, maxMapBytes>>20)
	}
	r, err := f.read(file, append(slices.Collect(stdmaps.Values(beside)), f.deleted...))
	if err != nil {
		f.unread = true
		return r, err
	}
	for other, m := range beside {
		if r.Map != nil && m.Name == r.Map.Name && other != file {
			return maps.Report{}, fmt.Errorf("%s is the room %q, and so is %s; rename one of them", file, m.Name, other)
		}
	}
	return r, r.Err()
}

func (f *mapFiles) read(file string, others []*maps.Map) (maps.Report, error) {
	if f.folder {
		text, err := os.ReadFile(file)
		if err != nil {
			return maps.Report{}, err
		}
		return f.checker.CheckText(file, text, others), nil
	}
	reports, err := f.checker.Check(file) // as a world of its own
	if err != nil {
		return maps.Report{}, err
	}
	return reports[0], nil
}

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
		} else if err := f.refused[file]; err != nil && f.served[file] == nil {
			note(slog.LevelError, "a new map has errors, so it is left out", err.Error())
		} else if err != nil {
			note(slog.LevelError, "a map has errors, so its last good version stays", err.Error())
		}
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
