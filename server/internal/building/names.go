package building

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/internal/worldfiles"
)

// newName is what a builder may call a room. The host's own may be called anything.
var newName = regexp.MustCompile(`^[\pL\pN_]([\pL\pN_ -]{0,38}[\pL\pN_])?\.map$`)

func roomOf(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }

func isRoom(file string) bool {
	return workshop.ValidName(file) && file != worldfiles.RulesName && !strings.Contains(file, "/")
}

// rooms returns all that is named like one in the folder, by its room's name in lower case.
func (s *Site) rooms() map[string]string {
	rooms := map[string]string{}
	entries, _ := os.ReadDir(s.Dir) // a folder that is gone has none
	for _, e := range entries {
		if isRoom(e.Name()) && utf8.ValidString(e.Name()) {
			rooms[strings.ToLower(roomOf(e.Name()))] = e.Name()
		}
	}
	return rooms
}

// File returns that of a room as a player has typed it. It need not exist.
func (s *Site) File(room string) string {
	if strings.EqualFold(filepath.Ext(room), ".map") {
		room = roomOf(room)
	}
	rooms := s.rooms()
	if file := rooms[strings.ToLower(room)]; file != "" && (roomOf(file) == room || s.World().Map(room) == nil) {
		return file
	}
	for _, m := range s.World().Maps() {
		if file := rooms[strings.ToLower(m.Name)]; m.Name != room && strings.EqualFold(m.Title, room) && file != "" {
			return file
		}
	}
	return room + ".map"
}

// Find is File for a room that can be edited. A new one must be asked for with its ending, so that a slip makes none.
func (s *Site) Find(room string) (file string, err error) {
	file = s.File(room)
	if room == worldfiles.RulesName {
		file = room
	}
	if err := s.writable(file); err != nil {
		return "", err
	}
	if rooms := s.rooms(); rooms[strings.ToLower(roomOf(file))] == "" && file != room {
		return "", refuse("there is no such room. /edit %s begins it; or %s", file, suggest.Hint(room, slices.Sorted(maps.Keys(rooms))))
	}
	return file, nil
}

// writable says why a builder may not write a file, or returns nil.
func (s *Site) writable(file string) error {
	if !isRoom(file) && workshop.ValidName(file) {
		return refuse("only the host can change %s", file)
	}
	const form = "a room's name is up to 40 letters, digits, spaces, - and _"
	if !isRoom(file) {
		return refuse(form)
	}
	// The listing has the true spelling, where a disk would open the file by any.
	entries, _ := os.ReadDir(s.Dir)
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == file }) {
		return s.plain(file)
	}
	if twin := s.rooms()[strings.ToLower(roomOf(file))]; twin != "" {
		return refuse("there is a %s already, and rooms must differ by more than case", twin)
	}
	if !newName.MatchString(file) {
		return refuse(form)
	}
	return nil
}

// plain says why a file, if it is there, is not one to hand to a builder, or returns nil.
func (s *Site) plain(file string) error {
	switch info, err := os.Lstat(filepath.Join(s.Dir, filepath.FromSlash(file))); {
	case err != nil:
		return nil // the folder tells of that
	case !info.Mode().IsRegular() || hardLinked(info):
		return refuse("%s is a link or no plain file, which only the host can edit", file)
	case info.Size() > limits.BuiltBytes:
		return errTooLarge(file)
	}
	return nil
}

func errTooLarge(file string) error {
	return refuse("%s is too large: from inside, a room may be %d by %[2]d cells and %d MiB", file, limits.BuiltSide, limits.BuiltBytes>>20)
}
