package maps

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
)

// vaultFiles returns those of a world that has a vault of each role.
func vaultFiles(t *testing.T) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/depths/world.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	return files
}

func vaultWorld(t *testing.T, path string) *Depths {
	t.Helper()
	reports, err := Checker{}.Check(path)
	w, errLoad := Load(path)
	if err != nil || errLoad != nil || len(reports) != 1 || len(w.Vaults()) != len(generate.Roles) {
		t.Fatal(err, errLoad, reports)
	}
	return depthsOf(t, w, "")
}

// TestFloorsAreTheSameEverywhere fails if the generator changes, as it may between releases. It must never depend on the platform.
func TestFloorsAreTheSameEverywhere(t *testing.T) {
	t.Parallel()
	const want = "59c0523a46840cb4"
	for _, path := range []string{folder(t, vaultFiles(t)), zipped(t, vaultFiles(t))} {
		d, sum := vaultWorld(t, path), sha256.New()
		for i, depth := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 33, 999_999} {
			_, text, err := d.Floor(uint64(i)<<60, depth, wiring.FloorKinds[i%5])
			if err != nil {
				t.Fatal(err)
			}
			sum.Write(text)
		}
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
			t.Errorf("the floors of %s hash to %s, not %s", path, got, want)
		}
	}
}

func TestAVaultLosesNothingOnAFloor(t *testing.T) {
	t.Parallel()
	files := vaultFiles(t)
	for _, key := range entryKeys {
		if !strings.Contains(files["vaults/all.map"], key+" = ") && !slices.Contains([]string{"portal", "at", "stair"}, key) {
			t.Errorf("all.map lacks the key %s, which the generator must write too", key)
		}
	}
	d := vaultWorld(t, folder(t, files))
	v := d.vaults()[0]
	placed := wiring.Of(checkGenerated(generate.Trials(v, d.rules)[0], d.rules).Map)
	shift := func(c grid.Cell) grid.Cell {
		return grid.Cell{X: c.X + generate.TrialMargin, Y: c.Y + generate.TrialMargin}
	}
	for _, thing := range v.Things {
		got, want := *placed.At(shift(thing.Cell)), *thing.Entry
		want.Glyph, want.Patrol = got.Glyph, nil
		for _, c := range thing.Patrol {
			want.Patrol = append(want.Patrol, shift(c))
		}
		if len(got.Options) == len(want.Options) {
			want.Options = got.Options
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
	if len(placed.Triggers) != 1 || placed.Triggers[0].Gold != 3 || placed.Talks["a b"].Choices[0].Once == "" {
		t.Errorf("the talks are %v, and the triggers %v", placed.Talks, placed.Triggers)
	}
}

func TestVaultsTakeOnTheFloor(t *testing.T) {
	t.Parallel()
	d := vaultWorld(t, folder(t, vaultFiles(t)))
	for kind, wants := range map[string][]string{
		wiring.ShopStair:     {`npc = "Nan", sells = ["potion", "leather"]`, `"~" = { terrain = "lava" }`},
		wiring.TreasureStair: {`chest = ["chain"]`, "elites = 0"},
		wiring.EliteStair:    {`chest = ["plate"]`, `monster = "ogre", level = 3`, "elites = 40"},
	} {
		_, text, err := d.Floor(1, 6, kind)
		for _, want := range wants {
			if !strings.Contains(string(text), want) {
				t.Errorf("a floor lacks %s: %v\n%s", want, err, text)
			}
		}
	}
}

func TestTheBuiltinVaultsAreSound(t *testing.T) {
	t.Parallel()
	bare, _ := NewWorld(Builtin().First())
	for _, w := range []*World{Builtin(), bare} {
		sound, broken := readVaults("", w.Vaults(), depthsOf(t, w, "").rules)
		if len(sound) < 40 || len(broken) > 0 {
			t.Errorf("%d are sound, and these are not: %v", len(sound), broken)
		}
	}
}

func TestBrokenVaults(t *testing.T) {
	t.Parallel()
	const boss = `vault = "boss";legend.B = { monster = "king", sets = "won" };legend.">" = { stair = "plain", when = "won" }`
	for _, c := range []struct{ front, rows, want string }{
		{``, "/.?", `4:3: warning: this vault is left out: unknown glyph "?"`},
		{`vault = "sde"`, "/.", `did you mean "side"?`},
		{`depths = [5, 2]`, "/.", "the first and the last floor"},
		{``, strings.Repeat(".", 26), "it is 26 by 1 cells"},
		{`#` + strings.Repeat("-", 70_000), "/.", "over 64 KiB"},
		{``, "###;#.#;###", "no way in"},
		{`legend.m = { monster = "skelton" }`, "/m", `did you mean "skeleton"?`},
		{`legend.D = { door = "D", when = "gate" }`, "/D.", `nothing in this room sets the signal "gate"`},
		{`legend.1 = { portal = "a" }`, "/1", "leads to another room"},
		{`on = [{ portal = "a" }]`, "/.", "leads to another room"},
		{`legend.1 = { stair = "plain" }`, "/1", "only a boss's hall has stairs"},
		{`boss = "rat"`, "/.", `boss goes only with vault = "boss"`},
		{``, "#####;/.#$#;#####", "5:4: warning: this vault is left out: nobody can reach the gold at 3,1"},
		{`legend.m = { monster = "rat", sets = "a" }`, "#####;/.~m#;#####", "cannot walk up to it"},
		{`vault = "way"`, "###;/.#;###", "needs 2"},
		{`vault = "way"`, "#####;/.#./;#####", "cannot get from each way in to the other"},
		{`vault = "way";legend.O = { crate = true }`, "#####;/.O./;#####", "could be wedged"},
		{`vault = "way";legend.L = { lever = "a" };legend.D = { door = "Gate", when = "a" }`, "#L###;/.D./;#####", "the Gate at 2,1 can never be passed"},
		{`vault = "way";legend._ = { plate = "a" };legend.D = { door = "Gate", when = "a", company = true }`,
			"###############;/_.....D....../;###############", "nobody can pass the Gate"},
		{`vault = "key"`, "###;/.#;###", "cannot get the floor's key"},
		{`vault = "shop"`, "###;/.#;###", "needs an NPC with sells"},
		{boss, "#####;/.B>#;#####", "needs two stairs"},
		{boss + `;boss = "rta"`, "######;/>.B>#;######", `unknown monster "rta"`},
	} {
		text := strings.ReplaceAll("+++;"+c.front+";+++;"+c.rows, ";", "\n")
		dir := folder(t, map[string]string{"a.map": "@.", "vaults/v.map": text})
		reports, err := Checker{}.Check(dir)
		if err != nil || len(reports) != 2 || reports[1].Err() != nil || reports[1].File != filepath.Join(dir, "vaults", "v.map") ||
			!strings.Contains(transcript(reports[1].Findings), c.want) {
			t.Errorf("%.300s\ngives %v, %v; want a warning with %s", text, reports[1:], err, c.want)
		}
		if _, err := Load(dir); err != nil {
			t.Error(err)
		}
	}
}

// TestScribbledVaults gives the generator odd ones, of which a few are sound.
func TestScribbledVaults(t *testing.T) {
	t.Parallel()
	const legend = `legend.B = { monster = "king", sets = "won" }
legend.">" = { stair = "plain", when = "won" }
legend.N = { npc = "N", heals = true, sells = ["potion"] }
legend.K = { chest = ["deep_key"] }
legend.D = { door = "D" }`
	m, _ := Parse("a.map", strings.NewReader("@."))
	bare, _ := NewWorld(m)
	for seed := range uint64(*floorSeeds / 50) {
		dice, files := rand.New(rand.NewPCG(seed, 0)), map[string][]byte{}
		for i := range 400 {
			role, width, glyphs := generate.Roles[i%len(generate.Roles)], 1+dice.IntN(7), "######......../~sgNKD@"
			if role == generate.Boss {
				glyphs = "###.............B>"
			}
			text := fmt.Appendf(nil, "+++\nvault = %q\n%s\n+++\n", role, legend)
			for range 1 + dice.IntN(7) {
				for range width - dice.IntN(8)/7*(width/2) {
					text = append(text, glyphs[dice.IntN(len(glyphs))])
				}
				text = append(text, '\n')
			}
			files[fmt.Sprint(i, ".map")] = text
		}
		d := depthsOf(t, bare.WithVaults(files), "")
		for i, kind := range wiring.FloorKinds {
			soundFloor(t, d, int(seed), 1+(i+int(seed))%5, kind)
		}
	}
}

func TestABossCanBeHurtInAHallThatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	files := vaultFiles(t)
	files["world.toml"] = strings.Replace(files["world.toml"], "size = 2", `phases = [{ below = 100, exposed = "quenched" }]`, 1)
	if _, text, err := vaultWorld(t, folder(t, files)).Floor(1, 5, ""); !strings.Contains(string(text), "[[on]]\nsets = \"quenched\"\n") {
		t.Errorf("%v\n%s", err, text)
	}
}
