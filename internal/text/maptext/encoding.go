package maptext

import (
	"bytes"
	"encoding/binary"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Charset is a way of spelling characters in bytes.
type Charset uint8

// The charsets that a map may be saved in.
const (
	UTF8 Charset = iota
	UTF16LE
	UTF16BE
)

const byteOrderMark = "\ufeff"

// Encoding is how a file was saved. The zero value is plain UTF-8.
type Encoding struct {
	Charset Charset
	// BOM says that the file opens with a byte order mark.
	BOM bool
}

// Encode returns the file that holds lines. Given what a Reader found, that is
// the file it read, byte for byte.
func (e Encoding) Encode(lines []Line) []byte {
	var text []byte
	if e.BOM {
		text = append(text, byteOrderMark...)
	}
	for _, line := range lines {
		text = append(append(text, line.Text...), line.End...)
	}
	if e.Charset == UTF8 {
		return text
	}
	file, _ := e.Charset.utf16().NewEncoder().Bytes(text) // UTF-16 can spell every character
	return file
}

// Decode returns a file, or the start of one, as UTF-8 with no byte order mark.
// It is for text that does not come in lines, and checks nothing.
func Decode(file []byte) []byte {
	if charset := detect(file[:min(len(file), headBytes)]).Charset; charset != UTF8 {
		file, _ = charset.utf16().NewDecoder().Bytes(file) // what is not UTF-16 becomes U+FFFD
	}
	return bytes.TrimPrefix(file, []byte(byteOrderMark))
}

// decode returns the text of r as UTF-8, with its byte order mark if it has one.
func (c Charset) decode(r io.Reader) io.Reader {
	if c == UTF8 {
		return r
	}
	return c.utf16().NewDecoder().Reader(r)
}

func (c Charset) utf16() encoding.Encoding {
	if c == UTF16BE {
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
}

// detect tells a file's encoding from its first bytes.
func detect(head []byte) Encoding {
	for _, charset := range []Charset{UTF8, UTF16LE, UTF16BE} {
		if e := (Encoding{charset, true}); bytes.HasPrefix(head, e.Encode(nil)) {
			return e
		}
	}
	if bytes.IndexByte(head, 0) < 0 {
		return Encoding{Charset: UTF8}
	}
	// Which side the zeros are on does not give the byte order: "─" is U+2500.
	// So read it both ways, and see which looks more like a map.
	little, big := likeness(head, binary.LittleEndian), likeness(head, binary.BigEndian)
	switch units := len(head) / 2; {
	case max(little, big) <= units/3:
		return Encoding{Charset: UTF8}
	case big > little:
		return Encoding{Charset: UTF16BE}
	}
	return Encoding{Charset: UTF16LE}
}

// likeness counts the characters in head, read as UTF-16, that are usual in a map.
func likeness(head []byte, order binary.ByteOrder) int {
	count := 0
	for ; len(head) >= 2; head = head[2:] {
		switch r := rune(order.Uint16(head)); {
		case r == 0:
			return 0
		case r == '\n', r == '\r', ' ' <= r && r <= '~', IsBoxOrBlock(r):
			count++
		}
	}
	return count
}

// IsBoxOrBlock reports whether r is a box-drawing or a block character.
func IsBoxOrBlock(r rune) bool { return '\u2500' <= r && r <= '\u259f' }
