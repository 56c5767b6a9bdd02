package worldfiles

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/tomltree"
)

// An archive's limits. The built-in world is 8 files and 40 KiB, and the largest map 16 MiB.
const (
	maxZipBytes = 32 << 20
	maxEntries  = 5000
	// maxInflated is for the maps and world.toml together. Nothing else in an archive is read.
	maxInflated = 64 << 20
)

// inZip reads an archive into memory. Nothing in it is written to disk.
func inZip(file string, size int64) (*Files, error) {
	archive, err := openZip(file, size)
	if err != nil {
		return nil, fmt.Errorf("%s %w", file, err)
	}
	dir, err := worldFolder(archive)
	if err != nil {
		return nil, fmt.Errorf("%s %w", file, err)
	}
	f, entries, inflated := &Files{RulesFile: file + "/" + dir + RulesName}, map[string]*zip.File{}, uint64(0)
	for _, entry := range archive.File {
		if folder, name := path.Split(entry.Name); folder == dir && (isMapName(name) || name == RulesName) {
			const encrypted = 1
			// The reader fails on an entry that inflates past the size that it claims.
			inflated += min(entry.UncompressedSize64, maxInflated+1)
			switch label := file + "/" + entry.Name; {
			case inflated > maxInflated:
				return nil, fmt.Errorf("%s inflates to over %d MiB; serve a world that large from a folder", file, maxInflated>>20)
			case entry.Flags&encrypted != 0:
				return nil, fmt.Errorf("%s has a password; zip the folder again without one", file)
			case entries[label] != nil:
				return nil, fmt.Errorf("%s holds %.80q twice; zip the folder again", file, entry.Name)
			case name == RulesName:
				entries[label] = entry
			default:
				entries[label], f.Maps = entry, append(f.Maps, label)
			}
		}
	}
	slices.Sort(f.Maps)
	f.Open = func(name string) (io.ReadCloser, error) {
		r, err := entries[name].Open()
		if errors.Is(err, zip.ErrAlgorithm) {
			err = fmt.Errorf("%s is packed in an unusual way; zip the folder again with the usual one, deflate", name)
		}
		return r, err
	}
	if entries[f.RulesFile] != nil {
		f.Rules, err = f.readRules()
	}
	return f, err
}

func openZip(file string, size int64) (*zip.Reader, error) {
	if size > maxZipBytes {
		return nil, fmt.Errorf("is over %d MiB; zip only the maps and world.toml", maxZipBytes>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // no path in it is ever followed
		return nil, errors.New("is not a whole zip archive; download it, or zip the folder, again")
	case len(archive.File) > maxEntries:
		return nil, fmt.Errorf("has over %d entries; zip only the maps and world.toml", maxEntries)
	}
	for _, entry := range archive.File {
		entry.Name = strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./") // as PowerShell and tar write them
	}
	return archive, nil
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

func (f *Files) readRules() ([]byte, error) {
	r, err := f.Open(f.RulesFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }() // only read, so nothing is lost
	return tomltree.Read(f.RulesFile, r)
}
