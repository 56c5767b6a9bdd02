package game

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// heading returns the way of the step that waits, and forgets it.
func (s *scene) heading() grid.Dir {
	in, _, _ := s.pad.Next()
	s.pad.Clear()
	return in.Dir
}

// choose moves down the options to a row.
func (s *scene) choose(label string) {
	s.t.Helper()
	for i := 0; i < resetRow && !strings.Contains(s.picture().String(), "▸ "+label); i++ {
		s.press(tea.Key{Code: tea.KeyDown})
	}
	s.want("▸ " + label)
}

func TestOnlyYesLeaves(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]bool{"qq": false, "qqqq": false, "qy": true, "q\r": true, "qdy": false, "zqy": false, "zpy": true} {
		s, left := newScene(t, "@."), false
		for _, r := range keys {
			left = s.press(tea.Key{Code: r}) || left
		}
		title := newTitle(&client.Client{Welcome: &proto.S_Welcome{Characters: []*proto.CharacterInfo{{Name: "ann"}}}}, Options{}, new(Preferences))
		leftTitle := false
		for _, r := range keys {
			leftTitle = title.press(tea.Key{Code: r}) || leftTitle
		}
		if left != want || leftTitle != want {
			t.Errorf("%q leaves play: %v; the title: %v", keys, left, leftTitle)
		}
	}
}

func TestZMakesItAZERTYUnlessAKeyboardWasChosen(t *testing.T) {
	t.Parallel()
	s := newScene(t, "...", ".@.", "...")
	for i, want := range []grid.Dir{grid.Up, grid.Left, grid.Left, grid.Up, grid.Left} {
		if s.keys("zqqwa"[i : i+1]); s.heading() != want {
			t.Errorf("key %d is not %v", i, want)
		}
	}
	s.want("ZQSD move", "p leave", "AZERTY, then")
	if s.prefs.unsaved {
		t.Error("a guess is to be saved")
	}
	s = newScene(t, "@.")
	s.prefs.load(map[string]string{"layout": "QWERTY"})
	if s.keys("z"); s.heading() != grid.None {
		t.Error("z overrules a choice")
	}
}

func TestKeysAreShownAsBound(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	s.prefs.load(map[string]string{"from a later client": "kept"})
	s.Me.Sheet.Goal = "Press e, and press x"
	s.keys("o")
	s.choose("First skill")
	s.keys("\r1")
	s.want("That key cannot be used")
	s.keys("x")
	s.want(`"Jump; sell" had that`)
	s.choose("Options")
	s.keys("\ru\x1b")
	s.want("Press x, and press e", "x Whirl", "e Jump")
	s.keys("?")
	s.want("x     Whirl", "u F2  options")
	s.keys("\x1b")
	s.press(tea.Key{Code: tea.KeyF2})
	if saved := s.prefs.saved; saved["key.skill"] != "x" || saved["key.jump"] != "e" || saved["from a later client"] != "kept" {
		t.Errorf("it saves %v", saved)
	}
	s.choose("Reset the keys")
	s.keys("\ro")
	s.want("Press e, and press x")
}

func TestDigitsStepOrAnswerButNeverByAccident(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		came, keys string
		answer     int
		step       grid.Dir
	}{
		{"d", "2", 2, grid.None}, {"6", "2", 0, grid.Down}, {"6", "6", 0, grid.Right}, {"6", "02", 2, grid.None},
		{"6", "1", 1, grid.None}, {"6", "0i\x1b2", 0, grid.Down}, {"6d", "2", 2, grid.None},
	} {
		s := newScene(t, "@E", "..")
		s.keys(c.came)
		s.pad.Clear()
		s.Me.Sheet.Offer = &proto.Offer{Id: 1, Title: "Elder", Options: strings.Fields("a b c d e f")}
		s.keys(c.keys)
		if step := s.heading(); s.chose != c.answer || step != c.step {
			t.Errorf("after %q, %q answers %d and steps %v", c.came, c.keys, s.chose, step)
		}
	}
}

func TestFewerFlashesKeepsWarningsAndNumbers(t *testing.T) {
	t.Parallel()
	for _, fewer := range []bool{false, true} {
		s := newScene(t, ".....", ".....", "@..r.")
		if fewer {
			s.prefs.turn(fewerFlashesOption, 1)
		}
		rat := s.Object('r')
		rat.Danger, rat.LandsAt = []grid.Cell{{X: 2, Y: 2}}, s.now+imminent
		s.react(client.Event{Kind: client.Hit, Object: rat, Damage: 7})
		s.react(client.Event{Kind: client.Landed, Cells: []grid.Cell{{X: 1, Y: 2}}})
		s.want("-7")
		for _, flashes := range []bool{s.styleOf("××").Bg == art.Alarm, s.figure(rat).Style == art.Lit(art.Red), s.styleOf("**").Fg == art.Ember} {
			if flashes == fewer {
				t.Errorf("with fewer %v:\n%s", fewer, s.picture())
			}
		}
	}
}

func TestTheBellRingsOnlyForWhatIsAddressedToOneWhoWantsIt(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	for value, want := range []int{0, 3} {
		s.prefs.chosen[bellOption] = value
		s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_WHISPER, From: "bob", To: "ann"})
		s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_WHISPER, From: "ann", To: "bob"})
		s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, From: "bob", Text: "bob invites you"})
		s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: "bob invites you to a party."})
		s.react(client.Event{Kind: client.Told, Text: "bob has gone below. /daily follows."})
		if s.bells != want {
			t.Errorf("it rang %d times, not %d", s.bells, want)
		}
	}
}
