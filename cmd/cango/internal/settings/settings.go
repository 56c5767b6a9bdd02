// Package settings fills in a command's flags from the environment and a TOML
// file, so that each setting is declared once: as a flag.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cango/cango/internal/text/suggest"
)

// FileFlag is the flag that names the file.
const FileFlag = "config"

func key(f *pflag.Flag) string { return strings.ReplaceAll(f.Name, "-", "_") }

// Variable returns the name of a flag's environment variable.
func Variable(f *pflag.Flag) string { return "CANGO_" + strings.ToUpper(key(f)) }

// all returns the flags that can be given in a file.
func all(flags *pflag.FlagSet) (list []*pflag.Flag) {
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Name != FileFlag && f.Name != "help" && !f.Hidden {
			list = append(list, f)
		}
	})
	return list
}

// Apply sets each flag that was not given from its variable, or else from the file.
func Apply(flags *pflag.FlagSet) error {
	file := flags.Lookup(FileFlag)
	for _, f := range append(all(flags), file) {
		if value := os.Getenv(Variable(f)); value != "" && !f.Changed {
			if err := f.Value.Set(value); err != nil {
				return fmt.Errorf("%s: %w", Variable(f), explain(f, err))
			}
			f.Changed = true
		}
	}
	if file.Value.String() == "" {
		return nil
	}
	return applyFile(flags, file.Value.String())
}

// Strays returns a warning for each variable that looks like a slip for a
// setting. It cannot be an error: orchestrators set CANGO_ names of their own.
func Strays(flags *pflag.FlagSet) (warnings []string) {
	known := []string{Variable(flags.Lookup(FileFlag))}
	for _, f := range all(flags) {
		known = append(known, Variable(f))
	}
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if nearest, near := suggest.Nearest(name, known); near && strings.HasPrefix(name, "CANGO_") && !slices.Contains(known, name) {
			warnings = append(warnings, name+" is not a setting; did you mean "+nearest+"?")
		}
	}
	return warnings
}

func applyFile(flags *pflag.FlagSet, path string) error {
	text, err := os.ReadFile(path)
	if err == nil {
		// Notepad writes a byte order mark, and may write UTF-16.
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	var values map[string]any // of whatever type the file gives them
	if bad, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(text, &values)); ok {
		line, column := bad.Position()
		return fmt.Errorf("%s:%d:%d: %w", path, line, column, bad)
	}
	var known []string
	for _, f := range all(flags) {
		known = append(known, key(f))
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i := slices.Index(known, strings.ReplaceAll(name, "-", "_"))
		fault := fmt.Errorf("unknown key %q; %s", name, suggest.Hint(name, known))
		if i >= 0 {
			fault = set(all(flags)[i], values[name], filepath.Dir(path))
		}
		if fault != nil {
			err = errors.Join(err, fmt.Errorf("%s:%d: %w", path, lineOf(text, name), fault))
		}
	}
	return err
}

// set gives a flag a file's value, unless it has one already. A path is relative to dir.
func set(f *pflag.Flag, value any, dir string) error {
	list, isList := value.([]any)
	_, takesList := f.Value.(pflag.SliceValue)
	if _, isTable := value.(map[string]any); isTable || isList && !takesList {
		return fmt.Errorf("%s takes one value", key(f))
	}
	if !isList {
		list = []any{value}
	}
	for i := 0; i < len(list) && !f.Changed; i++ {
		text := fmt.Sprint(list[i])
		if placeholder, _ := pflag.UnquoteUsage(f); text != "" && !filepath.IsAbs(text) && slices.Contains([]string{"file", "folder", "path"}, placeholder) {
			text = filepath.Join(dir, text)
		}
		if err := f.Value.Set(text); err != nil {
			return fmt.Errorf("%s: %w", key(f), explain(f, err))
		}
	}
	return nil
}

func explain(f *pflag.Flag, err error) error {
	if want := map[string]string{
		"int": "a whole number", "bool": "true or false", "duration": `a time with its unit, such as "30s" or "5m"`,
	}[f.Value.Type()]; want != "" {
		return errors.New("give " + want)
	}
	return err
}

// lineOf returns the line on which a top-level key or table first appears.
func lineOf(text []byte, name string) int {
	for i, line := range bytes.Split(text, []byte("\n")) {
		if words := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(" \t=[]\"'.", r) }); len(words) > 0 && words[0] == name {
			return i + 1
		}
	}
	return 1
}

// Print writes a settings file in which every setting is explained, and commented out at its default.
func Print(w io.Writer, flags *pflag.FlagSet) error {
	var file strings.Builder
	file.WriteString("# Settings for cango serve --config FILE. Each is also a flag (--max-players) and a\n" +
		"# variable (CANGO_MAX_PLAYERS). A flag wins over a variable, and that over this file.\n# Paths are relative to this file.\n")
	for _, f := range all(flags) {
		_, usage := pflag.UnquoteUsage(f)
		value := f.DefValue
		if _, takesList := f.Value.(pflag.SliceValue); !takesList && f.Value.Type() != "int" && f.Value.Type() != "bool" {
			value = strconv.Quote(value)
		}
		fmt.Fprintf(&file, "\n# %s%s.\n#%s = %s\n", strings.ToUpper(usage[:1]), usage[1:], key(f), value)
	}
	_, err := io.WriteString(w, file.String())
	return err
}
