// Package settings fills in a command's flags from the environment and a TOML
// file, so that each setting is declared once: as a flag.
package settings

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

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
			f.Changed, f.Annotations = true, map[string][]string{origin: {Variable(f)}}
		}
	}
	if file.Value.String() == "" {
		return nil
	}
	return applyFile(flags, file.Value.String())
}

// origin is the annotation of a flag that was set from a variable or a file.
const origin = "origin"

// Origin names a setting as the host gave it: "--max-players", its variable, or "FILE:LINE: max_players".
func Origin(f *pflag.Flag) string {
	if given := f.Annotations[origin]; given != nil {
		return given[0]
	}
	return "--" + f.Name
}

func explain(f *pflag.Flag, err error) error {
	if want := map[string]string{"int": "a whole number", "bool": "true or false"}[f.Value.Type()]; want != "" {
		return errors.New("give " + want)
	}
	return err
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

// Print writes a settings file in which every setting is explained, and commented out at its default.
func Print(w io.Writer, flags *pflag.FlagSet) error {
	var file strings.Builder
	file.WriteString("# Settings for cango serve --config FILE. Each is also a flag (--max-players) and a\n" +
		"# variable (CANGO_MAX_PLAYERS). A flag wins over a variable, and that over this file.\n# Paths are relative to this file.\n")
	for _, f := range all(flags) {
		_, usage := pflag.UnquoteUsage(f)
		value := f.DefValue
		if _, takesList := f.Value.(pflag.SliceValue); takesList {
			value = "[]"
		} else if f.Value.Type() != "int" && f.Value.Type() != "bool" {
			value = strconv.Quote(value)
		}
		fmt.Fprintf(&file, "\n# %s%s.\n#%s = %s\n", strings.ToUpper(usage[:1]), usage[1:], key(f), value)
	}
	_, err := io.WriteString(w, file.String())
	return err
}
