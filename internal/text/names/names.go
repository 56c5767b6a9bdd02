// Package names says what a character may be called, and when two names are the same.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxLength is in characters, and is what fits above a player's head.
const MaxLength = 16

// maxMarks in a row is enough for any script, and too few to spill over other rows.
const maxMarks = 3

// Clean returns a name in the form in which it is kept, or says what is wrong with it.
func Clean(name string) (string, error) {
	name = norm.NFKC.String(strings.TrimSpace(name))
	if name == "" {
		return "", errors.New("a character needs a name")
	}
	if utf8.RuneCountInString(name) > MaxLength {
		return "", fmt.Errorf("a name has at most %d characters", MaxLength)
	}
	marks := maxMarks // so that a name cannot begin with one
	for _, r := range name {
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		if !allowed(r) || marks > maxMarks {
			return "", errors.New("a name may hold only letters, digits, _ and -")
		}
	}
	if mixesLookalikes(name) {
		return "", errors.New("a name may not mix Latin, Cyrillic and Greek letters")
	}
	return name, nil
}

// Key returns what two names share if they differ only in case or Unicode form.
func Key(name string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(name))))
}

// Suggest makes a valid name of any wish. Each attempt from 2 on gives another.
func Suggest(wish string, attempt int) string {
	kept := []rune(strings.Map(func(r rune) rune {
		if allowed(r) {
			return r
		}
		return -1
	}, norm.NFKC.String(wish)))
	suffix := ""
	if attempt > 1 {
		suffix = fmt.Sprint(attempt)
	}
	name, err := Clean(string(kept[:min(len(kept), MaxLength-len(suffix))]))
	if err != nil {
		name = "wanderer"
	}
	return name + suffix
}

func allowed(r rune) bool {
	invisible := unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	return !invisible && (unicode.In(r, unicode.L, unicode.Mn, unicode.Mc, unicode.Nd) || r == '_' || r == '-')
}

// mixesLookalikes catches the cheapest way to pass for someone else.
func mixesLookalikes(name string) bool {
	scripts := 0
	for _, script := range []*unicode.RangeTable{unicode.Latin, unicode.Cyrillic, unicode.Greek} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			scripts++
		}
	}
	return scripts > 1
}
