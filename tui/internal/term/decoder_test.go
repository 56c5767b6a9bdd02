package term

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/limits"
)

// describe returns a short name for a message from the terminal, or nothing.
func describe(msg tea.Msg) string {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return msg.String()
	case tea.KeyReleaseMsg:
		return "release:" + msg.String()
	case tea.PasteMsg:
		return fmt.Sprintf("paste:%q", msg.Content)
	case tea.MouseClickMsg:
		return fmt.Sprintf("click:%d,%d", msg.X, msg.Y)
	case tea.WindowSizeMsg:
		return fmt.Sprintf("%dx%d", msg.Width, msg.Height)
	case tea.KeyboardEnhancementsMsg:
		return fmt.Sprint("kitty:", msg.Flags)
	case tea.BlurMsg:
		return "blur"
	}
	return ""
}

// receive sends packets to a program with a pause after each, on a fake clock,
// and returns what its model got.
func receive(t *testing.T, pause time.Duration, packets ...string) string {
	var m recorder
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		go func() {
			for _, packet := range packets {
				_, _ = io.WriteString(keys, packet)
				time.Sleep(pause)
			}
			time.Sleep(time.Minute)
			_ = keys.Close()
		}()
		if err := Run(t.Context(), &m, Options{Remote: &Remote{In: in, Out: io.Discard}}); err != io.EOF {
			t.Errorf("Run returned %v", err)
		}
	})
	return strings.Join(m.got[1:], " ")
}

func TestInputHoweverItIsSplit(t *testing.T) {
	for input, want := range map[string]string{
		"ddD \r\x03\x7f":                      "d d D space enter ctrl+c backspace",
		"цㅈé":                                 "ц ㅈ é",
		"\x1b[A\x1bOB\x1b[1;1C\x1b[1;1:1D":    "up down right left",
		"\x1b[1;2A\x1b[b\x1bO2C":              "shift+up shift+down shift+right",
		"\x1b[1;1:3A\x1b[100;1:3u":            "release:up release:d",
		"\x1b[1094:1062:119;2:2u":             "Ц",
		"\x1b[97;1;27u\x1b[27u":               "a esc",
		"\x1bOP\x1b[[A\x1b[11~\x1b[3$x":       "f1 f1 f1 shift+delete x",
		"\x1b\x1b[A\x1b":                      "esc up esc",
		"\x1b[?7u\x1b[O\x1b[?2026;2$y":        "kitty:7 blur",
		"\x1b[<0;5;3M\x1b[M %#":               "click:4,2 click:4,2",
		"\x1b[200~q\x1b[A\x1b[20\x1b[201~w":   `paste:"q\x1b[A\x1b[20" w`,
		"\x1b[8;20000;20000t\x1b[48;0;0;0;0t": "320x120 80x24",
		"\x1b[1;\x03\xff\x9bx\xe3y":           "ctrl+c x y",
		"\r\n\r\x00\r\r\n\n\n":                "enter enter enter enter ctrl+j ctrl+j",
		"\x1b[65;0;97;1;0;65535_":             "",
	} {
		if got := receive(t, 0, input); got != want {
			t.Errorf("%q whole: got %s, want %s", input, got, want)
		}
		var bytes []string
		for i := range len(input) {
			bytes = append(bytes, input[i:i+1])
		}
		if got := receive(t, 200*time.Millisecond, bytes...); got != want {
			t.Errorf("%q byte by byte: got %s, want %s", input, got, want)
		}
	}
}

func TestUnfinishedInput(t *testing.T) {
	for _, c := range []struct {
		pause   time.Duration
		packets []string
		want    string
	}{
		{0, []string{"\x1bw"}, "alt+w"},
		{0, []string{"\x1b", "w"}, "esc w"},
		{0, []string{"\x1b]11;rgb:0/0/0\x1b\\a\x1bPqq\x07b\x1b_qq\x03"}, "a b ctrl+c"},
		{time.Second, []string{"\x1b", "["}, "esc ["},
		{time.Second, []string{"\x1b[", "A"}, "up"},
		{time.Minute, []string{"\r", "\n"}, "enter ctrl+j"},
		{time.Second, []string{"\x1b", "[A", "\x1b", "OB", "\x1b", "[1;2Cw", "\x1b", "[200~q\x1b[201~"}, `esc up esc down esc shift+right w esc paste:"q"`},
		{time.Second, []string{"\x1b", "[1;", "2A", "\x1b", "[", "A"}, "esc shift+up esc [ up"},
		{10 * time.Second, []string{"\x1b", "[A", "\x1b[", "A", "\x1b[1;", "1:3A", "\x1bO", "D"}, "esc up up release:up left"},
		{time.Second, []string{"\x1b", "A", "\x1b", "O", "k", "\x1b", "[x]", "\x1b", "O\r", "\x1b", "\x1b[A"}, "esc A esc O k esc [ x ] esc O enter esc up"},
		{time.Minute, []string{"\x1b", "[A"}, "esc [ A"},
		{time.Minute, []string{"\x1b[1;", "w", "\x1b]qq", "a", "\x1b[200~hi", "s"}, `w a paste:"hi" s`},
	} {
		if got := receive(t, c.pause, c.packets...); got != c.want {
			t.Errorf("%q: got %s, want %s", c.packets, got, c.want)
		}
	}
}

func TestEndlessInputIsBounded(t *testing.T) {
	flood := strings.Repeat("1", 20*limits.PasteBytes)
	for _, c := range []struct {
		start, end string
		want       []string
	}{
		{"\x1b[200~", "\x1b[201~w", []string{fmt.Sprintf("paste:%q", flood[:limits.PasteBytes]), "w"}},
		{"\x1b[", "Aw", []string{"w"}},
		{"\x1b]", "\aw", []string{"w"}},
	} {
		var got []string
		d := decoder{emit: func(msg tea.Msg) { got = append(got, describe(msg)) }}
		if d.feed([]byte(c.start + flood)); len(d.held) > limits.PasteBytes {
			t.Errorf("after %q, %d bytes are held", c.start, len(d.held))
		}
		if d.feed([]byte(c.end)); !slices.Equal(got, c.want) {
			t.Errorf("after %q, got %.40q", c.start, got)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for _, seed := range []string{"\x1b[1;2A", "\x1b[M %#\x1b[[A", "\x1b[200~한\x1b[201~", "\x1b[97:65:97;2:3;65u", "\x1b[3$\x1b[27;5;9~"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var last string
		d := decoder{emit: func(msg tea.Msg) { last = describe(msg) }}
		d.feed(input)
		d.giveUp()
		if d.feed([]byte("\x1b[A")); last != "up" {
			t.Errorf("an arrow afterwards came as %q", last)
		}
	})
}
