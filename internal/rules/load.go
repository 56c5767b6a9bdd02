package rules

import (
	_ "embed"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/cango/cango/internal/text/tomltree"
)

// Source is the built-in rules file.
var Source = slices.Concat(tuningFile, []byte("\n"), perksFile, []byte("\n"), floorsFile, []byte("\n"), runFile)

//go:embed rules.toml
var tuningFile []byte

//go:embed perks.toml
var perksFile []byte

//go:embed floors.toml
var floorsFile []byte

//go:embed run.toml
var runFile []byte

// Default returns the built-in rules, which all callers share and none may change.
var Default = sync.OnceValue(func() *Rules {
	r, err := Load(nil, nil)
	if err != nil {
		panic("built-in rules: " + err.Error())
	}
	return r
})

// File is one of the files that rules are made from. Each is laid over those before it.
type File uint8

// The files.
const (
	Builtin File = iota
	// World is a world's own world.toml.
	World
	// Host is the file that --rules names.
	Host
)

// Place is a line of a file.
type Place struct {
	File File
	Line int
}

// Remark is something wrong at a place, with its mend.
type Remark struct {
	Place
	Text string
	// Roomless is the quest, if what is wrong is that it names no room. Only the maps can tell which it needs.
	Roomless *Quest
}

func (r Remark) String() string {
	switch r.File {
	case World:
		return fmt.Sprintf("world.toml: line %d: %s", r.Line, r.Text)
	case Host:
		return fmt.Sprintf("line %d: %s", r.Line, r.Text)
	}
	return r.Text
}

// Faults is the error for rules that cannot be used.
type Faults []Remark

func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, r := range f {
		lines[i] = r.String()
	}
	return strings.Join(lines, "\n")
}

// Load returns the built-in rules with a world's and then a host's file laid over
// them. Either may be nil. Any error is a Faults.
func Load(world, host []byte) (*Rules, error) {
	r := Read(world, host)
	if len(r.Faults) > 0 {
		return nil, r.Faults
	}
	return r.Rules, nil
}

// Reading is as much of some rules as could be made out.
type Reading struct {
	// Rules is fit only to look up names in, if there are Faults. It is nil if a file is not TOML.
	Rules  *Rules
	Faults Faults
	unread map[string]bool
}

// Read is Load for a check, which goes on past a mistake.
func Read(world, host []byte) Reading {
	r, l := new(Rules), &loader{origins: map[any]origin{}, unread: map[string]bool{}}
	for file, text := range [...][]byte{Builtin: Source, World: world, Host: host} {
		l.file = File(file)
		root, mistake := tomltree.ParseFile(text)
		if mistake != nil {
			return Reading{Faults: Faults{{Place: Place{l.file, mistake.Line}, Text: mistake.Text}}}
		}
		l.decode(root, reflect.ValueOf(r).Elem(), "")
	}
	r.check(l)
	r.Warnings = l.warnings.sorted()
	return Reading{r, l.faults.sorted(), l.unread}
}

// MayHide reports whether a mistake may have hidden the monster, item, signal or flag of a name.
func (r Reading) MayHide(name string) bool {
	return len(r.Faults) > 0 && r.Rules == nil || r.unread[name]
}
