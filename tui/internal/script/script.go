// Package script finds where on the keyboard the letters of scripts other than Latin are,
// so that the keys of the game work without a change of layout.
package script

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Place is a key, named by what a US keyboard types with it. The zero Place is none.
type Place struct {
	Key rune
	// Shift is set for a letter that takes Shift and is no capital.
	Shift bool
}

// HebrewW is what that keyboard has on W, the one key for walking where a layout has no letter.
const HebrewW = '\''

// Foreign reports whether r is a letter, mark or digit of a script other than Latin.
func Foreign(r rune) bool {
	const first = 0x0370 // Greek, which follows the accents
	return r >= first && unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !unicode.Is(unicode.Latin, r)
}

// Usual returns the place of r, which is no capital, in the commonest layout that has it.
func Usual(r rune) Place { return new(Keyboard).Press(r, 0) }

func (l layout) find(r rune) Place {
	if r == ' ' {
		return Place{}
	}
	for i, row := range [...]string{l.plain, l.shifted} {
		if before, _, found := strings.Cut(row, string(r)); found {
			return Place{rune(places[utf8.RuneCountInString(before)]), i == 1}
		}
	}
	return Place{}
}

// A Keyboard works out which layout someone has, since ц is on W in Russian and on C in Serbian. It goes
// by their language until they type a letter that its layout lacks, or their terminal reports a place that differs.
type Keyboard struct {
	home, current layout
	// down has where each letter was last pressed, so that its release matches whatever was learnt meanwhile.
	down map[rune]Place
}

// NewKeyboard returns the keyboard of a speaker of language, a code such as "bg".
func NewKeyboard(language string) Keyboard {
	for _, l := range layouts {
		if l.language == language && language != "" {
			return Keyboard{home: l, current: l}
		}
	}
	return Keyboard{}
}

// Press returns the place of a key that typed r, which is no capital. Reported is its place by the terminal, or 0.
func (k *Keyboard) Press(r, reported rune) Place {
	place := k.learn(r, reported)
	if place.Key == 0 {
		return Place{Key: reported}
	}
	if k.down == nil {
		k.down = map[rune]Place{}
	}
	if _, held := k.down[r]; !held || reported == 0 { // or else it is a repeat
		k.down[r] = place
	}
	return k.down[r]
}

// Release is Press for a key that has come up.
func (k *Keyboard) Release(r, reported rune) Place {
	k.learn(r, reported)
	place, held := k.down[r]
	if !held {
		return Place{Key: reported}
	}
	delete(k.down, r)
	return place
}

// learn returns the place of r in the likeliest layout, which becomes the current one.
func (k *Keyboard) learn(r, reported rune) Place {
	fits := func(l layout) bool {
		key := l.find(r).Key
		return key != 0 && (reported == 0 || key == reported)
	}
	switch {
	case fits(k.current):
	case !Foreign(r): // punctuation tells nothing
		return Place{}
	case fits(k.home):
		k.current = k.home
	default:
		i := slices.IndexFunc(layouts, fits)
		if i < 0 {
			return Place{}
		}
		k.current = layouts[i]
	}
	return k.current.find(r)
}
