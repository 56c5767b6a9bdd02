package rules

import (
	_ "embed"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/cango/cango/internal/text/tomltree"
)

// Source is the built-in rules file.
//
//go:embed rules.toml
var Source []byte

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
	r, l := new(Rules), &loader{origins: map[any]origin{}}
	for file, text := range [...][]byte{Builtin: Source, World: world, Host: host} {
		l.file = File(file)
		root, mistake := tomltree.ParseFile(text)
		if mistake != nil {
			return nil, Faults{{Place{l.file, mistake.Line}, mistake.Text}}
		}
		l.decode(root, reflect.ValueOf(r).Elem(), "")
	}
	if len(l.faults) == 0 { // or else what is checked is not what was meant
		r.check(l)
	}
	if len(l.faults) > 0 {
		return nil, Faults(l.faults.sorted())
	}
	r.Warnings = l.warnings.sorted()
	return r, nil
}
