// Package fit holds the test that every screen fits its window. screens_test.go has a row for each.
// To look at them:
//
//	go test ./tui/internal/fit -screen shop -pictures /tmp
//	go run ./scripts/picture -o shop.png < /tmp/40x12-colour-shop.ans
package fit

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"unicode"

	"github.com/cango/cango/internal/screen"
)

var (
	pictures = flag.String("pictures", "", "write each screen to this `folder`, as ANSI text for scripts/picture")
	only     = flag.String("screen", "", "walk only those with this `text` in their name")
)

// row is a screen.
type row struct {
	name string
	// open leads to it, or to where keys do.
	open func(*visit)
	keys string
	// box is the title of its box, if it has one. All that the box says in the largest window must be
	// readable in the others, but for the words that it spares. So must what the row says.
	box, spares, says string
	// turns show more of it.
	turns []way
	// outs leave it. Every page must show one of them.
	outs []way
}

// way is a hint, and the keys that it stands for.
type way struct {
	hint, keys string
	// then is what an out leads to. If it is empty, the program must end, or the row's box or else the hint go.
	then string
}

type size struct{ w, h int }

// The first is what the others are held to.
var sizes = []size{{200, 60}, {80, 24}, {40, 12}}

// TestEveryScreenFits has no subtests, and so one fake clock: yamux pools its timers, which cannot pass to another.
func TestEveryScreenFits(t *testing.T) {
	runtime.GC() // twice empties that pool, for a -count above 1
	runtime.GC()
	synctest.Test(t, func(t *testing.T) {
		servers := map[place]dial{}
		for _, r := range slices.Concat(gameScreens, editorScreens) {
			if !strings.Contains(r.name, *only) {
				continue
			}
			whole := words(r.says)
			for _, size := range sizes {
				for _, ascii := range []bool{false, true} {
					whole = r.check(newVisit(t, servers, r.name, size, ascii), whole)
				}
			}
		}
	})
}

// check sees that some words can be read, and returns them with any more that the largest window has.
func (r row) check(v *visit, whole []string) []string {
	defer v.end()
	r.open(v)
	v.press(r.keys)
	pages := r.read(v)
	r.save(v, pages[0])
	if v.size == sizes[0] && !v.ascii {
		whole = append(whole, r.checkLargest(v, pages)...)
	}
	r.checkWords(v, pages, whole)
	r.leave(v)
	return whole
}

// read checks each page that the hints lead to, and returns them.
func (r row) read(v *visit) (pages []*screen.Buffer) {
	const maxPages = 200
	seen, seenInMono := map[string]bool{}, map[string]bool{}
	isNew := func() bool {
		shown, mono := v.picture.ANSI(screen.Full), v.picture.ANSI(screen.Mono)
		if seen[shown] {
			return false
		}
		if seenInMono[mono] {
			v.fail("without colour, a key seems to do nothing")
		}
		seen[shown], seenInMono[mono], pages = true, true, append(pages, v.picture)
		r.checkPage(v, shown)
		return true
	}
	isNew()
	for turned := true; turned && len(pages) < maxPages; {
		turned = slices.ContainsFunc(r.turns, func(turn way) bool {
			if !v.shows(turn.hint) {
				return false
			}
			v.press(turn.keys)
			return isNew()
		})
	}
	return pages
}

func (r row) checkPage(v *visit, shown string) {
	if i := strings.IndexFunc(shown, func(c rune) bool { return c > unicode.MaxASCII }); i >= 0 && v.ascii {
		v.fail("%c is not ASCII", []rune(shown[i:])[0])
	}
	if !slices.ContainsFunc(r.outs, func(out way) bool { return v.shows(out.hint) }) {
		v.fail("no way out is shown")
	}
	if v.ascii { // which replaces characters one for one, and whose borders are like its walls
		return
	}
	if _, found := boxCalled(v.picture, r.box); r.box != "" && !found {
		v.fail("there is no whole box called %q", r.box)
	} else if r.box == "" && hasBrokenBox(v.picture) {
		v.fail("a box lacks some of its border")
	}
	for _, half := range halfWords(v.picture, v.written) {
		v.fail("%q is part of a word", half)
	}
}

var (
	shortened = regexp.MustCompile(`\pL+…|…\pL+`)
	// goesOn are the words that are followed by an ellipsis as a matter of style.
	goesOn = regexp.MustCompile(`^(more|monster|event|words|choice|reconnecting|moved)…`)
	paged  = regexp.MustCompile(`(Tab|▾|shows|for) more|more\)|item \d+ of`)
)

// checkLargest sees that the window is used, and returns the words in the box.
func (r row) checkLargest(v *visit, pages []*screen.Buffer) (all []string) {
	for _, page := range pages {
		text := page.String()
		box, found := boxCalled(page, r.box)
		if found {
			text = textIn(page, box)
			all = append(all, words(text)...)
		}
		if found && paged.MatchString(text) && box.H < v.h*3/4 {
			v.fail("it has pages, in a window with room to spare")
		}
		for _, word := range shortened.FindAllString(text, -1) {
			if !goesOn.MatchString(word) && !slices.Contains(strings.Fields(r.spares), word) {
				v.fail("%q is shortened, in a window with room to spare", word)
			}
		}
	}
	return slices.DeleteFunc(all, func(word string) bool { return slices.Contains(words(r.spares), word) })
}

func (r row) checkWords(v *visit, pages []*screen.Buffer, whole []string) {
	read := map[string]bool{}
	for _, page := range pages {
		for _, word := range words(page.String()) {
			read[word] = true
		}
	}
	var lost []string
	for _, word := range whole {
		if !read[word] {
			read[word], lost = true, append(lost, word)
		}
	}
	if lost != nil {
		v.fail("no key that is shown leads to the words %v", lost)
	}
}

// leave takes the first way out that is shown.
func (r row) leave(v *visit) {
	i := slices.IndexFunc(r.outs, func(out way) bool { return v.shows(out.hint) })
	if i < 0 {
		return
	}
	out := r.outs[i]
	early := out.then != "" && v.shows(out.then)
	v.press(out.keys)
	switch {
	case v.quit:
	case out.then != "" && !early && v.shows(out.then):
	case out.then == "" && r.box != "" && !v.shows("─ "+r.box):
	case out.then == "" && r.box == "" && !v.shows(out.hint):
	default:
		v.fail("%q does not lead out", out.hint)
	}
}

func (r row) save(v *visit, page *screen.Buffer) {
	if *pictures == "" {
		return
	}
	looks := map[string]screen.Depth{"colour": screen.Full, "mono": screen.Mono}
	if v.ascii {
		looks = map[string]screen.Depth{"ascii": screen.Basic}
	}
	for look, depth := range looks {
		name := fmt.Sprintf("%dx%d-%s-%s.ans", v.w, v.h, look, strings.ReplaceAll(r.name, " ", "_"))
		v.check(os.WriteFile(filepath.Join(*pictures, name), []byte(page.ANSI(depth)), 0o600))
	}
}
