package screen

import (
	"regexp"
	"strings"
	"testing"
)

func TestDepthOfATerminal(t *testing.T) {
	for env, want := range map[string]Depth{
		"":                               Mono,
		"TERM=dumb COLORTERM=truecolor":  Mono,
		"TERM=vt100":                     Mono,
		"TERM=vt220":                     Mono,
		"TERM=xterm-256color NO_COLOR=1": Mono,
		"TERM=xterm":                     Basic,
		"TERM=xterm-kitty TERM=linux":    Basic,
		"TERM=xterm COLORTERM=truecolor": Full,
		"TERM=tmux-256color NO_COLOR=":   Full,
		"TERM=xterm-ghostty":             Full,
		"TERM=vte-256color":              Full,
		"OS=Windows_NT":                  Full,
	} {
		if got := TerminalOf(strings.Fields(env)).Depth; got != want {
			t.Errorf("%q has depth %d, want %d", env, got, want)
		}
	}
}

func TestWhichTerminalsGetASCII(t *testing.T) {
	for want, envs := range map[bool][]string{
		true: {
			"LANG=en_US.ISO-8859-1", "LANG=en_US", "LANG=de_DE@euro", "LANG=ru_RU.KOI8-R", "LANG=ja_JP.eucJP", "LANG=C.ASCII",
			"LC_ALL=zh_CN.GBK LC_CTYPE=C.UTF-8", "LC_ALL= LC_CTYPE=el_GR LANG=el_GR.UTF-8", "LANG=hi_IN.ISCII-DEV",
			"TERM=vt100 LANG=C.UTF-8", "TERM=vt102", "TERM=vt220-8bit", "TERM=dec-vt100", "TERM=putty-vt100", "TERM=dumb", "TERM=ansi",
		},
		false: {
			"", "LANG=C", "LANG=POSIX", "LANG=C.utf8", "LC_CTYPE=UTF-8", "LANG=sr_RS.UTF-8@latin", "LANG=en_IN", "TERM=vte", "TERM=linux",
			"LC_ALL=C LANG=en_US", "LC_CTYPE=en_US.UTF-8 LANG=en_US", "LC_TIME=de_DE",
		},
	} {
		for _, env := range envs {
			if TerminalOf(strings.Fields(env)).ASCII != want {
				t.Errorf("%q: ASCII is %t", env, !want)
			}
		}
	}
}

func TestASCIIKeepsLatinLettersAndEveryColumn(t *testing.T) {
	b := Render("Zoë 용 ที่ ц|")
	if got, want := string(Terminal{ASCII: true}.Painter().Paint(nil, b)), "Zoe ?? ? ?|"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAVT100GetsOnlyWhatItHas(t *testing.T) {
	has := regexp.MustCompile(`\x1b\[[\d;]*[ABCDHJ]|\x1bD|\x1b\[([0147];?)*m|[ -~\r\n\x08]`)
	b, painter := NewBuffer(60, 12), TerminalOf([]string{"TERM=vt100"}).Painter()
	painter.SetDepth(Full)
	for step := range 8 {
		camX, camY := step/2, (step+1)/2
		for i := range 60 * 12 {
			n := (i%60+camX)*7 + (i/60+camY)*(i/60+camY)
			b.Set(i%60, i/60, []rune("ab█é.")[n%5], Style{Fg: 220, Attr: Attr(n % 16)})
		}
		b.SetCamera(Rect{0, 0, 60, 12}, camX, camY)
		if rest := has.ReplaceAll(painter.Paint(nil, b), nil); len(rest) > 0 {
			t.Fatalf("step %d sent %.40q", step, rest)
		}
	}
}
