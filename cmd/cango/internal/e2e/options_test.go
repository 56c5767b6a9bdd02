//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/cango/cango/internal/test/termtest"
)

const f2, escape = "\x1bOQ", "\x1b[27u"

// setOption opens the options, turns the one on a row to its next value, and closes them.
func (p *player) setOption(row int, value string) {
	p.server.t.Helper()
	p.told(f2+strings.Repeat(arrowDown, row)+enter, " "+value+" ")
	p.Type(escape)
	p.waitGone("Keyboard")
}

// click clicks on some words, once they are there.
func (p *player) click(text string) {
	p.server.t.Helper()
	p.WaitFor(text)
	x, y, _ := p.Find(text)
	p.Type(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1))
}

func TestOptionsFollowTheAccountThroughEitherDoor(t *testing.T) {
	t.Parallel()
	s, key, data := serve(t, yard), termtest.NewSigner(t), t.TempDir()
	ann := s.withKey("ann", key)
	ann.WaitFor("Who goes there?")
	ann.told(arrowUp+enter+arrowRight+arrowRight, "Dvorak")
	ann.told(escape+arrowDown+enter, "Walk with ,AOE")
	ann.setOption(1, "ASCII")
	ann.told("/link"+enter, "tell nobody")
	code := regexp.MustCompile(`[A-Z2-7]{4}-[A-Z2-7]{4}`).FindString(ann.Text())
	ann.Type("'y")
	check(t, ann.exit())

	native := s.through(s.tcp, data, "other").play()
	native.told("/link "+code+enter, "Linked.")
	native.Type(ctrlC)
	check(t, native.exit())
	for _, again := range []func() *player{func() *player { return s.withKey("ann", key) }, func() *player { return s.through(s.tcp, data, "ann") }} {
		ann = again().playUntil(",AOE move")
		ann.told("e", "@>")
		ann.Type(ctrlC)
		check(t, ann.exit())
	}
}

func TestAGuestsOptionsLastForTheVisit(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	guest := s.withKey("ann", nil).play()
	guest.told("o", "Options, for this visit")
	guest.told(enter+escape, "ZQSD move")
	guest.Type(ctrlC)
	check(t, guest.exit())
	s.withKey("ann", nil).playUntil("WASD move")
}

func TestColoursAndTheBellAreOptions(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, yard)
		ann, bob := open(s, "ann").play(), s.overSSH("bob").play()
		bob.Type("/w ann hush" + enter)
		ann.WaitFor("hush")
		if bytes.Contains(ann.Raw(), []byte("\a")) {
			t.Error("the bell rang unasked")
		}
		ann.setOption(5, "on")
		bob.Type("/w ann psst" + enter)
		ann.Wait("the bell", func(string) bool { return bytes.Contains(ann.Raw(), []byte("\a")) })
		ann.told("o"+arrowDown+arrowDown+"a", "none")
		x, y, _ := ann.Find("none")
		eventually(t, "the colours to go", func() bool { return ann.Cell(x, y).Style.Fg == 0 && ann.Cell(0, 0).Style.Bg == 0 })
	})
}

func TestTheMouseWalksFightsTalksAndChooses(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, `+++
[legend]
"H" = { npc = "Hermit", talk = "hermit" }
"r" = { monster = "rat" }
"D" = { door = "Door" }
[talk.hermit]
says = ["Tea?"]
choices = [{ say = "No" }, { say = "Please", gives = ["elixir"] }]
+++
############
#@.#.....H.#
#..D....####
#..#...#..r#
#..#.......#
############`)
		ann := open(s, "ann").play()
		ann.click("&")
		ann.press("s", "@▾", 1, 2)
		if bytes.Contains(ann.Raw(), []byte("\x1b[?1002h")) {
			t.Error("the mouse is on unasked")
		}
		ann.setOption(6, "on")
		ann.click("&")
		ann.WaitFor("Tea?")
		eventually(t, "the answer", func() bool {
			if x, y, shown := ann.Find("2 Please"); shown {
				ann.Type(fmt.Sprintf("\x1b[<0;%d;%dM", x+1, y+1))
			}
			return strings.Contains(ann.Text(), "Elixir")
		})
		ann.Type("i")
		ann.WaitFor("Inventory")
		ann.click("Level") // outside the box
		ann.waitGone("Inventory")
		eventually(t, "the first blow", func() bool {
			for _, figure := range []string{"r▴", "r▾", "r◂", "r▸"} {
				if x, y, shown := ann.Find(figure); shown {
					ann.Type(fmt.Sprintf("\x1b[<0;%d;%dM", x+1, y+1))
				}
			}
			return strings.Contains(ann.Text(), "You hit Rat")
		})
		ann.waitGone("Rat  ")
		ann.Type("o")
		ann.click("Keyboard")
		ann.WaitFor("AZERTY")
		ann.Type(ctrlC)
		check(t, ann.exit())
		ann.Wait("the mouse to be off", func(string) bool { return ann.Restored() })
	})
}

func TestTheRightButtonLeadsAWatcherBack(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	s.robot("bob")
	ann := s.overSSH("ann").play()
	ann.setOption(6, "on")
	ann.told("/watch bob"+enter, "1 watching")
	ann.told("\x1b[<2;10;10M", "Playing now")
}
