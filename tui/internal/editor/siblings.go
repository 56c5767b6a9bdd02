package editor

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cango/cango/maps"
)

// siblings is the other maps in a file's folder, which its portals may lead to.
// Any goroutine may use it.
type siblings struct {
	file string

	mu     sync.Mutex
	parsed map[string]sibling
}

// sibling is a file as it was when last read. Its map is as much as could be made out, or nil.
type sibling struct {
	info   fs.FileInfo
	m      *maps.Map
	faulty bool
}

func roomName(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func (s *siblings) files() (files []string) {
	dir := filepath.Dir(s.file)
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed has no maps to offer
	for _, entry := range entries {
		name := entry.Name()
		if strings.EqualFold(filepath.Ext(name), ".map") && name[0] != '.' && roomName(name) != roomName(s.file) {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

func (s *siblings) names() (names []string) {
	for _, file := range s.files() {
		names = append(names, roomName(file))
	}
	return names
}

// load returns the maps that parse, and if asked those with mistakes too. It reads only the files that have changed.
func (s *siblings) load(faultyToo bool) (found []*maps.Map) {
	s.mu.Lock()
	defer s.mu.Unlock()
	parsed := map[string]sibling{}
	for _, file := range s.files() {
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		known, ok := s.parsed[file]
		if !ok || !unchanged(known.info, info) {
			known = readSibling(file, info)
		}
		if parsed[file] = known; known.m != nil && (faultyToo || !known.faulty) {
			found = append(found, known.m)
		}
	}
	s.parsed = parsed
	return found
}

func readSibling(file string, info fs.FileInfo) sibling {
	f, err := os.Open(file)
	if err != nil {
		return sibling{info: info}
	}
	defer func() { _ = f.Close() }() // only read, so nothing is lost
	var text bytes.Buffer
	m, err := maps.Parse(file, io.TeeReader(f, &text))
	if err != nil {
		m = maps.Checker{}.CheckText(file, text.Bytes(), nil).Map
	}
	return sibling{info, m, err != nil}
}
