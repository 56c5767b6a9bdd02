package cango

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// unsteady is the packages that would let two runs of the simulation differ.
var unsteady = []string{"time", "sync", "sync/atomic", "os", "maps", "math/rand", "crypto/rand"}

func TestTheWorldIsDeterministic(t *testing.T) {
	t.Parallel()
	packages := list(t, "-json=ImportPath,Dir,GoFiles,Export", "-export", "-deps", "./"+world)
	var paths []string
	for _, name := range packages[module+world].GoFiles {
		paths = append(paths, filepath.Join(packages[module+world].Dir, name))
	}
	for _, found := range hazards(t, packages, paths...) {
		t.Errorf("%s: the world must not use %s", found.at, found.what)
	}

	// The check itself must be able to fail.
	var got []string
	for _, found := range hazards(t, packages, filepath.Join("testdata", "unsteady.go")) {
		got = append(got, found.what)
	}
	want := []string{`"time"`, "a goroutine", "a select", "a range over a map", "the global generator", "a float"}
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("found %q in the bad example; want %q", got, want)
	}
}

type hazard struct {
	at   token.Position
	what string
}

// hazards type-checks the files of a package, and returns what is unsteady in them.
func hazards(t *testing.T, packages map[string]listing, paths ...string) (all []hazard) {
	t.Helper()
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[path].Export)
	})}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if _, err := config.Check("checked", positions, files, info); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			if what := judge(node, info); what != "" {
				all = append(all, hazard{positions.Position(node.Pos()), what})
			}
			return !isPaceStep(node, info)
		})
	}
	return all
}

// judge returns what is unsteady about a node, if anything is.
func judge(node ast.Node, info *types.Info) string {
	switch n := node.(type) {
	case *ast.ImportSpec:
		if slices.Contains(unsteady, strings.Trim(n.Path.Value, `"`)) {
			return n.Path.Value
		}
	case *ast.GoStmt:
		return "a goroutine"
	case *ast.SelectStmt:
		return "a select"
	case *ast.RangeStmt:
		if _, ok := info.TypeOf(n.X).Underlying().(*types.Map); ok {
			return "a range over a map"
		}
	case *ast.SelectorExpr:
		f, ok := info.Uses[n.Sel].(*types.Func)
		if ok && f.Signature().Recv() == nil && f.Pkg().Path() == "math/rand/v2" && !strings.HasPrefix(f.Name(), "New") {
			return "the global generator"
		}
	}
	if e, ok := node.(ast.Expr); ok && info.Types[e].Type != nil {
		if basic, ok := info.Types[e].Type.Underlying().(*types.Basic); ok && basic.Info()&types.IsFloat != 0 {
			return "a float"
		}
	}
	return ""
}

// isPaceStep reports whether a node is the method that turns a speed from the
// rules into whole milliseconds, which is the one use that a float has.
func isPaceStep(node ast.Node, info *types.Info) bool {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	f, ok := info.Uses[selector.Sel].(*types.Func)
	return ok && f.FullName() == "("+module+rules+".Pace).Step"
}
