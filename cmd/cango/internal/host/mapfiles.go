package host

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	stdmaps "maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

// maxMapBytes is twice the largest grid in four-byte characters.
const maxMapBytes = 128 << 20

// mapFiles is the world that a host serves from disk.
type mapFiles struct {
	path, rulesFile string
	folder          bool
	// checker's WorldRules is the last good world.toml.
	checker maps.Checker
	vaults  map[string][]byte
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
	// unfinishable holds the errors that a change to one file has made in others.
	unfinishable []string
	// brokenVaults holds the findings of those that are left out.
	brokenVaults []string
	// troubles is all that keeps the game from being the files.
	troubles atomic.Pointer[[]string]
	// hurried takes a channel to close once the files have been read.
	hurried chan chan struct{}
}

// openMapFiles reads the map, the folder or the .zip at path, and refuses a world with any error in it.
func openMapFiles(path string, checker maps.Checker, log *slog.Logger) (*mapFiles, error) {
	info, err := os.Stat(path)
	f := &mapFiles{path: filepath.Clean(path), folder: err == nil && info.IsDir(), checker: checker, log: log, refused: map[string]error{}, hurried: make(chan chan struct{})}
	if f.folder {
		f.rulesFile = filepath.Join(f.path, worldfiles.RulesName)
	} else if !worldfiles.IsZip(path) {
		f.rulesFile = filepath.Join(worldfiles.FolderOf(f.path), worldfiles.RulesName)
	}
	f.checked = f.stamps()
	err = f.readWhole()
	if _, mistaken := errors.AsType[*maps.ParseError](err); mistaken {
		return nil, fmt.Errorf("the maps have errors; mend them, then try again:\n%w", err)
	} else if err != nil {
		return nil, err
	}
	f.troubles.Store(new([]string))
	f.report(nil)
	return f, nil
}

// readWhole takes up every file, or none if any has an error.
func (f *mapFiles) readWhole() error {
	files, err := worldfiles.Find(f.path)
	if err != nil {
		return err
	}
	reports, err := f.checker.Check(f.path)
	for _, r := range reports {
		err = errors.Join(err, r.Err())
	}
	if err != nil {
		return err
	}
	f.served, f.checker.WorldRules, f.vaults = map[string]*maps.Map{}, files.Rules, files.Vaults
	f.brokenVaults = VaultFindings(reports)
	for _, r := range slices.DeleteFunc(reports, isOnVault) {
		f.accept(r)
	}
	return nil
}

func (f *mapFiles) world() (*maps.World, error) {
	w, err := worldOf(f.served, f.checker.WorldRules)
	if err != nil {
		return nil, err
	}
	return w.WithVaults(f.vaults), nil
}

func worldOf(files map[string]*maps.Map, rules []byte) (*maps.World, error) {
	w, err := maps.NewWorld(slices.Collect(stdmaps.Values(files))...)
	if err != nil {
		return nil, err
	}
	return w.WithRules(rules), nil
}

func (f *mapFiles) rejections() []string { return *f.troubles.Load() }

func (f *mapFiles) accept(r maps.Report) {
	if r.Map != nil {
		f.served[r.File] = r.Map
	}
	for _, warning := range r.Findings {
		f.log.Warn("map warning", "finding", warning.String())
	}
}

// reload makes the world what the files now are.
func (f *mapFiles) reload(now map[string]stamp, serve func(*maps.World) error) {
	before, rulesBefore, vaultsBefore, checked := stdmaps.Clone(f.served), f.checker.WorldRules, f.vaults, f.checked
	f.checked, f.unread = now, false
	if f.folder {
		f.readChanges(checked)
	} else {
		f.refused[f.path] = f.readWhole()
	}
	var changed, removed []string
	for _, file := range slices.Sorted(stdmaps.Keys(f.served)) {
		if f.served[file] != before[file] {
			changed = append(changed, f.served[file].Name)
		}
	}
	for _, file := range slices.Sorted(stdmaps.Keys(before)) {
		if f.served[file] == nil {
			removed = append(removed, before[file].Name)
		}
	}
	if !bytes.Equal(rulesBefore, f.checker.WorldRules) {
		changed = append(changed, worldfiles.RulesName)
	}
	if !stdmaps.EqualFunc(vaultsBefore, f.vaults, bytes.Equal) {
		changed = append(changed, worldfiles.VaultsName)
	}
	var err error
	if len(f.served) == 0 {
		err = fmt.Errorf("%s has no map that can be played, so the last good world stays", f.path)
	} else if len(changed)+len(removed) > 0 {
		err = f.serve(serve, changed, removed)
	}
	if err != nil {
		f.served, f.checker.WorldRules, f.vaults = before, rulesBefore, vaultsBefore
	}
	f.report(err)
}

func (f *mapFiles) serve(serve func(*maps.World) error, changed, removed []string) error {
	world, err := f.world()
	if err == nil {
		err = serve(world)
	}
	if err != nil {
		return err
	}
	f.log.Info("maps reloaded", "maps", changed, "removed", removed)
	reports, err := f.checker.CheckWorld(world)
	f.unfinishable, f.brokenVaults = nil, VaultFindings(reports)
	for _, r := range reports {
		for _, finding := range r.Findings {
			if !finding.Warning && (finding.Code != "portal" || len(f.deleted) == 0) { // those have a line of their own
				f.unfinishable = append(f.unfinishable, finding.String())
			}
		}
	}
	if err != nil {
		f.unfinishable = append(f.unfinishable, err.Error())
	}
	return nil
}
