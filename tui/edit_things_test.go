package tui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cango/cango/tui"
)

// withLegend returns a map whose last argument is its grid.
func withLegend(lines ...string) string {
	last := len(lines) - 1
	return "+++\n[legend]\n" + strings.Join(lines[:last], "\n") + "\n+++\n" + lines[last] + "\n"
}

func (d *desk) beside(name string) string { return filepath.Join(filepath.Dir(d.file), name) }

func TestEditMakesThings(t *testing.T) {
	t.Parallel()
	const hall = "@....\n"
	for name, c := range map[string]struct{ file, keys, want string }{
		"levers and gates in turn": {hall, "→^El⏎→^Eg⏎→^Eg⏎→^El↓8⏎", withLegend(
			`"L" = { lever = "gate" }`, `"=" = { door = "Gate", when = "gate" }`,
			`"1" = { door = "Gate", when = "gate2" }`, `"2" = { lever = "gate2", for = "8s" }`, "@L=12")},
		"an ambush, and what its end does": {hall, "→^E_↓→⏎→^Ea↓↓↓↓won⏎→^Ee↓Well done.↓↓↓↓↓50⏎", withLegend(
			`"_" = { plate = "plate", stays = true }`, `"A" = { monster = "skeleton", when = "plate", sets = "won" }`,
			"", "[[on]]", `when = "won"`, `says = ["Well done."]`, "xp = 50", "@_A..")},
		"a crate, a trap, a sign and a camp": {hall, "→^Eb⏎→^Et↓3⏎→^EsKeep out⏎→^Ez⏎", withLegend(
			`"o" = { crate = true }`, `"x" = { trap = 10, every = "3s" }`, `"?" = { sign = ["Keep out"] }`, `"z" = { camp = true }`, "@ox?z")},
		"a hidden door, and a lot": {hall, "→^Eh⏎→^Eo^Lw^L!⏎", withLegend(
			`"H" = { door = "Hidden Door", looks = "wall" }`, `"&" = { one_of = ["w", "!"] }`, "@H&..")},
		"a sealed portal": {withLegend(`L = { lever = "gate" }`, "L."), "→^Epa↓↓level 3^L⏎↓→⏎", withLegend(
			`L = { lever = "gate" }`, `"1" = { portal = "a", when = ["level 3", "gate"], company = true }`, "L1")},
		"a conversation": {hall, "→^EnAnn↓↓↓↓ann⏎Help me?⏎nYes↓not me.kind↓thanks↓↓potion↓↓↓↓me.kind⏎Bless you.⏎⎋nNo⏎nOops⏎^X⎋", "" +
			"+++\n[legend]\n" + `"1" = { npc = "Ann", talk = "ann" }` + "\n\n[talk.ann]\nsays = [\"Help me?\"]\nchoices = [\n" +
			`  { say = "Yes", when = "not me.kind", goto = "thanks", gives = ["potion"], sets = "me.kind" },` + "\n" + `  { say = "No" },` +
			"\n]\n\n[talk.thanks]\nsays = [\"Bless you.\"]\n+++\n@1...\n"},
		"a mistake, mended in its form": {withLegend(`L = { lever = "a", for = "x" }`, "L."), "^E↓2⏎", withLegend(`L = { lever = "a", for = "2s" }`, "L.")},
		"the room's settings":           {hall, "^T↓↓↓↓↓↓→↓→↓←⏎", "+++\ndark = true\nprivate = true\nforbid = [\"jump\", \"teleport\"]\n+++\n" + hall},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, c.file)
			d.keys(c.keys)
			d.saves(c.want)
		})
	}
}

func TestALockedDoorIsMadeWithItsKeyAndPlayed(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "..@..$\n")
	d.keys("→→→^Ek⏎")
	d.WaitFor("This world has no brass_key yet")
	d.keys("k")
	d.WaitFor("1 error")
	d.keys("←←^Ec⏎")
	d.WaitFor("Gives brass_key for K Locked Door at 3,0.")
	d.WaitFor("K*")
	d.WaitFor("no problems")
	d.keys("^W")
	d.WaitFor("Needs brass_key from C chest at 1,0.")
	d.keys("←^P")
	d.WaitFor("Ctrl+P back")
	d.keys("a")
	d.WaitFor("Brass Key")
	d.keys("^P")
	d.WaitFor("Back from the playtest")
	d.saves(withLegend(`"K" = { door = "Locked Door", key = "brass_key" }`, `"C" = { chest = ["brass_key"] }`, ".C@K.$"))
	if got, _ := os.ReadFile(d.beside("world.toml")); string(got) != "[item.brass_key]\nname = \"Brass Key\"\nkind = \"key\"\n" {
		t.Errorf("world.toml is\n%s", got)
	}
}

func TestAFormKeepsWhatTheParserRefuses(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "@..\n")
	d.keys("→^Eg↓level 2↓↓⏎")
	d.WaitFor("A door is the same for everyone")
	d.WaitFor("> When")
	d.keys("⎋^Q")
	d.leaves("@..\n")
}

func TestTheWorldsOwnMonstersAreDrawnAndItsMistakesFound(t *testing.T) {
	t.Parallel()
	const crab = "[monster.crab]\nlike = 'skeleton'\nname = 'Crab'\nglyph = 'c'\nsize = 2\n"
	d := newDesk(t, "@....\n.....\n")
	d.write(d.beside("world.toml"), crab)
	d.keys("→→→^Lcc←←←")
	d.WaitFor("cccv")
	d.WaitFor("no problems")
	d.write(d.beside("world.toml"), crab+"colour = 5\n")
	d.keys("^P")
	d.WaitFor("Cannot play yet. Error at world.toml:6")
	d.WaitFor("1 error")
	d.saves(withLegend(`"c" = { monster = "crab" }`, "@..c.\n....."))
}

func TestAHandWrittenAdventureLosesNothing(t *testing.T) {
	t.Parallel()
	const file = `; the crypt
+++
dark   = true # spooky
forbid = "jump"

[legend]
L = { lever = 'gate', for = "8 s", terrain = "road" } # timed
"=" = { door = "Portcullis", when = ["gate"], company = true }
C = { chest = [], gives = ["potion"], once = true, portal = "a", at = "*" }
"*" = { terrain = "flowers" }
r = { monster = "rat", when = "gate", sets = "rats", patrol = [[1, 1]] }
"?" = { one_of = ["r", "$", " "] }
H = { npc = "Hermit", talk = "hermit", mood = "unknown to all" }

[talk.hermit] # first words
says = [
  "Will you help?", # pleading
]
choices = [
  { say = 'Yes', when = "not me.helping", sets = ["me.helping"] }, # kind
; no other way
  { say = "Here", takes = ["potion"], xp = 0x10, goto = "thanks" },
]

[[talk.thanks.choices]]
say = "Bye"

[[on]]
when = "rats"
once = true
+++
L=CH?
; below
@..*.
`
	d := newDesk(t, file)
	d.keys("^E⏎→^E⏎→^E⏎→^E⏎w⏎1⏎2↓↓↓↓↓↓-5⏎⎋^K↓⏎⏎⎋") // every form is applied, and one value changed
	d.keys("^T↓↓↓↓↓↓↓→⏎↓→~^R6↓↓←⏎")
	d.saves(strings.NewReplacer(
		`goto = "thanks"`, `goto = "thanks", gold = -5`, `"jump"`, "\"jump\"\nprivate = true",
		"[[1, 1]]", "[[2, 1]]", "L=CH?", "#L=CH?", "@..*.", "#@..*~",
	).Replace(file))
}

func TestAMapInAZipIsNotEdited(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "world.zip", "a.map")
	if err := tui.Edit(t.Context(), tui.EditOptions{File: file}); err == nil || !strings.Contains(err.Error(), "unpack it") {
		t.Errorf("editing %s gave %v", file, err)
	}
}
