package tui_test

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cango/cango/maps"
)

const (
	beach = "+++\nstart = true\n[legend]\n1 = { portal = 'cave', at = '2' }  # the cave\n[[on]]\nwhen = 'level 9'\nportal = \"cave\"\n+++\n@..1\n"
	cave  = "+++\ntitle = 'Sea Cave'\n[legend]\n2 = { portal = 'beach', at = '1' }\n+++\n@...2\n"
	story = "title = 'Errand'\n\n[[story.quest]]\nid = 'cave'\ngoal = 'cave'\ndo = 'jump'\nroom   = 'cave' # there\n"
)

// newWorldDesk edits a folder that holds some files, given as pairs of a name and a text.
func newWorldDesk(t *testing.T, files ...string) *desk {
	t.Helper()
	d := &desk{t: t, file: t.TempDir(), data: t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		d.write(filepath.Join(d.file, files[i]), files[i+1])
	}
	d.start()
	return d
}

func newErrand(t *testing.T) *desk {
	t.Helper()
	d := newWorldDesk(t, "beach.map", beach, "cave.map", cave, "world.toml", story)
	d.WaitFor("no problems")
	return d
}

// leavesFiles quits, and checks some files of the folder. One that should be missing has no text.
func (d *desk) leavesFiles(files ...string) {
	d.t.Helper()
	d.keys("^Q")
	d.leaves("")
	for i := 0; i < len(files); i += 2 {
		if got, _ := os.ReadFile(filepath.Join(d.file, files[i])); string(got) != files[i+1] {
			d.t.Errorf("%s is\n%s\nand not\n%s", files[i], got, files[i+1])
		}
	}
}

func (d *desk) leavesASoundWorld() {
	d.t.Helper()
	d.leavesFiles()
	reports, err := maps.Checker{}.Check(d.file)
	for _, r := range reports {
		if len(r.Findings) > 0 {
			d.t.Error(r.Findings)
		}
	}
	if err != nil {
		d.t.Error(err)
	}
}

func TestAWorldIsListedAndCharted(t *testing.T) {
	t.Parallel()
	d := newWorldDesk(t, "beach.map", beach, "cave.map", "@.X\n2..\n")
	d.WaitFor("[  beach   ]----->[   cave   !")
	d.keys("^N")
	d.WaitFor("Error at 2,0")
	d.keys("⏎")
	d.WaitFor("cave.map")
}

func TestUndoAndUnsavedWorkSurviveAPortalAndACrash(t *testing.T) {
	t.Parallel()
	d := newErrand(t)
	d.keys("⏎→~→s→③")
	d.WaitFor("4,0 of 5x1")
	d.keys("←!→③^Z②")
	d.WaitFor("2 unsaved")
	d.CloseInput()
	_ = d.ended()
	d.start()
	d.WaitFor("Has unsaved work")
	d.keys("⏎②↓⏎②^S")
	d.leavesFiles("beach.map", strings.Replace(beach, "@..1", "@~.1", 1), "cave.map", strings.Replace(cave, "@...2", "@..!2", 1))
}

func TestAWorldGrowsFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	d := newWorldDesk(t)
	d.WaitFor("An empty world")
	d.keys("nyard⏎^G26,9⏎③cave⏎")
	d.WaitFor("Made cave.map")
	d.keys("③②")
	d.WaitFor("[   yard   ]------[   cave   ]") // the new name comes first, and yet players begin where they did
	d.keys("vnook⏎^T↓2 to 12⏎^S")
	d.WaitFor("no problems")
	d.leavesASoundWorld()
	if got, _ := os.ReadFile(filepath.Join(d.file, "vaults", "nook.map")); !strings.Contains(string(got), "depths = [2, 12]") {
		t.Errorf("the vault is\n%s", got)
	}
}

func TestARenameMendsWhatNamesTheRoom(t *testing.T) {
	t.Parallel()
	d := newErrand(t)
	d.keys("⏎→~②↓rbeach⏎")
	d.WaitFor("There is a beach.map already")
	d.keys("⎋rgrotto⏎")
	d.WaitFor("mended 2 other files")
	mended := strings.NewReplacer("'cave'", "'grotto'", `"cave"`, `"grotto"`).Replace(beach)
	if got, _ := os.ReadFile(filepath.Join(d.file, "beach.map")); string(got) != mended {
		t.Errorf("before its work is saved, the beach is\n%s", got)
	}
	d.keys("^S")
	d.leavesFiles("cave.map", "", "grotto.map", cave, "beach.map", strings.Replace(mended, "@..1", "@~.1", 1),
		"world.toml", strings.Replace(story, "'cave' #", "'grotto' #", 1))
}

func TestARenameTakesTheBuiltinStoryAlong(t *testing.T) {
	t.Parallel()
	d := &desk{t: t, file: t.TempDir(), data: t.TempDir()}
	if err := os.CopyFS(d.file, maps.BuiltinFiles()); err != nil {
		t.Fatal(err)
	}
	d.start()
	d.WaitFor("Emberwick")
	d.keys("rvillage⏎")
	d.WaitFor("Renamed town to village")
	d.leavesASoundWorld()
}

func TestWorldTOMLIsEditedWithChecks(t *testing.T) {
	t.Parallel()
	d := newErrand(t)
	d.keys("w↓\x1b[200~[monster.crab]\rlike = 'rat'\rsize = x\x1b[201~")
	d.WaitFor("Error at world.toml:4")
	d.keys("⌫1⏎#^Z^Z")
	d.WaitFor("no problems")
	d.keys("^Fjump⏎")
	d.WaitFor("line 8")
	d.keys("⎋↑⏎^L" + strings.Repeat("↓", 30))
	d.WaitFor("crab") // though it is not saved
	d.keys("⎋②^S")
	d.leavesFiles("world.toml", strings.Replace(story, "\n\n", "\n[monster.crab]\nlike = 'rat'\nsize = 1\n", 1))
}

func TestAPlaytestTakesAKit(t *testing.T) {
	t.Parallel()
	d := newWorldDesk(t, "world.toml", "[item.pass]\nname = 'Pass'\nkind = 'key'\n", "cave.map", cave,
		"beach.map", "+++\nstart = true\n[legend]\n1 = { portal = 'cave', when = ['level 2', 'has pass', 'me.paid'] }\n+++\n@1\n")
	d.keys("④→↓2↓Pass↓↓me.paid⏎")
	d.WaitFor("Ctrl+P back")
	d.WaitFor("Level 2 archer")
	d.keys("d")
	d.WaitFor("Sea Cave")
	d.keys("^P")
	d.leavesFiles()
}

func TestAZipCanOnlyBeSeen(t *testing.T) {
	t.Parallel()
	d := &desk{t: t, file: filepath.Join(t.TempDir(), "world.zip"), data: t.TempDir()}
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(os.DirFS(newErrand(t).file)), archive.Close()); err != nil {
		t.Fatal(err)
	}
	d.write(d.file, packed.String())
	d.start()
	d.WaitFor("A .zip is read only")
	d.keys("⏎→~")
	d.WaitFor("beach.map o read only")
	d.WaitFor("unpack it")
	d.saves(packed.String())
}

func TestBreakingAnotherRoomIsSaid(t *testing.T) {
	t.Parallel()
	d := newErrand(t)
	d.keys("⏎→→→#")
	d.WaitFor("1 error elsewhere: F2")
	d.keys("^S")
	d.WaitFor("Saved beach.map. The world will not start until you mend 1 error")
	d.keys("^Z")
	d.WaitFor("no problems")
}

func TestUndoLeadsBackToTheFileAfterARename(t *testing.T) {
	t.Parallel()
	for room, keys := range map[string]string{"beach": "", "cave": "↓"} {
		d := newErrand(t)
		d.keys("⏎→#②" + keys + "rzz⏎")
		d.WaitFor("Renamed " + room)
		d.keys("⎋^Z")
		d.leavesFiles() // with nothing unsaved, it does not ask
	}
}

func TestTheRoomInHandFollowsItsFile(t *testing.T) {
	t.Parallel()
	d := newErrand(t)
	d.keys("↓⏎")
	d.WaitFor("of 5x1")
	changed := strings.Replace(cave, "Sea Cave", "Grotto", 1)
	d.write(filepath.Join(d.file, "cave.map"), changed)
	d.WaitFor("Grotto")
	d.leavesFiles("cave.map", changed)
}

func TestHomeAndEndChooseAndARoomOpensAtItsStart(t *testing.T) {
	t.Parallel()
	d := newWorldDesk(t, "a.map", "...\n..@\n", "b.map", "@.\n")
	d.keys("\x1b[F")
	d.WaitFor("The world's title")
	d.keys("\x1b[H⏎")
	d.WaitFor("2,1 of 3x2")
	d.keys("←②⏎")
	d.WaitFor("1,1 of 3x2")
}

func TestARenameThatMendsNothingSaysNoMore(t *testing.T) {
	t.Parallel()
	d := newWorldDesk(t, "a.map", "@.\n")
	d.keys("rb⏎")
	d.WaitFor("Renamed a to b.")
}

func TestWorldTOMLSaysWhyItIsNotPlayed(t *testing.T) {
	t.Parallel()
	d := newErrand(t)
	d.keys("w^P")
	d.WaitFor("Choose a room to play from")
	d.keys("=^P")
	d.WaitFor("Cannot play yet. Error at world.toml:1")
}
