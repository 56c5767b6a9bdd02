package worldfiles

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/text/tomltree"
)

// An archive's limits. The built-in world is 8 files and 40 KiB, and the largest map 16 MiB.
const (
	maxZipBytes = 32 << 20
	maxEntries  = 5000
	// maxInflated is for the maps, the vaults and world.toml together. Nothing else in an archive is read.
	maxInflated = 64 << 20
)

// inZip reads a world's files from an archive into memory. Nothing in it is written to disk.
func inZip(file string, size int64) (*Files, error) {
	if size > maxZipBytes {
		return nil, fmt.Errorf("%s is over %d MiB; zip only the maps and world.toml", file, maxZipBytes>>20)
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("cannot open the maps: %w", err)
	}
	defer func() { _ = f.Close() }() // only read, so nothing is lost
	dir, texts, err := unzip(f, size)
	if err != nil {
		return nil, fmt.Errorf("%s %w", file, err)
	}
	files := InMemory(file+"/"+dir, texts)
	files.Packed = true
	return files, nil
}

// unzip returns the world's folder in an archive, and its files by name. An error is to follow the archive's name.
func unzip(r io.ReaderAt, size int64) (dir string, texts map[string][]byte, err error) {
	archive, err := zip.NewReader(r, size)
	switch {
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // no path in it is ever followed
		return "", nil, errors.New("is not a whole zip archive; download it, or zip the folder, again")
	case len(archive.File) > maxEntries:
		return "", nil, fmt.Errorf("has over %d entries; zip only the maps and world.toml", maxEntries)
	}
	for _, entry := range archive.File {
		entry.Name = strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./") // as PowerShell and tar write them
		entry.Name = plain.Text(entry.Name, limits.PathRunes)
	}
	if dir, err = worldFolder(archive); err != nil {
		return "", nil, err
	}
	entries, err := worldEntries(archive, dir)
	if err != nil {
		return "", nil, err
	}
	texts = map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if texts[name], err = inflate(entries[name]); err != nil {
			return "", nil, err
		}
	}
	return dir, texts, nil
}

// worldEntries returns the maps, the vaults and the world.toml of a folder, unless together they are too large.
func worldEntries(archive *zip.Reader, dir string) (map[string]*zip.File, error) {
	entries, inflated := map[string]*zip.File{}, uint64(0)
	for _, entry := range archive.File {
		folder, name := path.Split(entry.Name)
		if strings.EqualFold(name, RulesName) { // as it was to its maker, on Windows or macOS
			name = RulesName
		}
		if folder == dir+VaultsName+"/" && isMapName(name) {
			name = VaultsName + "/" + name
		} else if folder != dir || !isMapName(name) && name != RulesName {
			continue
		}
		// The reader fails on an entry that inflates past the size that it claims.
		inflated += min(entry.UncompressedSize64, maxInflated+1)
		switch {
		case inflated > maxInflated:
			return nil, fmt.Errorf("inflates to over %d MiB; serve a world that large from a folder", maxInflated>>20)
		case name == RulesName && entry.UncompressedSize64 > tomltree.MaxFileBytes:
			return nil, fmt.Errorf("has a %s of over %d MiB; is it the right file?", name, tomltree.MaxFileBytes>>20)
		case entries[name] != nil:
			return nil, fmt.Errorf("holds %.80q twice; zip the folder again", entry.Name)
		}
		entries[name] = entry
	}
	return entries, nil
}

func inflate(entry *zip.File) (text []byte, err error) {
	const encrypted = 1
	if entry.Flags&encrypted != 0 {
		return nil, errors.New("has a password; zip the folder again without one")
	}
	r, err := entry.Open()
	if err == nil {
		text, err = io.ReadAll(r)
		err = errors.Join(err, r.Close())
	}
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, errors.New("is packed in an unusual way; zip the folder again with the usual one, deflate")
	case err != nil:
		return nil, fmt.Errorf("is damaged at %.80q; download it, or zip the folder, again", entry.Name)
	}
	return text, nil
}

// worldFolder returns the topmost folder with maps in it, since people zip a folder as often as its files.
func worldFolder(archive *zip.Reader) (string, error) {
	var folders []string
	for _, entry := range archive.File {
		if folder, name := path.Split(entry.Name); isMapName(name) {
			folders = append(folders, folder)
		}
	}
	depth := func(folder string) int { return strings.Count(folder, "/") }
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(depth(a)-depth(b), strings.Compare(a, b)) })
	folders = slices.Compact(folders)
	switch {
	case len(folders) == 0:
		return "", errors.New("has no .map files; zip the folder of a world")
	case len(folders) > 1 && depth(folders[0]) == depth(folders[1]):
		return "", fmt.Errorf("has maps in both %.80q and %.80q; zip the folder of one world", folders[0], folders[1])
	}
	return folders[0], nil
}
