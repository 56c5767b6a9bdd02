// Package wiring describes what a map's things do: a source, a named signal, a
// receiver. One type of condition and one list of effects serve doors, chests,
// talk and quests, so that the server and the map check read a world alike.
package wiring

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxNameRunes is ample for the id of a signal, a flag, a monster or an item.
const MaxNameRunes = 64

// Subject is what a term asks about.
type Subject uint8

// The subjects. All but a signal are a character's own.
const (
	Signal Subject = iota
	Flag
	Has
	Level
)

// Term is one part of a condition.
type Term struct {
	Subject Subject
	Not     bool
	// Name is the signal's, the flag's or the item's.
	Name  string
	Level int
}

// Condition holds when all of its terms do.
type Condition []Term

// ParseTerm reads "gate", "me.helping", "has amulet" or "level 3", or one of those after "not".
func ParseTerm(text string) (t Term, err error) {
	words := strings.Fields(text)
	if len(words) > 1 && words[0] == "not" {
		t.Not, words = true, words[1:]
	}
	switch {
	case slices.Contains(words, "and") || strings.Contains(text, ",") || strings.Contains(text, "&&"):
		return t, errors.New(`for several conditions, write a list: ["one", "two"]`)
	case slices.Contains(words, "or") || strings.Contains(text, "||"):
		return t, errors.New(`there is no "or"; let both things set the same signal`)
	case len(words) > 1 && words[0] == "has":
		t.Subject, t.Name = Has, strings.Join(words[1:], " ")
		return t, nil
	case len(words) == 2 && words[0] == "level":
		t.Subject = Level
		if t.Level, err = strconv.Atoi(words[1]); err != nil || t.Level < 1 {
			return t, errors.New(`a level is a whole number from 1, as in "level 3"`)
		}
		return t, nil
	case strings.HasPrefix(text, "!"):
		return t, errors.New(`write not before it, as in "not gate"`)
	case len(words) > 0 && words[0] == "level":
		return t, errors.New(`write "level 3" for level 3 or above, and "not level 3" for below it`)
	case len(words) != 1:
		return t, errors.New(`write a signal's name, me.FLAG, has ITEM or level N, or one of those after not`)
	}
	var isFlag bool
	if t.Name, isFlag = strings.CutPrefix(words[0], "me."); isFlag {
		t.Subject = Flag
	}
	return t, CheckName(t.Name)
}

// CheckName says what is wrong with the name of a signal or a flag.
func CheckName(name string) error {
	odd := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) && r != '_' && r != '-' }
	switch {
	case name == "" || strings.ContainsFunc(name, odd) || utf8.RuneCountInString(name) > MaxNameRunes:
		return fmt.Errorf("a name is up to %d letters, digits, _ and -, such as east_gate", MaxNameRunes)
	case name == "not" || name == "has" || name == "level":
		return fmt.Errorf("%s needs something after it", name)
	}
	return nil
}

// ParseSetting reads what an effect sets: a signal or a flag, or clears it after "not".
func ParseSetting(text string) (Term, error) {
	t, err := ParseTerm(text)
	if err == nil && t.Subject > Flag {
		err = errors.New("only a signal or a me.FLAG can be set; use gives for an item, and xp for a level")
	}
	return t, err
}

// String returns the term as it is written.
func (t Term) String() string {
	text := [...]string{Signal: t.Name, Flag: "me." + t.Name, Has: "has " + t.Name, Level: "level " + strconv.Itoa(t.Level)}[t.Subject]
	if t.Not {
		return "not " + text
	}
	return text
}

// Unmet returns the first term that does not hold. is says whether a term's subject is so, whatever its Not.
func (c Condition) Unmet(is func(Term) bool) (Term, bool) {
	for _, t := range c {
		if is(t) == t.Not {
			return t, true
		}
	}
	return Term{}, false
}

// OnSignals reports whether any term is about a room's signal.
func (c Condition) OnSignals() bool {
	return slices.ContainsFunc(c, func(t Term) bool { return t.Subject == Signal })
}

// Effects is what happens to a character, whole or not at all.
type Effects struct {
	Says, Gives, Takes []string
	// Gold is a price if it is negative.
	Gold, XP int
	// Sets holds signals and flags. One with Not is cleared.
	Sets []Term
	// Portal is a room to go to, and At the glyph there to arrive beside.
	Portal, At string
	// Forgets takes back the character's talents. Only a healer's own choice has it.
	Forgets bool
	// Once is the name under which a character's save records that they have happened, or "" if they may again.
	Once string
}

// Brings reports whether the effects would make a term hold.
func (e *Effects) Brings(t Term) bool {
	if t.Subject == Has {
		return !t.Not && slices.Contains(e.Gives, t.Name) || t.Not && slices.Contains(e.Takes, t.Name)
	}
	return slices.Contains(e.Sets, t)
}
