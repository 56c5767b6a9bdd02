package maps

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cango/cango/grid"
)

func zipped(t *testing.T, files map[string]string) string {
	t.Helper()
	var archive bytes.Buffer
	w, file := zip.NewWriter(&archive), filepath.Join(t.TempDir(), "world.zip")
	if err := errors.Join(w.AddFS(os.DirFS(folder(t, files))), w.Close()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, archive.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWorldTomlAsEditorsSaveIt(t *testing.T) {
	t.Parallel()
	crlf := strings.ReplaceAll(things, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"CRLF": crlf, "a byte order mark": "\ufeff" + things, "UTF-16": utf16} {
		files := map[string]string{"a.map": with(`item = "amulet"`, "@1"), "world.toml": text}
		for _, path := range []string{folder(t, files), zipped(t, files)} {
			if reports, err := (Checker{}).Check(path); err != nil || len(reports) != 1 || verdict(reports[0]) != "" {
				t.Errorf("%s: checking %s gives %v, %v", name, path, reports, err)
			}
			if w, err := Load(path); err != nil || string(w.Rules()) != text {
				t.Errorf("%s: loading %s gives %v", name, path, err)
			}
		}
	}
}

func TestSmallZipOfHugeMapsIsRefused(t *testing.T) {
	t.Parallel()
	ragged := strings.Repeat(".", grid.MaxSide) + strings.Repeat("\n@", grid.MaxSide-1)
	gold := strings.Repeat(strings.Repeat("$", 1024)+"\n", 513)
	for last, files := range map[string]map[string]string{
		"e.map": {"a.map": ragged, "b.map": ragged, "c.map": ragged, "d.map": ragged, "e.map": "@.", "f.map": ragged},
		"b.map": {"a.map": gold, "b.map": gold, "c.map": gold},
	} {
		if _, err := (Checker{}).Check(zipped(t, files)); err == nil || !strings.Contains(err.Error(), last+", the archive's maps have over") {
			t.Errorf("got %v", err)
		}
	}
}
