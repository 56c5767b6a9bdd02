package fit

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cango/cango/tui/internal/editor"
)

// errand is a small world with long names, a talk, wires and mistakes.
var errand = map[string]string{
	"world.toml": `title = "The Errand of the Second-Best Amulet"

# A crab is like a skeleton in all but its looks, its manners and the way that it walks.
[monster.crab]
like = "skeleton"
name = "Crab"
glyph = "c"
`,
	"beach_at_low_tide.map": `+++
title = "The Beach, at a Remarkably Low Tide"
start = true

[legend]
"L" = { lever = "gate", for = "8s" }
"=" = { door = "Portcullis of the Harbour Master", when = "gate" }
">" = { portal = "cellar" }
"<" = { portal = "smugglers_counting_house" }
"H" = { npc = "Hermit", talk = "hermit", sells = ["potion", "elixir", "iron_weapon", "silver_weapon"] }

[talk.hermit]
says = ["Will you help? It is only a small amulet, and hardly cursed at all."]
choices = [
  { say = "Yes, against my better judgement and yours", when = "not me.helping", sets = "me.helping", gives = ["potion"] },
  { say = "No" },
]

[[on]]
when = "gate"
says = ["Something rattles."]
+++
####################
#@L.H....~~~~..s...#
#........~~~~....#=#
#<..T.....$......#>#
####################
`,
	"cellar.map":                   "+++\n[legend]\n'<' = { portal = 'beach_at_low_tide' }\n'>' = { portal = 'nowhere_in_particular' }\n+++\n#######\n#@X<.>#\n#######\n",
	"smugglers_counting_house.map": "+++\n[legend]\n'<' = { portal = 'beach_at_low_tide' }\n+++\n#####\n#@.<#\n#####\n",
	"vaults/nook.map":              "+++\nvault = 'side'\n+++\n#####\n#.$.#\n##.##\n",
}

func (v *visit) edit(path string) {
	e, err := editor.New(v.t.Context(), editor.Options{File: path, ASCII: v.ascii, Playtest: serve})
	v.check(err)
	v.hears, v.closers = true, append(v.closers, func() { v.check(e.Close()) })
	v.start(e)
}

func (v *visit) writeErrand(but ...string) (folder string) {
	folder = v.t.TempDir()
	v.check(os.Mkdir(filepath.Join(folder, "vaults"), 0o700))
	for name, text := range errand {
		if !slices.Contains(but, name) {
			v.check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
	}
	return folder
}

// onBeach goes without the checks and a world.toml, which are most of what an editor costs to open.
func onBeach(v *visit) {
	v.edit(v.writeErrand("world.toml"))
	v.press("⏎")
}

func inRooms(v *visit) {
	v.edit(v.writeErrand())
	v.await(" start")
}

func onWire(v *visit) {
	onBeach(v)
	v.press("→")
	v.await("Sets")
}

func onMistake(v *visit) {
	inRooms(v)
	v.press("↓⏎")
	v.await("X!")
}

func inTownMap(v *visit) { v.edit("../../../maps/world/town.map") }

func inBuiltinWorld(v *visit) {
	v.edit("../../../maps/world")
	v.await(" start")
}

func playtesting(v *visit) {
	onBeach(v)
	v.press("^P")
	v.await("Ctrl+P back")
}

func afterAnotherSave(v *visit) {
	folder := v.writeErrand()
	v.edit(folder)
	v.press("⏎→→→→→#")
	v.check(os.WriteFile(filepath.Join(folder, "beach_at_low_tide.map"), []byte("@.\n"), 0o600))
}
