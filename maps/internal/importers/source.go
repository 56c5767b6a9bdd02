package importers

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

const (
	// headBytes is how much is looked at to tell XML and JSON from text.
	headBytes = 4 << 10
	// maxBytes bounds XML or JSON, with all the files that it names. It holds
	// several layers of the largest map as CSV.
	maxBytes = 256 << 20
	// maxFiles is more tilesets and templates than a map has.
	maxFiles = 1000
	// maxSteps bounds the cells that are inflated or painted, to some seconds: a
	// few bytes can claim a whole layer. It is 32 layers of the largest map.
	maxSteps = 32 * grid.MaxSide * grid.MaxSide
	// maxNotes are more than anyone reads.
	maxNotes = 20
)

// source is the file being imported. It can be read once: as a page, as a document or by lines.
type source struct {
	Options
	path   string
	reader *bufio.Reader
	// head is the start of the file, in UTF-8.
	head []byte

	page     func() page
	document func() (*document, error)

	notes []string
	// What has been used so far, of the limits above.
	bytes, files int
	steps        int64
}

func newSource(path string, r io.Reader, o Options) (*source, error) {
	s := &source{Options: o, path: path, reader: bufio.NewReaderSize(r, headBytes)}
	head, err := s.reader.Peek(headBytes)
	if err != nil && err != io.EOF {
		return nil, err
	}
	s.head = bytes.TrimSpace(maptext.Decode(bytes.Clone(head)))
	s.page = sync.OnceValue(func() page { return readPage(maptext.NewReader(s.reader)) })
	s.document = sync.OnceValues(func() (*document, error) { return s.readDocument(s.reader, sizeOf(r)) })
	return s, nil
}

// sizeOf returns the size of a file, or 0 for any other reader.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

func (s *source) endsIn(endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(s.path)))
}

// note adds a sentence for the user, unless it is there already.
func (s *source) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(s.notes) < maxNotes && !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// spend counts work that is about to be done.
func (s *source) spend(steps int64) error {
	if s.steps += steps; s.steps > maxSteps {
		return fmt.Errorf("its layers and objects cover over %d cells between them; keep fewer", maxSteps)
	}
	return nil
}

var errTooManyBytes = fmt.Errorf("it is over %d MiB, with the files that it names; save its layers compressed, or split it", maxBytes>>20)

// readDocument reads all of r, which is thought to have size bytes.
func (s *source) readDocument(r io.Reader, size int64) (*document, error) {
	left := int64(maxBytes - s.bytes)
	if size > left {
		return nil, errTooManyBytes
	}
	file := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := file.ReadFrom(io.LimitReader(r, left+1)); err != nil {
		return nil, err
	}
	if s.bytes += file.Len(); s.bytes > maxBytes {
		return nil, errTooManyBytes
	}
	return newDocument(maptext.Decode(file.Bytes()))
}

// open reads the file that the one at from names, and returns where it was.
func (s *source) open(from, name string) (doc *document, found string, err error) {
	if s.Alone {
		return nil, "", errors.New("only an import from a path reads other files")
	}
	if s.files++; s.files > maxFiles {
		return nil, "", fmt.Errorf("the map names over %d other files", maxFiles)
	}
	if found, err = s.find(filepath.Dir(from), name); err != nil {
		return nil, "", err
	}
	file, err := os.Open(found)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, "", cause.Err // without the path, which is a stranger's text
	}
	defer func() { _ = file.Close() }() // only read, so nothing is lost
	doc, err = s.readDocument(file, sizeOf(file))
	return doc, found, err
}

// find returns the path of a plain file: a pipe or a device might never end. A name that is
// absolute is of its author's machine, or of a server, so only its last part is looked for.
func (s *source) find(dir, name string) (string, error) {
	isPlain := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if named := filepath.Join(dir, name); !path.IsAbs(name) && !strings.Contains(name, ":") && isPlain(named) {
		return named, nil
	}
	beside := filepath.Join(filepath.Dir(s.path), path.Base(name))
	if !isPlain(beside) {
		return "", errors.New("there is no such file; put it beside the map")
	}
	s.note("For %s, the file of that name beside the map was read.", quote(name))
	return beside, nil
}
