package sshdoor

import "testing"

func TestARefusalBreaksBetweenWords(t *testing.T) {
	const text = "No key. Run ssh-keygen once.\n  Then return."
	for width, want := range map[int]string{0: text, 28: text, 16: "No key. Run\nssh-keygen once.\n  Then return."} {
		if got := wrap(text, width); got != want {
			t.Errorf("at %d columns: got %q; want %q", width, got, want)
		}
	}
}
