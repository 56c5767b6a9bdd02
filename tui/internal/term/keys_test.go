package term

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

// keysOf returns the keys that a model gets for input.
func keysOf(input string, env ...string) []tea.KeyMsg {
	var m recorder
	_ = Run(context.Background(), &m, Options{Remote: &Remote{In: strings.NewReader(input), Out: io.Discard, Env: env}}) // it ends with the input
	return m.keys
}

func TestTheNumberPadIsOrdinaryKeys(t *testing.T) {
	for want, inputs := range map[tea.Key][]string{
		{Code: '8', Text: "8"}:                 {"8", "\x1bOx", "\x1b[57407u", "\x1b[57407;129u"},
		{Code: '+', Text: "+"}:                 {"\x1bOk", "\x1b[57413;129u"},
		{Code: '.', Text: "."}:                 {"\x1bOn", "\x1b[57409;129u"},
		{Code: tea.KeyUp}:                      {"\x1b[57419u", "\x1b[57419;65u", "\x1b[1;129A"},
		{Code: tea.KeyLeft, Mod: tea.ModShift}: {"\x1b[57417;130u"},
		{Code: tea.KeyHome}:                    {"\x1b[57423u", "\x1b[1~", "\x1b[7~", "\x1bOH"},
		{Code: tea.KeyPgDown}:                  {"\x1b[57422u", "\x1b[6~"},
		{Code: tea.KeyEnter}:                   {"\x1bOM", "\x1b[57414;129u"},
	} {
		for _, input := range inputs {
			if got := keysOf(input); len(got) != 1 || got[0] != tea.KeyPressMsg(want) {
				t.Errorf("%q is %#v, want %v", input, got, want)
			}
		}
	}
	if got := keysOf("\x1b[57407;129:3u"); len(got) != 1 || got[0] != (tea.KeyReleaseMsg{Code: '8', Text: "8"}) {
		t.Errorf("a release is %#v", got)
	}
}

func TestCtrlGoesWithALatinLetter(t *testing.T) {
	for _, c := range []struct{ layout, locale, input, want string }{
		{"Russian", "", "\x1b[1089;5u", "ctrl+c"},
		{"Russian, with both locks", "", "\x1b[1089;197u", "ctrl+c"},
		{"Russian in xterm's form, with Caps Lock", "", "\x1b[27;5;1057~", "ctrl+c"},
		{"Greek", "", "\x1b[968;5u", "ctrl+c"},
		{"Greek, where Q is a semicolon", "el_GR.UTF-8", "\x1b[59;5u", "ctrl+q"},
		{"English", "en_US.UTF-8", "\x1b[59;5u", "ctrl+;"},
		{"Hebrew", "", "\x1b[1489;5u", "ctrl+c"},
		{"Arabic", "", "\x1b[1572;5u", "ctrl+c"},
		{"Thai", "", "\x1b[3649;5u", "ctrl+c"},
		{"Georgian", "", "\x1b[4330;5u", "ctrl+c"},
		{"Bulgarian", "bg_BG.UTF-8", "\x1b[1098;5u", "ctrl+c"},
		{"Serbian, known by a letter", "", "њ\x1b[1094;5u", "ctrl+c"},
		{"Serbian, known by the place", "", "\x1b[1094::99;5u", "ctrl+c"},
		{"Dvorak", "", "\x1b[99::105;5u", "ctrl+c"},
		{"AZERTY", "", "\x1b[97::113;5u", "ctrl+a"},
	} {
		if got := keysOf(c.input, "LANG="+c.locale); got[len(got)-1].String() != c.want {
			t.Errorf("%s: got %v, want %s", c.layout, got, c.want)
		}
	}
}

func TestAShiftedKeyHasItsOwnText(t *testing.T) {
	if got := keysOf("\x1b[232:55:55;2u\x1b[1094::119;2u\x1b[1094:1062:119;2:3u"); fmt.Sprint(got) != "[7 Ц Ц]" {
		t.Errorf("got %v", got)
	}
	if got := keysOf("\x1b[47:63;2;63u")[0].Key(); got.Code != '?' || got.Mod != 0 {
		t.Errorf("a question mark is %#v", got)
	}
}

func TestAnApostropheIsWOnlyInHebrew(t *testing.T) {
	if got := keysOf("'ש'"); got[0].Key().BaseCode != 0 || got[2].Key().BaseCode != 'w' {
		t.Errorf("got %#v", got)
	}
}
