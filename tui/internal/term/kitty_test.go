package term

import (
	"bytes"
	"fmt"
	"testing"
)

func TestATerminalThatDoublesEnterIsAskedForEveryKeyAsACode(t *testing.T) {
	for name, want := range map[string]int{
		"kitty(0.26.5)": codeFlags, "kitty(0.32.2)": codeFlags, "foot(1.13.1)": codeFlags, "xterm-kitty": codeFlags,
		"kitty(0.33.0)": usualFlags, "foot(1.20.0)": usualFlags, "ghostty 1.1.0": usualFlags, "xterm-256color": usualFlags,
	} {
		if got := kittyFlags(name); got != want {
			t.Errorf("%s gets flags %d, want %d", name, got, want)
		}
	}

	r := start(t, "", "TERM=xterm-256color")
	for _, step := range [][2]string{{"\x1b[?7u", "\x1b[>q"}, {"\x1bP>|kitty(0.26.5)\x1b\\", "\x1b[=31;1u"}} {
		r.Type(step[0])
		r.Wait(fmt.Sprintf("%q", step[1]), func(string) bool { return bytes.Contains(r.Raw(), []byte(step[1])) })
	}
	r.Type("\x1b[57441;2u\x1b[49:33;2;33u\x1b[57360u\x1b[101;;233u\x1b[13u")
	r.WaitFor("60x5 kitty:7 ! é enter")
}
