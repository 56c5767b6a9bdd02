package fit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cango/cango/internal/screen"
)

// A word has three letters or more, so as not to be two figures on the board.
var word = regexp.MustCompile(`\pL{3,}`)

func words(text string) []string {
	runs := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(runs, func(run string) bool { return len(run) < 3 })
}

// halfWords returns those in a picture that were never written, but are an end of one that was.
// One that is marked as shortened is left out, and so is one that a box lies over.
func halfWords(b *screen.Buffer, written map[string]bool) (halves []string) {
	const marks = "…│╭╮╰╯"
	text := b.String()
	for _, at := range word.FindAllStringIndex(text, -1) {
		before, part, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		if written[part] || strings.TrimRight(before, marks) != before || strings.TrimLeft(after, marks) != after {
			continue
		}
		for whole := range written {
			if strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part) {
				halves = append(halves, part)
				break
			}
		}
	}
	return halves
}

// boxes returns those whose border is whole. The top and the foot may have words on them.
func boxes(b *screen.Buffer) (all []screen.Rect) {
	w, h := b.Size()
	for i := range w * h {
		left, top := i%w, i/w
		if b.At(left, top).Rune != '╭' {
			continue
		}
		right, foot := left, top+1
		for right < w && b.At(right, top).Rune != '╮' {
			right++
		}
		for b.At(left, foot).Rune == '│' && b.At(right, foot).Rune == '│' {
			foot++
		}
		if b.At(left, foot).Rune == '╰' && b.At(right, foot).Rune == '╯' {
			all = append(all, screen.Rect{X: left, Y: top, W: right - left + 1, H: foot - top + 1})
		}
	}
	return all
}

func boxCalled(b *screen.Buffer, title string) (screen.Rect, bool) {
	for _, box := range boxes(b) {
		if title != "" && strings.HasPrefix(textIn(b, box), "╭─ "+title) {
			return box, true
		}
	}
	return screen.Rect{}, false
}

// hasBrokenBox reports whether any corner is outside all the whole boxes.
func hasBrokenBox(b *screen.Buffer) bool {
	w, h := b.Size()
	whole := boxes(b)
	for i := range w * h {
		x, y := i%w, i/w
		holds := func(r screen.Rect) bool { return r.X <= x && x < r.X+r.W && r.Y <= y && y < r.Y+r.H }
		if strings.ContainsRune("╭╮╰╯", b.At(x, y).Rune) && !slices.ContainsFunc(whole, holds) {
			return true
		}
	}
	return false
}

func textIn(b *screen.Buffer, r screen.Rect) string {
	part := screen.NewBuffer(r.W, r.H)
	part.Blit(-r.X, -r.Y, b)
	return part.String()
}
