// Package maptext turns a file, however an editor saved it, into lines of
// UTF-8, and those lines back into the same bytes.
package maptext

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/cango/cango/grid"
)

const (
	// maxLineBytes holds the widest row four times over, which leaves room
	// for trailing spaces and for long settings.
	maxLineBytes = 4 * 4 * grid.MaxSide
	// maxLines allows many comments for every row of the tallest map.
	maxLines = 16 * grid.MaxSide
	// maxBytes holds the largest map drawn in four-byte glyphs, and its notes.
	maxBytes = 80 << 20
	// headBytes is how much is looked at to tell the encoding. It reaches past
	// the end of the widest row in UTF-16.
	headBytes = 4*grid.MaxSide + 4
)

// lineEnds lists the ways to end a line, longest first. The first is what CRLF
// becomes when it is converted to CRLF once more.
var lineEnds = []string{"\r\r\n", "\r\n", "\r", "\n"}

// Line is one line of a file.
type Line struct {
	// Number counts from 1.
	Number int
	// Text is without the line's end. From a Reader, it is valid UTF-8.
	Text string
	// End is what ended the line. The last line may have none.
	End string
}

// Reader reads a file line by line. It holds one line at a time, so a file of
// any size is refused in little memory.
type Reader struct {
	scanner  *bufio.Scanner
	encoding Encoding
	binary   bool
	lenient  bool // lets wrongly encoded characters pass
	line     Line
	size     int
	err      error
}

// NewReader returns a reader of r. It reads the start of r at once, to tell the encoding.
func NewReader(r io.Reader) *Reader {
	buffered := bufio.NewReaderSize(r, headBytes)
	head, err := buffered.Peek(headBytes)
	if err != nil && err != io.EOF {
		return &Reader{err: err}
	}
	if err := checkSignature(head); err != nil {
		return &Reader{err: err}
	}
	encoding := detect(head)
	scanner := bufio.NewScanner(encoding.Charset.decode(buffered))
	scanner.Buffer(nil, 2*maxLineBytes)
	scanner.Split(splitLine)
	return &Reader{
		scanner:  scanner,
		encoding: encoding,
		binary:   encoding.Charset == UTF8 && bytes.IndexByte(head, 0) >= 0,
	}
}

// ReadAll returns every line of r, for an editor. Unlike a Reader it accepts
// bytes that are not UTF-8, and keeps them, so that they can be mended.
func ReadAll(r io.Reader) (Encoding, []Line, error) {
	reader := NewReader(r)
	reader.lenient = true
	var lines []Line
	for line, more := reader.Next(); more; line, more = reader.Next() {
		lines = append(lines, line)
	}
	return reader.encoding, lines, reader.err
}

// Next returns the next line, or false at the end of the file or on an error.
func (r *Reader) Next() (Line, bool) {
	if r.err != nil {
		return Line{}, false
	}
	more := r.scanner.Scan()
	if r.err = r.scanner.Err(); r.err != nil || !more {
		return Line{}, false
	}
	whole := r.scanner.Text()
	r.size += len(whole)
	if r.line.Number == 0 && r.encoding.BOM {
		whole = strings.TrimPrefix(whole, byteOrderMark)
	}
	text := strings.TrimRight(whole, "\r\n")
	r.line = Line{Number: r.line.Number + 1, Text: text, End: whole[len(text):]}
	if r.err = r.checkLine(); r.err != nil {
		return Line{}, false
	}
	return r.line, true
}

// Err returns what stopped the reader, if not the end of the file: a *Flaw, or
// an error from the underlying reader.
func (r *Reader) Err() error { return r.err }

func (r *Reader) checkLine() error {
	if err := r.checkCharacters(); err != nil {
		return err
	}
	switch {
	case len(r.line.Text) > maxLineBytes:
		return r.tooLarge(grid.MaxSide+1, "the line is too long")
	case r.line.Number > maxLines:
		return r.tooLarge(1, fmt.Sprintf("the file has over %d lines", maxLines))
	case r.size > maxBytes:
		return r.tooLarge(1, fmt.Sprintf("the file is over %d MiB", maxBytes>>20))
	}
	return nil
}

// splitLine is a bufio.SplitFunc that keeps each line's end. It gives up on an
// overlong line by returning what there is of it.
func splitLine(data []byte, atEOF bool) (int, []byte, error) {
	i := bytes.IndexAny(data, "\r\n")
	if i >= 0 && (atEOF || len(data)-i >= len(lineEnds[0]) || data[len(data)-1] == '\n') {
		for _, end := range lineEnds {
			if bytes.HasPrefix(data[i:], []byte(end)) {
				return i + len(end), data[:i+len(end)], nil
			}
		}
	}
	if atEOF && len(data) > 0 || i < 0 && len(data) > maxLineBytes {
		return len(data), data, nil
	}
	return 0, nil, nil
}
