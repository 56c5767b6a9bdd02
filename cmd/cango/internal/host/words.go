package host

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/text/tomltree"
)

// readWords returns those in a file, however an editor or a spreadsheet has saved it, or none for an empty path.
func readWords(path string) (words []string, err error) {
	if path == "" {
		return nil, nil
	}
	file, err := tomltree.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if file = maptext.Decode(file); bytes.IndexByte(file, 0) >= 0 || bytes.HasPrefix(file, []byte(`{\rtf`)) {
		return nil, fmt.Errorf("%s is not plain text; save it as that, with a word on each line", path)
	}
	for line := range strings.FieldsFuncSeq(string(file), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line, _, _ = strings.Cut(line, "#"); !utf8.ValidString(line) {
			line, _ = charmap.Windows1252.NewDecoder().String(line) // in which every byte is a character
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) }) {
			if word = strings.Trim(word, " \u00a0\"'"); word != "" {
				words = append(words, word)
			}
		}
	}
	if _, err := names.NewWords(words); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return words, nil
}
