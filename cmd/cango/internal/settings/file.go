package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
)

func applyFile(flags *pflag.FlagSet, path string) error {
	text, err := tomltree.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	root, mistake := tomltree.ParseFile(text)
	if mistake != nil {
		return fmt.Errorf("%s:%d: %s", path, mistake.Line, mistake.Text)
	}
	var known []string
	for _, f := range all(flags) {
		known = append(known, key(f))
	}
	for _, v := range root.Items {
		place := fmt.Sprintf("%s:%d: ", path, v.Line)
		if i := slices.Index(known, strings.ReplaceAll(v.Key, "-", "_")); i < 0 {
			err = errors.Join(err, fmt.Errorf("%sunknown key %.60q; %s", place, v.Key, suggest.Hint(v.Key, known)))
		} else if fault := set(all(flags)[i], v, filepath.Dir(path), place+known[i]); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s%s: %w", place, known[i], fault))
		}
	}
	return err
}

// set gives a flag a file's value, unless it has one already. A path is relative to dir.
func set(f *pflag.Flag, v *tomltree.Value, dir, place string) error {
	values := []*tomltree.Value{v}
	if _, takesList := f.Value.(pflag.SliceValue); takesList && v.Kind == tomltree.Array {
		values = v.Items
	}
	for _, v := range values {
		if v.Kind == tomltree.Table || v.Kind == tomltree.Array {
			return errors.New("give one value, with no brackets or braces round it")
		}
		if f.Changed {
			continue
		}
		text := v.Text // as typed, so that a password of 1.50 keeps its nought
		if n, isNumber := v.Number(); isNumber && v.Kind == tomltree.Float && f.Value.Type() != "string" {
			text = strconv.FormatFloat(n, 'f', -1, 64)
		}
		if placeholder, _ := pflag.UnquoteUsage(f); text != "" && !filepath.IsAbs(text) && slices.Contains([]string{"file", "folder", "path"}, placeholder) {
			text = filepath.Join(dir, text)
		}
		if err := f.Value.Set(text); err != nil {
			return explain(f, err)
		}
		f.Annotations = map[string][]string{origin: {place}}
	}
	return nil
}
