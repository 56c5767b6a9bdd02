package screen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Terminal is what a terminal can show.
type Terminal struct {
	// Name is its TERM, in lower case.
	Name  string
	Depth Depth
	// ASCII is set if it may show nothing else.
	ASCII bool
	// VT100 is set if it may have no more sequences than that had. It is then Mono and ASCII.
	VT100 bool
	// Language is that of its locale, such as "bg", or empty.
	Language string
}

// fullTerms are parts of the names of terminals that have 256 colours.
var fullTerms = []string{
	"256color", "direct", "truecolor",
	"alacritty", "contour", "foot", "ghostty", "iterm", "kitty", "mintty", "rio", "tmux", "wezterm",
}

var (
	// vt100Terms matches the names of DEC's terminals and their imitations.
	vt100Terms = regexp.MustCompile(`^(dec-)?vt-?\d|-vt\d+$|^(dumb|ansi-m|ansi-mini|ansi-mono)$`)
	// asciiTerms matches those of later ones that came before Unicode.
	asciiTerms = regexp.MustCompile(`^(ansi|pcansi|scoansi|cons25|sun)\b`)
	// bareUTF8 matches the commoner locales that are UTF-8 without saying so.
	bareUTF8 = regexp.MustCompile(`^(\w+_(IN|NG|PK|BD|NP|LK|IR|VN|KH|LA|MM|MN|AM|AZ|RS|ME|ET|ZM)|en_IL)$`)
)

// TerminalOf returns the terminal that env, a list of NAME=value, describes. Of
// two values for a name the last counts.
func TerminalOf(env []string) Terminal {
	get := func(name string) string {
		for _, entry := range slices.Backward(env) {
			if value, ok := strings.CutPrefix(entry, name+"="); ok {
				return value
			}
		}
		return ""
	}
	term := strings.ToLower(get("TERM"))
	locale, _, _ := strings.Cut(cmp.Or(get("LC_ALL"), get("LC_CTYPE"), get("LANG")), "@")
	t := Terminal{Name: term, VT100: vt100Terms.MatchString(term)}
	t.ASCII = t.VT100 || asciiTerms.MatchString(term) || lacksUTF8(locale)
	if language, _, found := strings.Cut(locale, "_"); found {
		t.Language = language
	}

	named := func(part string) bool { return strings.Contains(term, part) }
	switch {
	case get("NO_COLOR") != "", t.VT100, named("-mono"), strings.HasSuffix(term, "-m"):
	case slices.ContainsFunc(fullTerms, named), get("COLORTERM") == "truecolor", get("COLORTERM") == "24bit":
		t.Depth = Full
	case term != "":
		t.Depth = Basic
	case get("OS") == "Windows_NT": // whose consoles set no TERM
		t.Depth = Full
	}
	return t
}

// ToASCII returns text as a terminal that has only ASCII is shown it.
func ToASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return Cell{Rune: r}.ascii()
	}, text)
}

// lacksUTF8 reports whether a locale names another character set. C is what is left where nobody chose one.
func lacksUTF8(locale string) bool {
	if locale == "" || locale == "C" || locale == "POSIX" || bareUTF8.MatchString(locale) {
		return false
	}
	return !strings.HasSuffix(strings.ReplaceAll(strings.ToLower(locale), "-", ""), "utf8")
}
