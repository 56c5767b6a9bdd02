package screen_test

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/test/termtest"
)

var ground = []screen.Cell{
	{Rune: ' '},
	{Rune: '.', Style: screen.Style{Fg: 240}},
	{Rune: '"', Style: screen.Style{Fg: 71, Bg: 22}},
	{Rune: '≈', Style: screen.Style{Fg: 39, Bg: 17}},
	{Rune: '█', Style: screen.Style{Fg: 244}},
	{Rune: ' ', Style: screen.Style{Bg: 137}},
}

// drawWorld draws an endless map, in patches of 6 by 2, as seen from camX, camY.
func drawWorld(b *screen.Buffer, view screen.Rect, camX, camY int) {
	for y := range view.H {
		for x := range view.W {
			hash := uint32((camX+x)/6*73856093^(camY+y)/2*19349663) * 2654435761
			c := ground[int(hash>>16)%len(ground)]
			b.Set(view.X+x, view.Y+y, c.Rune, c.Style)
		}
	}
	b.SetCamera(view, camX, camY)
}

// scribble draws text of every kind in every style, also across the edges.
func scribble(b *screen.Buffer, rng *rand.Rand) {
	words := []string{"@", "ann", "  ", "a b", "한글", "x용y", "🙂", "👍🏽!", "❤\ufe0f", "é│", "น้ำที่", "स्ते", "हिंदी"}
	colors := []screen.Color{0, 0, 16, 22, 196, 220, 233, 252}
	w, h := b.Size()
	for range rng.IntN(8) {
		style := screen.Style{Fg: colors[rng.IntN(len(colors))], Bg: colors[rng.IntN(len(colors))], Attr: screen.Attr(rng.IntN(16) & rng.IntN(16))}
		b.Text(rng.IntN(w+2)-2, rng.IntN(h), w, words[rng.IntN(len(words))], style)
	}
}

// erasers matches the sequences that leave erased cells behind.
var erasers = regexp.MustCompile(`\x1b\[\d*[JP@LM]`)

// show writes out to a terminal that erases in a colour which no picture uses.
func show(term io.Writer, out []byte) {
	_, _ = term.Write(erasers.ReplaceAll(out, []byte("\x1b7\x1b[105m$0\x1b8")))
}

// visible drops from c what cannot be seen.
func visible(c screen.Cell) screen.Cell {
	switch {
	case c.Rune == 0:
		return screen.Cell{}
	case c.Rune > unicode.MaxRune: // the terminal gives the letter alone; its marks are in the text
		c.Rune %= 0x4000
	case c.Rune == ' ' && c.Style.Attr&(screen.Reverse|screen.Underline) == 0:
		c.Style = screen.Style{Bg: c.Style.Bg}
	}
	return screen.Cell{Rune: c.Rune, Style: c.Style}
}

// lookOf returns a function that gives the look of a style at a depth. For the
// basic colours it asks a terminal what one cell, drawn alone, comes to.
func lookOf(t *testing.T, depth screen.Depth) func(screen.Style) screen.Style {
	term, one := termtest.New(t, 2, 1), screen.NewBuffer(1, 1)
	basic := map[screen.Style]screen.Style{}
	return func(s screen.Style) screen.Style {
		switch depth {
		case screen.Mono:
			return screen.Style{Attr: s.Attr}
		case screen.Full:
			return screen.Style{Fg: cmp.Or(s.Fg, 252), Bg: cmp.Or(s.Bg, 233), Attr: s.Attr}
		}
		if _, ok := basic[s]; !ok {
			one.Set(0, 0, 'x', s)
			show(term, []byte("\r"+one.ANSI(depth)))
			basic[s] = term.Cell(0, 0).Style
		}
		return basic[s]
	}
}

func TestTerminalShowsExactlyWhatWasDrawn(t *testing.T) {
	for seed := range 18 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(uint64(seed), 0))
			depth, margin := screen.Depth(seed%3), seed/3%2*3
			look, painter := lookOf(t, depth), screen.NewPainter(depth)
			term, b := termtest.New(t, 1, 1), new(screen.Buffer)
			if seed >= 12 {
				show(term, []byte("\x1b[?7l"))
			}
			var view screen.Rect
			camX, camY := 1000, 1000
			for frame := range 120 {
				if frame%30 == 0 {
					w, h := 1+rng.IntN(60), 1+rng.IntN(12)
					view = screen.Rect{X: rng.IntN(3), Y: rng.IntN(3), W: w - rng.IntN(8), H: h - rng.IntN(3)}
					b.Resize(w, h)
					term.Resize(w+margin, h+margin)
					painter.Reset()
				}
				steps := []int{0, 0, 0, 0, 1, -1, 2, -2, 7, -30}
				camX += steps[rng.IntN(len(steps))]
				camY += steps[rng.IntN(len(steps))]
				b.Clear()
				drawWorld(b, view, camX, camY)
				scribble(b, rng)

				out := painter.Paint(nil, b)
				show(term, out)
				w, h := b.Size()
				for i := range w * h {
					x, y := i%w, i/w
					want := b.At(x, y)
					want.Style = look(want.Style)
					if got := term.Cell(x, y); visible(got) != visible(want) {
						t.Fatalf("frame %d: cell %d,%d is %v, want %v, after %q", frame, x, y, got, want, out)
					}
				}
				if got, want := term.Text(), b.String()+strings.Repeat("\n", margin); got != want {
					t.Fatalf("frame %d spilt over its edge:\n%s", frame, got)
				}
				if again := painter.Paint(nil, b); len(again) > 0 {
					t.Fatalf("frame %d: painting it again wrote %q", frame, again)
				}
			}
		})
	}
}

func TestSmallChangesTakeFewBytes(t *testing.T) {
	b, painter := screen.NewBuffer(20, 5), screen.NewPainter(screen.Full)
	painter.Paint(nil, b)
	gold := screen.Style{Fg: 220}
	for _, step := range []struct {
		x, y       int
		text, want string
	}{
		{4, 2, "@", "\x1b[3;5H\x1b[38;5;220m@"},
		{4, 2, " @", "\b @"},
		{8, 2, "s", "  s"},
		{9, 3, "w", "\x1bDw"},
		{0, 4, "g", "\r\ng"},
	} {
		b.Text(step.x, step.y, 9, step.text, gold)
		if got := string(painter.Paint(nil, b)); got != step.want {
			t.Errorf("%q at %d,%d took %q, want %q", step.text, step.x, step.y, got, step.want)
		}
	}
}

// A walk paints the game's layout at 80x24, a step further each time.
type walk struct {
	painter      *screen.Painter
	frame, panel *screen.Buffer
	out          []byte
	x, y         int
}

func newWalk() *walk {
	panel := screen.Render(strings.Repeat("│ ann, knight\n│ HP 200/200\n│\n", 6))
	w := &walk{painter: screen.NewPainter(screen.Full), frame: screen.NewBuffer(80, 24), panel: panel, x: 1 << 20, y: 1 << 20}
	w.step(0, 0, true)
	return w
}

func (w *walk) step(dx, dy int, hint bool) (bytes int) {
	w.x, w.y = w.x+dx, w.y+dy
	w.frame.Clear()
	drawWorld(w.frame, screen.Rect{Y: 1, W: 58, H: 18}, w.x, w.y)
	if !hint {
		w.frame.SetCamera(screen.Rect{}, 0, 0)
	}
	w.frame.Set(28, 10, '@', screen.Style{Fg: 220, Attr: screen.Bold})
	w.frame.Blit(58, 1, w.panel)
	w.frame.Text(0, 23, 80, "wasd move  space attack  ? help", screen.Style{Attr: screen.Faint})
	w.out = w.painter.Paint(w.out[:0], w.frame)
	return len(w.out)
}

var directions = map[string][2]int{"left": {-2, 0}, "right": {2, 0}, "up": {0, -1}, "down": {0, 1}}

func TestCameraHintSavesTwoFifthsOfTheBytes(t *testing.T) {
	for name, d := range directions {
		hinted, plain := newWalk(), newWalk()
		with, without := 0, 0
		for range 20 {
			with += hinted.step(d[0], d[1], true)
			without += plain.step(d[0], d[1], false)
		}
		if with > without*3/5 {
			t.Errorf("walking %s took %d bytes with the hint and %d without", name, with, without)
		}
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	w := newWalk()
	if n := testing.AllocsPerRun(50, func() { w.step(2, 0, true); w.step(0, 1, true) }); n != 0 {
		t.Errorf("two frames made %v allocations", n)
	}
}

func BenchmarkFrame(b *testing.B) {
	run := func(name string, dx, dy int, hint bool) {
		b.Run(name, func(b *testing.B) {
			w, bytes := newWalk(), 0
			b.ReportAllocs()
			for b.Loop() {
				bytes += w.step(dx, dy, hint)
			}
			b.ReportMetric(float64(bytes)/float64(b.N), "bytes/frame")
		})
	}
	run("still", 0, 0, true)
	run("right", 2, 0, true)
	run("right without hint", 2, 0, false)
	run("down", 0, 1, true)
	run("down without hint", 0, 1, false)
}

func TestAStyleIsSetOnceForManyPlaces(t *testing.T) {
	b, p := screen.NewBuffer(80, 24), screen.NewPainter(screen.Full)
	p.Paint(nil, b)
	for i := range 60 {
		b.Text(i*7%78, i%24, 2, "K>", screen.Style{Fg: 231, Bg: 26 + screen.Color(i%2)})
	}
	if out := string(p.Paint(nil, b)); strings.Count(out, "m") != 2 {
		t.Errorf("two styles took %q", out)
	}
}
