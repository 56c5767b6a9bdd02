package rules

import (
	_ "embed"
	"errors"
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
	r, err := Load(nil)
	if err != nil {
		panic("built-in rules: " + err.Error())
	}
	return r
})

// Load returns the built-in rules with a host's file laid over them. Each line
// of an error begins with the line of that file.
func Load(override []byte) (*Rules, error) {
	r, l := new(Rules), &loader{origins: map[any]origin{}}
	for _, file := range [][]byte{Source, override} {
		root, mistake := tomltree.ParseFile(file)
		if mistake != nil {
			return nil, mistake
		}
		l.decode(root, reflect.ValueOf(r).Elem(), "")
		l.overriding = true
	}
	if len(l.faults) == 0 { // or else what is checked is not what was meant
		r.check(l)
	}
	if len(l.faults) > 0 {
		return nil, errors.New(strings.Join(l.faults.lines(), "\n"))
	}
	r.Warnings = l.warnings.lines()
	return r, nil
}
