package worldfiles

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// pack returns an archive of entries, each given as NAME or NAME=TEXT.
func pack(t testing.TB, entries ...string) []byte {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, entry := range entries {
		name, text, _ := strings.Cut(entry, "=")
		f, err := w.Create(name)
		if err == nil && text != "" {
			_, err = f.Write([]byte(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// forge returns an archive of a small map for each name, with its header changed.
func forge(t *testing.T, change func(*zip.FileHeader), names ...string) []byte {
	t.Helper()
	var archive bytes.Buffer
	w, text := zip.NewWriter(&archive), []byte("@...")
	for _, name := range names {
		h := &zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(text), CompressedSize64: 4, UncompressedSize64: 4}
		change(h)
		f, err := w.CreateRaw(h)
		if err == nil {
			_, err = f.Write(text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// findIn saves an archive two folders deep, finds its world, and wants nothing else to be on the disk after that.
func findIn(t *testing.T, archive []byte) (string, error) {
	t.Helper()
	root := t.TempDir()
	file := filepath.Join(root, "up", "World.ZIP")
	if err := os.Mkdir(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, archive, 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := Find(file)
	var got string
	if err == nil {
		got = contents(t, file, f)
	}
	for _, dir := range []string{root, filepath.Dir(file)} {
		if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
			t.Errorf("%s holds %v, %v", dir, entries, err)
		}
	}
	return got, err
}

func TestZipsAsPeopleMakeThem(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ entries, want string }{
		"the files":       {"b.map=B a.MAP=A world.toml=T notes.txt", "a.MAP=A b.map=B world.toml=T"},
		"the folder":      {"w/ w/a.map=A w/world.toml=T", "w/a.map=A w/world.toml=T"},
		"a deep folder":   {"README.md world.toml=X repo/w/a.map=A", "repo/w/a.map=A"},
		"by macOS":        {"w/.DS_Store w/a.map=A __MACOSX/ __MACOSX/._w __MACOSX/w/._a.map=X __MACOSX/w/._world.toml=X", "w/a.map=A"},
		"by PowerShell":   {`w\a.map=A w\World.toml=T w\vaults\v.map=V`, "w/a.map=A w/world.toml=T"},
		"by tar":          {"./ ./a.map=A ./world.toml=T", "a.map=A world.toml=T"},
		"with vaults":     {"vaults/v.map=V a.map=A old.map/ old.map/b.map=B", "a.map=A"},
		"leading out":     {"../evil.map=X /evil.map=X ../world.toml=X a.map=A", "a.map=A"},
		"all leading out": {"../a.map=A", "../a.map=A"},
		"with an escape":  {"\x1b[2Ja.map=A", "a.map=A"},
	} {
		if got, err := findIn(t, pack(t, strings.Fields(c.entries)...)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestZipsThatAreRefused(t *testing.T) {
	t.Parallel()
	whole, many := pack(t, "a.map=@."), []string{"a.map=@."}
	for i := range maxEntries {
		many = append(many, fmt.Sprint(i))
	}
	claim := func(size uint64) func(*zip.FileHeader) {
		return func(h *zip.FileHeader) { h.UncompressedSize64 = size }
	}
	for name, c := range map[string]struct {
		archive []byte
		want    string
	}{
		"empty":             {nil, "is not a whole zip archive; download it, or zip the folder, again"},
		"a web page":        {[]byte("<html>"), "is not a whole zip archive"},
		"cut short":         {whole[:len(whole)-9], "is not a whole zip archive"},
		"no maps":           {pack(t, "a.txt", "__MACOSX/._a.map"), "has no .map files; zip the folder of a world"},
		"two worlds":        {pack(t, "one/a.map", "two/a.map"), `has maps in both "one/" and "two/"`},
		"a map twice":       {pack(t, "w/a.map", `w\a.map`), `holds "w/a.map" twice`},
		"the rules twice":   {pack(t, "a.map", "world.toml", "WORLD.TOML"), `holds "WORLD.TOML" twice`},
		"too large":         {make([]byte, maxZipBytes+1), "is over 32 MiB"},
		"too many entries":  {pack(t, many...), "has over 5000 entries"},
		"a bomb":            {forge(t, claim(1<<63), "a.map", "b.map"), "inflates to over 64 MiB"},
		"a bomb in parts":   {forge(t, claim(maxInflated/2), "a.map", "b.map", "c.map"), "inflates to over 64 MiB"},
		"a bomb of rules":   {forge(t, claim(maxInflated/2), "a.map", "world.toml"), "has a world.toml of over 16 MiB"},
		"a bomb that lies":  {forge(t, claim(2), "a.map"), `is damaged at "a.map"`},
		"a wrong checksum":  {forge(t, func(h *zip.FileHeader) { h.CRC32++ }, "a.map"), `is damaged at "a.map"; download it`},
		"damaged inside":    {forge(t, func(h *zip.FileHeader) { h.Method = zip.Deflate }, "a.map"), `is damaged at "a.map"`},
		"a password":        {forge(t, func(h *zip.FileHeader) { h.Flags = 1 }, "a.map"), "has a password; zip the folder again without one"},
		"packed with bzip2": {forge(t, func(h *zip.FileHeader) { h.Method = 12 }, "a.map"), "is packed in an unusual way"},
	} {
		if got, err := findIn(t, c.archive); err == nil || !strings.Contains(err.Error(), "World.ZIP "+c.want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func FuzzUnzip(f *testing.F) {
	f.Add(pack(f, "w/a.map=@.", `w\world.toml=title = "A"`, "__MACOSX/w/._a.map"))
	f.Fuzz(func(t *testing.T, archive []byte) {
		dir, texts, err := unzip(bytes.NewReader(archive), int64(len(archive)))
		if err == nil && len(texts) == 0 || strings.Contains(fmt.Sprint(dir, err), "\x1b") {
			t.Errorf("got %q, %d files, %q", dir, len(texts), err)
		}
	})
}
