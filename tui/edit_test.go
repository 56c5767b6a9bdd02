package tui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

func TestEditByKeyboard(t *testing.T) {
	t.Parallel()
	const yard = "....\n....\n....\n"
	legend := func(entry, rows string) string { return "+++\n[legend]\n" + entry + "\n+++\n" + rows }
	large := "\ufeff; large\r\n" + strings.Repeat(strings.Repeat("#.", 100)+" \r\n", 100)
	for name, c := range map[string]struct{ file, keys, want string }{
		"a large map, untouched": {large, "↓→", large},
		"a large map, scrolled":  {large, "^G199↓99⏎~", strings.TrimSuffix(large, ". \r\n") + "~ \r\n"},
		"glyphs":                 {yard, "#~→↓s→?", "~...\n.s..\n....\n"},
		"undo and redo":          {yard, "#→~→s^Z^Z^Y", "#~..\n....\n....\n"},
		"pencil":                 {yard, "⇥⏎→→↓⏎↓", "###.\n..#.\n....\n"},
		"line":                   {yard, "⇥⇥⏎→→→↓↓~", "~~..\n.~~.\n..~~\n"},
		"a line that is dropped": {yard, "⇥⇥⏎→→⎋", yard},
		"rectangle":              {yard, "⇥⇥⇥→⏎→↓⏎", ".##.\n.##.\n....\n"},
		"room":                   {"~~~~\n~~~~\n~~~~\n", "⇥⇥⇥⇥⏎→→→↓↓⏎", "####\n#..#\n####\n"},
		"fill":                   {".#..\n.#.#\n...#.\n", "\x1b[Z⏎~", "~#~~\n~#~#\n~~~#.\n"},
		"copy, flip and paste":   {"s~..\n#T..\n", "⏎→↓^C→↑^V^F^U⏎", "s~T#\n#T~s\n"},
		"cut":                    {"s~..\n", "⏎→^X→^V⏎", "..s~\n"},
		"flip in place":          {"s~.#\n", "⏎→→^F", ".~s#\n"},
		"text pasted":            {yard, "→\x1b[200~##\r\n~\x1b[201~⏎", ".##.\n.~..\n....\n"},
		"resize":                 {"s.\n", "^R4↓2↓→⏎", "#s.#\n####\n"},
		"generate":               {"; mine\n..\n", "^Oe5↓5⏎", "; mine\n#####\n#...#\n#...#\n#...#\n#####\n"},
		"settings":               {"..\n", "^TPit↓→↓↓→⏎", "+++\ntitle = \"Pit\"\ntheme = \"town\"\npvp = true\n+++\n..\n"},
		"another terrain":        {"..\n", "^L,,", legend(`"," = { terrain = "grass" }`, ",.\n")},
		"portal":                 {"..\n", "^L⏎⏎town↓2⏎", legend(`"1" = { portal = "town", at = "2" }`, "1.\n")},
		"NPC":                    {"..\n", "^EnAnn↓Hello.↓↓→↓potion⏎", legend(`"1" = { npc = "Ann", says = ["Hello."], heals = true, sells = ["potion"] }`, "1.\n")},
		"a level and a patrol":   {"s.s\n", "^E↓3↓→⏎⏎→⏎⌫→⏎⎋", legend(`"1" = { monster = "skeleton", level = 3, patrol = [[0, 0], [2, 0]] }`, "1.s\n")},
		"a listed glyph, typed":  {"..\n", ",", legend(`"," = { terrain = "grass" }`, ",.\n")},
		"wares by their names":   {"..\n", "^EnAnn↓↓↓Potion, potion potion⏎", legend(`"1" = { npc = "Ann", sells = ["potion", "potion", "potion"] }`, "1.\n")},
		"gold is not sold":       {"..\n", "^EnAnn↓↓↓gold⏎⎋", "..\n"},
		"a patrol, flipped":      {legend("P = { monster = 'golem', patrol = [[0, 0], [1, 0]] }", "P...\n"), "⏎→→→^F", legend("P = { monster = 'golem', patrol = [[3, 0], [2, 0]] }", "...P\n")},
		"a patrol, moved":        {legend("P = { monster = 'golem', patrol = [[0, 0], [1, 0]] }", "P...\n"), "⏎→^X→^V⏎", legend("P = { monster = 'golem', patrol = [[2, 0], [3, 0]] }", "..P.\n")},
		"a patrol, copied": {legend("P = { monster = 'golem', patrol = [[0, 0], [1, 0]] }", "P...\n"), "⏎→^C→^V⏎",
			legend("P = { monster = 'golem', patrol = [[0, 0], [1, 0]] }\n\"1\" = { monster = 'golem', patrol = [[2, 0], [3, 0]] }", "P.1.\n")},
		"an entry, in place":      {legend("P={monster='golem'} # boss", "P.\n"), "^E↓0⏎⌫7⏎", legend("P={monster='golem', level = 7} # boss", "P.\n")},
		"an unknown glyph":        {"X.\n", "^E⏎", legend(`"X" = { terrain = "wall" }`, "X.\n")},
		"a title line, as text":   {"My map\n..\n", "^D;⎋", ";My map\n..\n"},
		"a command from the help": {yard, "#\x1bOP↓↓↓↓⏎", yard},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, c.file)
			d.keys(c.keys)
			d.saves(c.want)
		})
	}
}

func TestEditByMouse(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "....\n....\n....\n")
	x, y := d.locate("[.]")
	x++
	d.drag(x+6, y+2, x+6, y+2)
	d.WaitFor("3,2 of 4x3")
	d.click("water")
	d.drag(x, y, x+5, y)
	d.click("Rectangle")
	d.click("wall")
	d.drag(x+2, y+1, x+40, y+9)
	d.click("F1 help")
	d.click("title, theme")
	d.click("PvP")
	d.click("Enter apply")
	d.click("Ctrl+Q quit")
	d.click("Save and quit")
	d.leaves("+++\npvp = true\n+++\n~~~.\n.###\n.###\n")
}

func TestEditStartsAMapAndAsksBeforeQuitting(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	d.keys("↓→⇥⇥⏎→→")
	d.WaitFor("###[#]. ") // the line's preview
	if strings.ContainsFunc(d.Text(), func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("not all is ASCII:\n%s", d.Text())
	}
	d.keys("⏎^Q")
	d.WaitFor("Save a.map before quitting?")
	d.keys("n")
	d.leaves("")
}

func TestEditMarksFindingsAndGoesToThem(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "@..X\n; note\n.Y..\n")
	d.WaitFor("2 errors")
	d.WaitFor("X!")
	d.keys("^P")
	d.WaitFor("Cannot play yet. Error at 3,0")
	d.keys("^N")
	d.WaitFor("1,1 of 4x2")
	d.keys(".^N.")
	d.WaitFor("no problems")
}

func TestEditMendsFrontMatterAsText(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "+++\npvp = xtrue\n+++\n..\n")
	d.WaitFor("1 error")
	d.keys("^N")
	d.WaitFor("Error at line 2")
	d.keys("^D→→→→→→→⌫⎋")
	d.WaitFor("no problems")
	d.saves("+++\npvp = true\n+++\n..\n")
}

func TestPlaytestStartsAtTheCursorAndKeepsTheHistory(t *testing.T) {
	t.Parallel()
	const file = "+++\nspawn = 'anywhere'\n[legend]\n1 = { portal = 'b' }\n+++\n@.....1\n"
	d := newDesk(t, file)
	d.write(filepath.Join(filepath.Dir(d.file), "b.map"), "+++\nstart = true\ntitle = 'Beyond'\n+++\n@...\n")
	d.keys("→#→→→→^P") // the wall leaves the portal out of reach of the map's own start
	d.WaitFor("Ctrl+P back")
	d.keys("d")
	d.WaitFor("Beyond")
	d.keys("^P")
	d.WaitFor("Back from the playtest")
	d.keys("^P")
	d.WaitFor("Ctrl+P back")
	d.keys("qy")
	d.WaitFor("Back from the playtest")
	d.keys("^Z^Q")
	d.leaves(file)
}

func TestUnsavedWorkComesBack(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "...\r\n")
	d.keys("→~")
	d.WaitFor("unsaved")
	d.CloseInput()
	if d.ended() == nil {
		t.Error("a lost terminal counted as quitting")
	}
	if beside, _ := os.ReadDir(filepath.Dir(d.file)); len(beside) != 1 {
		t.Errorf("the map's folder holds %v", beside)
	}
	d.start()
	d.WaitFor("Recovered")
	d.saves(".~.\r\n")
}

func TestAFileChangedOnDiskIsNotOverwrittenUnasked(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{"⎋^Qn": "T..\n", "o^Q": "#..\n", "r^Q": "T..\n", "r^Z^S^Q": "#..\n"} {
		d := newDesk(t, "...\n")
		d.keys("#")
		d.WaitFor("unsaved")
		d.write(d.file, "T..\n")
		d.keys("^S")
		d.WaitFor("Changed on disk")
		d.keys(answer)
		d.leaves(want)
	}
}
