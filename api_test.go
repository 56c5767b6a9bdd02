package cango

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/cango/cango/internal/test/promise"
)

var newRelease = flag.String("release", "", "write the exported API to this `folder`, for a new release")

func TestTheExportedAPIKeepsItsPromises(t *testing.T) {
	t.Parallel()
	packages := list(t, "-json=ImportPath,Name,Dir,Export", "-export", "-deps", "./...")
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(packages[path].Export) })
	var api []string
	for path, p := range packages {
		if !strings.HasPrefix(path, module) || strings.Contains(path, "/internal/") || p.Name == "main" {
			continue
		}
		pkg, err := load.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if o := pkg.Scope().Lookup(name); o.Exported() {
				api = append(api, describe(o)...)
			}
		}
	}
	for _, line := range api {
		if strings.Contains(line, "internal/") || strings.Contains(line, "charm") || strings.Contains(line, "yamux") {
			t.Errorf("an exported signature names what may change: %s", line)
		}
	}
	promise.Check(t, "testdata", "api.txt", api, *newRelease)
}

// describe returns a line for each thing about o that a program can depend on.
func describe(o types.Object) []string {
	name := o.Pkg().Name() + "." + o.Name()
	switch o := o.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(o.Type()), o.Val())}
	case *types.TypeName:
		return describeType(name, o.Type())
	}
	return []string{name + " " + spell(o.Type())}
}

func describeType(name string, t types.Type) []string {
	lines := []string{"type " + name + " " + spell(t.Underlying())}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		lines[0] = "type " + name + " struct"
		for f := range fields.Fields() {
			if f.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, f.Name(), spell(f.Type())))
			}
		}
	}
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m.Obj().Exported() {
			receiver := "(*" + name + ")"
			if types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) != nil {
				receiver = name
			}
			lines = append(lines, fmt.Sprintf("method %s.%s %s", receiver, m.Obj().Name(), spell(m.Type())))
		}
	}
	return lines
}

// spell writes a type without the names of a function's own parameters, which are free to change.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		unnamed := func(list *types.Tuple) *types.Tuple {
			var vars []*types.Var
			for v := range list.Variables() {
				vars = append(vars, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(vars...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return strings.ReplaceAll(types.TypeString(t, nil), module, "")
}
