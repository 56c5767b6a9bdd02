package maptext

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func readAll(file io.Reader) (Encoding, []Line, error) {
	r := NewReader(file)
	var lines []Line
	for line, more := r.Next(); more; line, more = r.Next() {
		lines = append(lines, line)
	}
	return r.encoding, lines, r.Err()
}

func TestLinesKeepTheirEndsInEveryEncoding(t *testing.T) {
	// The first line outlasts the head, so that the others arrive byte by byte.
	want := []Line{
		{1, strings.Repeat("─", 4096) + strings.Repeat(" ", 5000), "\r\n"},
		{2, "😀 ", "\r"}, {3, "", "\r"}, {4, "a", "\r\r\n"}, {5, "b", "\r\n"}, {6, "", "\n"}, {7, "c", ""},
	}
	for _, charset := range []Charset{UTF8, UTF16LE, UTF16BE} {
		for _, saved := range []Encoding{{charset, false}, {charset, true}} {
			encoding, lines, err := readAll(iotest.OneByteReader(bytes.NewReader(saved.Encode(want))))
			if err != nil || encoding != saved || !slices.Equal(lines, want) {
				t.Errorf("saved as %+v, read %d lines as %+v: %v", saved, len(lines), encoding, err)
			}
		}
	}
}

func TestReadingStopsAtTheLineThatPassesTheLargestSize(t *testing.T) {
	const line = "; a note\n"
	r := NewReader(strings.NewReader(strings.Repeat(line, 10)))
	r.size = 80<<20 - 2*len(line) // as if so much had been read
	read := 0
	for _, more := r.Next(); more; _, more = r.Next() {
		read++
	}
	if flaw, ok := errors.AsType[*Flaw](r.Err()); !ok || read != 2 || flaw.Line != 3 || flaw.Code != "too-large" {
		t.Errorf("after %d lines, got %v", read, r.Err())
	}
}

func TestEncode(t *testing.T) {
	for encoding, want := range map[Encoding]string{
		{UTF8, true}:     "\xef\xbb\xbf─\n",
		{UTF16LE, true}:  "\xff\xfe\x00\x25\n\x00",
		{UTF16BE, false}: "\x25\x00\x00\n",
	} {
		if got := encoding.Encode([]Line{{1, "─", "\n"}}); string(got) != want {
			t.Errorf("%+v: got %q, want %q", encoding, got, want)
		}
	}
}

func TestReadErrorIsNotTheEndOfTheFile(t *testing.T) {
	broken := errors.New("disk on fire")
	for _, lines := range []int{0, 10000} {
		file := io.MultiReader(strings.NewReader(strings.Repeat("##\n", lines)), iotest.ErrReader(broken))
		if _, _, err := readAll(file); !errors.Is(err, broken) {
			t.Errorf("after %d lines, got %v", lines, err)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, file := range []string{"", "\ufeff", "#\r\n.\r", "\xff\xfe#\x00\n\x00", "\x00#\x00\n", "\xdb\xdb"} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		encoding, lines, err := readAll(bytes.NewReader(file))
		if got := encoding.Encode(lines); err == nil && !bytes.Equal(got, file) {
			t.Errorf("%q came back as %q", file, got)
		}
	})
}
