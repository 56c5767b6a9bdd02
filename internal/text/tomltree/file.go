package tomltree

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is a thousand times the built-in rules.
const MaxFileBytes = 16 << 20

// ReadFile returns a file's bytes for ParseFile, and refuses one that is too large.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // only read, so nothing is lost
	return Read(path, f)
}

// Read is ReadFile for a file that is open.
func Read(name string, r io.Reader) ([]byte, error) {
	file, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	} else if len(file) > MaxFileBytes {
		return nil, fmt.Errorf("%s is over %d MiB; is it the right file?", name, MaxFileBytes>>20)
	}
	return file, nil
}

// ParseFile is Parse for a file's bytes. Notepad writes a byte order mark, and may write UTF-16.
func ParseFile(file []byte) (*Value, *Mistake) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // what it cannot decode, it replaces
	return Parse(string(text))
}
