package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestWordsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("göre\r\nold goat\r\n")
	const both = "göre|old goat"
	for file, want := range map[string]string{
		"\ufeff# ours\r\n\r\n göre \r\nold goat # why": both, utf16: both, "g\xf6re\rold goat\r": both, `"göre", "old goat";`: both,
		"": "", "PK\x03\x04\x14\x00\x06\x80\x91\xa2": "not plain text", strings.Repeat("a\n", 20_001): "the limit is 20000",
	} {
		path := filepath.Join(t.TempDir(), "words.txt")
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		words, err := readWords(path)
		if err == nil && strings.Join(words, "|") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q was read as %q, %v; want %q", file, words, err, want)
		}
	}
}
