package host

import (
	"bytes"
	"errors"
	"fmt"
	stdmaps "maps"
	"os"
	"slices"

	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

// sharedFaults are the codes of the errors that another file can mend.
var sharedFaults = []string{"portal", "trapped", "too-big", "unknown-monster", "unknown-item", "unset-signal", "locked-out", "quest", "rules"}

// mayPass reports whether a file's fault can go while the file stays as it is.
func mayPass(fault error) bool {
	if mistakes, ok := errors.AsType[*maps.ParseError](fault); ok {
		return slices.ContainsFunc(mistakes.Findings, func(f maps.Finding) bool { return slices.Contains(sharedFaults, f.Code) })
	}
	return fault != nil
}

// readChanges reads those files of a folder that differ from their stamps, and
// those that were refused for something that another may have mended.
func (f *mapFiles) readChanges(was map[string]stamp) {
	var due []string
	for _, file := range slices.Sorted(stdmaps.Keys(f.checked)) {
		if now := f.checked[file]; now != (stamp{}) && file != f.rulesFile && !f.isVault(file) && (now != was[file] || mayPass(f.refused[file])) {
			due = append(due, file)
		}
	}
	stdmaps.DeleteFunc(f.refused, func(file string, _ error) bool { return f.checked[file] == stamp{} })
	for file, m := range f.served {
		if f.checked[file] == (stamp{}) {
			f.deleted = append(f.deleted, m)
			delete(f.served, file)
		}
	}
	f.deleted = slices.DeleteFunc(f.deleted, func(gone *maps.Map) bool { return f.leadingTo(gone.Name) == nil })
	f.vaults = worldfiles.ReadVaults(f.path)
	sound, taken := f.tryRules(due)
	if !taken {
		sound = f.check(f.checker, due)
	}
	for _, r := range sound {
		f.accept(r)
	}
}

// tryRules takes up a new world.toml if it fits the maps as they would then be, and returns the reports on those that are new.
func (f *mapFiles) tryRules(due []string) (sound []maps.Report, taken bool) {
	checker := f.checker
	var err error
	checker.WorldRules, err = worldfiles.ReadRules(f.path)
	f.refused[f.rulesFile], f.unread = err, f.unread || err != nil
	if err != nil || bytes.Equal(checker.WorldRules, f.checker.WorldRules) {
		return nil, false
	}
	sound = f.check(checker, due)
	together := stdmaps.Clone(f.served)
	for _, r := range sound {
		together[r.File] = r.Map
	}
	world, err := worldOf(together, checker.WorldRules)
	var reports []maps.Report
	if err == nil {
		reports, err = checker.CheckWorld(world)
	}
	for _, r := range reports {
		if r.Map == nil {
			sound = append(sound, r)
		} else { // a map's faults are its own, but for what the rules no longer define
			r.Findings = slices.DeleteFunc(r.Findings, func(f maps.Finding) bool { return f.Code != "unknown-monster" && f.Code != "unknown-item" })
		}
		err = errors.Join(err, r.Err())
	}
	f.refused[f.rulesFile] = err
	if err == nil {
		f.checker = checker
	}
	return sound, err == nil
}

// check returns the reports on those files that are sound, and notes the faults of the rest.
func (f *mapFiles) check(checker maps.Checker, files []string) (sound []maps.Report) {
	beside, left := stdmaps.Clone(f.served), slices.Clone(files)
	// Maps that are saved together may need each other, which a second round shows.
	for range min(len(files), 2) {
		left = slices.DeleteFunc(left, func(file string) bool {
			r, err := f.checkFile(checker, file, beside)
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

func (f *mapFiles) checkFile(checker maps.Checker, file string, beside map[string]*maps.Map) (maps.Report, error) {
	if f.checked[file].size > maxMapBytes || !f.checked[file].mode.IsRegular() {
		return maps.Report{}, fmt.Errorf("%s is not a map: it must be a plain file of at most %d MiB", file, maxMapBytes>>20)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		f.unread = true
		return maps.Report{}, err
	}
	r := checker.CheckText(file, text, append(slices.Collect(stdmaps.Values(beside)), f.deleted...))
	for other, m := range beside {
		if r.Map != nil && m.Name == r.Map.Name && other != file {
			return maps.Report{}, fmt.Errorf("%s is the room %q, and so is %s; rename one of them", file, m.Name, other)
		}
	}
	return r, r.Err()
}
