package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// logLength is how many entries can be scrolled back through.
const logLength = 200

// log is chat and combat, the newest last.
type log struct {
	entries []entry
	// back is how many lines it is scrolled up.
	back int
}

type entry struct {
	speaker, text string
	colour        screen.Color
	speakerStyle  screen.Style
	// A run of blows shares one entry, so that a fight does not push chat away.
	tallies       string
	blows, damage int
	// lines is the entry wrapped to width.
	lines []string
	width int
}

// staffMark returns what begins the line of a moderator or of the host. No name has a bracket, and no typed text begins a line.
func staffMark(m *proto.S_Chat) string {
	if m.GetStaff() {
		return "[staff] "
	}
	return ""
}

func (l *log) empty() bool { return len(l.entries) == 0 }

func (l *log) add(speaker, text string, colour screen.Color) {
	l.quote(speaker, art.Bold(art.Sky), text, colour)
}

// quote is add, with a style for the speaker.
func (l *log) quote(speaker string, style screen.Style, text string, colour screen.Color) {
	if len(l.entries) == logLength {
		l.entries = slices.Delete(l.entries, 0, 1)
	}
	l.entries = append(l.entries, entry{speaker: speaker, text: text, colour: colour, speakerStyle: style})
}

// tally logs a blow, together with those like it just before.
func (l *log) tally(what string, damage int, colour screen.Color) {
	for i := len(l.entries) - 1; i >= 0 && l.entries[i].tallies != ""; i-- {
		if e := &l.entries[i]; e.tallies == what {
			e.blows, e.damage, e.width = e.blows+1, e.damage+damage, 0
			e.text = fmt.Sprintf("%s %d times for %d.", what, e.blows, e.damage)
			return
		}
	}
	l.add("", fmt.Sprintf("%s for %d.", what, damage), colour)
	e := &l.entries[len(l.entries)-1]
	e.tallies, e.blows, e.damage = what, 1, damage
}

func (l *log) scroll(lines int) { l.back = max(l.back+lines, 0) }

func (e *entry) wrapped(width int) []string {
	if e.width != width {
		e.lines, e.width = e.wrap(width), width
	}
	return e.lines
}

// wrap sets in every line but the first, so that nothing that was typed can pass for a line of another's.
func (e *entry) wrap(width int) []string {
	text, indent := strings.TrimSpace(e.text), "  "
	if e.speaker != "" {
		text, indent = strings.Join(strings.Fields(e.speaker+" "+e.text), " "), "  | "
	}
	lines := fold(text, width)
	rest, whole := strings.CutPrefix(text, lines[0])
	if !whole {
		rest = strings.Join(lines[1:], " ")
	}
	if len(lines) > 1 {
		lines = lines[:1]
		for _, line := range fold(strings.TrimSpace(rest), width-len(indent)) {
			lines = append(lines, indent+line)
		}
	}
	return lines
}

// fold is art.Wrap, which lets a hyphen overhang, made strict.
func fold(text string, width int) []string {
	return strings.Split(ansi.Hardwrap(strings.Join(art.Wrap(text, width), "\n"), max(width, 2), true), "\n")
}

func (l *log) draw(b *screen.Buffer, r screen.Rect) {
	if l.back > 0 {
		total := 0
		for i := range l.entries {
			total += len(l.entries[i].wrapped(r.W))
		}
		l.back = max(min(l.back, total-r.H), 0)
	}
	y := r.Y + r.H + l.back
	for i := len(l.entries) - 1; i >= 0 && y > r.Y; i-- {
		e := &l.entries[i]
		lines := e.wrapped(r.W)
		y -= len(lines)
		for n, line := range lines {
			if y+n < r.Y || y+n >= r.Y+r.H {
				continue
			}
			b.Text(r.X, y+n, r.W, line, art.Plain(e.colour))
			if n == 0 && strings.HasPrefix(line, e.speaker) {
				b.Text(r.X, y, r.W, e.speaker, e.speakerStyle)
			}
		}
	}
	if l.back > 0 {
		art.Right(b, r.X+r.W, r.Y+r.H-1, " ↓ PgDn ", art.Lit(art.Grey))
	}
}
