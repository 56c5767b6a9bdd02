package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// maxWords is several times the public lists of every language together.
	maxWords = 20_000
	// A word of fewer Latin letters than shortWord is in too many innocent names to count inside one.
	shortWord = 4
)

// staff holds the words by which a name would pass for the server's, or for that of one who runs it.
var staff, _ = NewWords(strings.Fields(`admin moderator server sysop gamemaster mod =mods gm =staff =system =official =host =cango
	!badminton !padmin !observer !preserver`))

// Words are those that a new name may not hold. The zero value has none.
type Words struct {
	// Each is as spell gives it. A name is rid of the innocent ones first.
	anywhere, alone, innocent []string
}

// NewWords reads a list. A word counts anywhere in a name, unless it is short or begins with =:
// then it must stand alone. One that begins with ! is an exception.
func NewWords(list []string) (w Words, err error) {
	if len(list) > maxWords {
		return w, fmt.Errorf("there are %d words, and the limit is %d", len(list), maxWords)
	}
	for _, entry := range list {
		word := spell(Key(entry))
		// The skeleton of "m" is "rn". It must not work the other way, or "pomelo" would hold a word that it does not.
		forms := slices.Compact([]string{word, strings.ReplaceAll(word, "m", "rn")})
		switch {
		case word == "":
		case entry[0] == '!':
			w.innocent = append(w.innocent, word)
		case entry[0] == '=' || len(word) < shortWord && len(word) == utf8.RuneCountInString(word):
			w.alone = append(w.alone, forms...)
		default:
			w.anywhere = append(w.anywhere, forms...)
		}
	}
	slices.Sort(w.alone)
	return w, nil
}

// Check says why a clean name may not be a new one, if it holds one of these words or one of the staff's.
func (w Words) Check(name string) error {
	switch {
	case staff.within(name):
		return errors.New("it could pass for the server's or its staff's")
	case w.within(name):
		return errors.New("it holds a word that this server refuses")
	}
	return nil
}

func (w Words) within(name string) bool {
	// A capital may look like one Latin letter, and its lower case like another.
	for _, read := range []func(string) string{spell, func(part string) string { return spell(Key(part)) }} {
		parts := split(name)
		for i := range parts {
			parts[i] = read(parts[i])
		}
		whole := strings.Join(parts, "")
		for _, word := range w.innocent {
			whole = strings.ReplaceAll(whole, word, strings.Repeat(" ", len(word)))
		}
		if slices.ContainsFunc(w.anywhere, func(word string) bool { return strings.Contains(whole, word) }) {
			return true
		}
		for i, part := range parts {
			end := 0
			for _, next := range parts[i:] {
				end += len(next)
				if _, found := slices.BinarySearch(w.alone, whole[:end]); found {
					return true
				}
			}
			whole = whole[len(part):]
		}
	}
	return false
}

// split cuts a name wherever a word may begin: at _ and -, at a digit, and at a change of case or of script.
func split(name string) (parts []string) {
	runes, start := []rune(name), 0
	for i := 1; i < len(runes); i++ {
		last, r := runes[i-1], runes[i]
		capital := unicode.IsUpper(r) && (!unicode.IsUpper(last) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		if !unicode.IsMark(r) && (capital || kind(r) != kind(last)) {
			parts, start = append(parts, string(runes[start:i])), i
		}
	}
	return append(parts, string(runes[start:]))
}

func kind(r rune) int {
	return slices.IndexFunc([]*unicode.RangeTable{unicode.Nd, unicode.Lo, unicode.P}, func(t *unicode.RangeTable) bool { return unicode.Is(t, r) })
}

// leet reads digits as the letters that they stand for. Both i and l may be written 1 or I, so they are one.
var leet = strings.NewReplacer("0", "o", "1", "i", "l", "i", "3", "e", "4", "a", "5", "s", "7", "t")

// spell returns the letters that a text reads as, without case, accents or what lies between them.
func spell(text string) string {
	var out strings.Builder
	for _, r := range norm.NFD.String(text) {
		if r < utf8.RuneSelf {
			out.WriteRune(unicode.ToLower(r))
		} else {
			out.WriteString(strings.ReplaceAll(shape(string(r)), "rn", "m"))
		}
	}
	return leet.Replace(strings.Map(func(r rune) rune {
		if accent := '\u0300' <= r && r <= '\u036f'; accent || !unicode.In(r, unicode.L, unicode.M, unicode.Nd) {
			return -1
		}
		return r
	}, out.String()))
}
