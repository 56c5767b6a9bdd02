package sshdoor

import (
	"strings"
	"unicode/utf8"
)

// wrap breaks lines between words, where a terminal of that width would break them anywhere. A width of 0 is unknown.
func wrap(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		column := 0
		for word := range strings.SplitSeq(line, " ") {
			length := utf8.RuneCountInString(strings.TrimSuffix(word, "\n"))
			if column > 0 && width > 0 && column+length > width {
				out.WriteByte('\n')
				column = 0
			} else if column > 0 {
				out.WriteByte(' ')
			}
			out.WriteString(word)
			column += length + 1
		}
	}
	return out.String()
}
