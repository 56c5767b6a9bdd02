//go:build unix

package e2e

import (
	"strings"
	"testing"
	"unicode"

	"github.com/cango/cango/cmd/cango/internal/host"
)

// errand is an adventure in one room, from left to right, with two lines of quests. No name is written over its last row.
var errand = map[string]string{
	"world.toml": `title = "The Errand"

[item.bone_key]
name = "Bone Key"
kind = "key"

[monster.crab]
like = "rat"
name = "Crab"
glyph = "c"
colour = "red"
hp = 1
roam = 0

[story]
epilogue = "The errand is run"

[[story.quest]]
id = "hermit"
goal = "Help the Hermit"
room = "hall"
until = "me.helping"

[[story.quest]]
id = "crab"
line = "Supper"
goal = "Catch a crab"
room = "hall"
kill = "crab"
`,
	"hall": `+++
[legend]
"C" = { chest = ["bone_key"], gold = 50 }
"D" = { door = "Bone Door", key = "bone_key" }
"L" = { lever = "gate" }
"P" = { door = "Portcullis", when = "gate" }
"c" = { crate = true }
"_" = { plate = "weight", by = "crate" }
"G" = { door = "Grate", when = "weight" }
"p" = { plate = "fight", stays = true }
"r" = { monster = "crab", when = "fight", sets = "won" }
"B" = { door = "Bars", when = "won" }
"H" = { npc = "Hermit", talk = "hermit" }

[talk.hermit]
says = ["Will you help?"]
choices = [{ say = "Tell me more", goto = "more" }, { say = "Never" }]

[talk.more]
says = ["It pays."]
choices = [{ say = "No" }, { say = "Gladly", sets = "me.helping", gold = 7, says = ["Bless you."] }]
+++
###############
#C##L##_#######
#@D..P.c##r####
######..G.pB.H#
###############
###############`,
}

// press types a key, and waits until a figure is drawn on a cell.
func (p *player) press(key, figure string, x, y int) {
	p.server.t.Helper()
	p.Type(key)
	p.waitAt(figure, x, y)
}

// told types a key, and waits for some words.
func (p *player) told(key, words string) {
	p.server.t.Helper()
	p.Type(key)
	p.WaitFor(words)
}

func TestAnAdventureFromStartToEnd(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		plain := usual("NO_COLOR=1")
		plain.ascii = true
		for name, w := range map[string]window{"colour": usual(), "plain": plain} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				ann := open(serve(t, "", func(s *host.Settings) { s.Maps = draw(t, errand) }), "ann", w)
				ann.WaitFor("The Errand")
				ann.play().runErrand(w.ascii)
				raw := string(ann.Raw())
				if i := strings.IndexFunc(raw, func(r rune) bool { return r > unicode.MaxASCII }); i >= 0 && w.ascii {
					t.Errorf("the terminal was sent %.20q", raw[i:])
				}
			})
		}
	})
}

func (p *player) runErrand(ascii bool) {
	gate, pulled, left := "╫╫", "o╱", "@◂"
	if ascii {
		gate, pulled, left = "HH", "o/", "@<"
	}
	p.waitAt("+k", 2, 2)
	p.told("d", "The Bone Door needs the Bone Key.")
	p.press("w", "{_", 1, 1)
	p.WaitFor("+50 gold")
	p.press("a", left, 1, 2)
	p.told("w", "You have had all that was in this chest.")
	p.press("d", "''", 2, 2)
	p.press("d", "@", 2, 2)
	p.press("d", "@", 3, 2)
	p.press("d", "@", 4, 2)

	p.waitAt(gate, 5, 2)
	p.told("d", "The Portcullis needs a lever pulled.")
	p.press("w", pulled, 4, 1)
	p.WaitFor("The Portcullis opens beside you.")
	p.press("d", "@", 5, 2)
	p.press("d", "@", 6, 2)
	p.press("s", "@", 6, 3)
	p.press("d", "@", 7, 3)

	p.told("d", "The Grate needs weight on a plate.")
	p.press("w", "[*", 7, 1)
	p.waitAt("@", 7, 2)
	p.waitAt("''", 8, 3)
	p.press("s", "@", 7, 3)
	p.press("d", "@", 8, 3)
	p.press("d", "@", 9, 3)

	p.told("n", "Journal")
	p.WaitFor("Supper")
	p.Type("s" + enter)
	p.Wait("the other goal", func(screen string) bool {
		return strings.Contains(screen, "Catch a crab") && !strings.Contains(screen, "Help the Hermit")
	})
	p.press("d", "c", 10, 2)
	p.told("d", "The Bars stays shut")
	p.told("w", "Help the Hermit")
	p.waitAt("''", 11, 3)
	p.press("d", "@", 11, 3)
	p.press("d", "@", 12, 3)

	p.told("d", "1 Tell me more")
	p.told("1", "2 Gladly")
	p.told("2", "Bless you.")
	p.WaitFor("The errand is run")
}

// parley has a long speech in the corner where a box would hide most.
const parley = `+++
[legend]
"H" = { npc = "Hermit", talk = "hermit" }

[talk.hermit]
says = ["Eleven years without a visitor, and it was lovely while it lasted.", "Now that you are here, there is a thing or two that you could do for me."]
choices = [{ say = "Gladly", says = ["Bless you."] }, { say = "What is in it for me?" }, { say = "Never" }]
+++
` + "#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n" +
	"#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n" +
	"#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n#..............#\n" +
	"#......@H......#\n################"

func TestTheOfferBoxHidesNeitherThePlayerNorTheChat(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s := serve(t, parley)
		ann, bob := open(s, "ann", usual()).play(), s.robot("bob")
		ann.Type("d")
		for _, size := range []struct {
			w, h  int
			words string
		}{{columns, rows, "behind you"}, {40, 12, "look out"}} {
			ann.WaitFor("3 Never")
			ann.resize(size.w, size.h)
			bob.do("say " + size.words)
			ann.Wait("the answers, the two of them and the chat", func(screen string) bool {
				return containsAll(screen, "Eleven years", "1 Gladly", "3 Never", "@▸&", "bob: "+size.words)
			})
		}
		ann.told("1", "Bless you.")
	})
}
