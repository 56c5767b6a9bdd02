package maps

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/internal/worldfiles"
)

var (
	toys     = flag.Uint64("worlds", 200, "how many random worlds to check against a search")
	firstToy = flag.Uint64("first-world", 0, "the seed of the first random world")
	misses   = flag.Bool("misses", false, "show the impossible random worlds that the check passes")
)

// A search gives up after this many states. What it has done by then still counts.
const maxLoneStates, maxPairStates = 20_000, 2000

// asides are words of the findings that are about none of the things that impossibility names.
var asides = []string{"shut a lone player in", "nobody can open", "nobody can say"}

// checkInMemory returns the findings of a world, given as its files by name.
func checkInMemory(t testing.TB, c Checker, texts map[string]string) (all []Finding) {
	t.Helper()
	files := &worldfiles.Files{RulesFile: worldfiles.RulesName, Rules: []byte(texts[worldfiles.RulesName])}
	files.Maps = slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(name string) bool { return name == files.RulesFile })
	files.Open = func(name string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(texts[name])), nil }
	reports, err := c.checkFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range reports {
		all = append(all, r.Findings...)
	}
	return all
}

// disproves reports whether a search has done what a finding calls impossible.
func (s *search) disproves(f Finding) bool {
	place := landmark{int8(f.File[1] - '0'), spot{int8(f.Cell.X), int8(f.Cell.Y)}}
	if strings.HasPrefix(f.Text, "nobody can say") { // any of its choices may be the one
		return s.players == 1 && !slices.ContainsFunc(s.rooms[place.room].at(place.spot).choices, func(c *piece) bool { return !s.happened[c] })
	}
	if strings.HasPrefix(f.Text, "nobody can open") {
		return s.players == 1 && s.happened[s.rooms[place.room].at(place.spot)]
	}
	switch f.Code {
	case "locked-out":
		return s.passed[place]
	case "needs-company":
		if f.OnGrid {
			return s.players == 1 && s.passed[place]
		} else if s.players > 1 {
			return false
		}
	case "dead-end":
		if strings.Contains(f.Text, "shut a lone player in") {
			return s.players == 1 && s.whole && s.passed[place] && !s.stranded[place.room]
		}
		return s.players == 1 && s.returns[place]
	}
	_, id, _ := strings.Cut(f.Text, `the quest "q`)
	return int(id[0]-'0') < s.quests
}

// impossibility names something that a whole search has not been able to do, or returns "".
func (s *search) impossibility() string {
	for place := range s.met {
		if !s.passed[place] && s.rooms[place.room].at(place.spot).when != nil || !s.passed[place] && s.kindAt(place.room, place.spot) == "door" {
			return fmt.Sprint("passing ", place)
		}
	}
	for place, returns := range s.returns {
		if !returns {
			return fmt.Sprint("returning from ", place)
		}
	}
	if s.quests < len(s.toy.quests) {
		return fmt.Sprint("quest ", s.quests)
	}
	return ""
}

func TestCheckNeverCallsImpossibleWhatASearchCanDo(t *testing.T) {
	t.Parallel()
	tally := map[string]int{}
	for seed := *firstToy; seed < *firstToy+*toys; seed++ {
		world := randomToy(seed)
		files := world.files()
		findings, lone := checkInMemory(t, Checker{}, files), world.search(1, maxLoneStates)
		searches, codes := []*search{lone}, map[string]bool{}
		for _, f := range findings {
			codes[f.Code] = true
		}
		if codes["locked-out"] || codes["quest"] {
			searches = append(searches, world.search(2, maxPairStates))
			tally[fmt.Sprint("searched for two, whole: ", searches[1].whole)]++
		}
		verdict := "passed"
		for _, f := range findings {
			switch f.Code {
			case "locked-out", "needs-company", "dead-end", "quest":
				if !slices.ContainsFunc(asides, func(kind string) bool { return strings.Contains(f.Text, kind) }) {
					verdict = "caught"
				}
				if slices.ContainsFunc(searches, func(s *search) bool { return s.disproves(f) }) {
					t.Errorf("seed %d: a search disproves %v\n%s", seed, f, listing(files))
				}
			case "unreachable", "unreachable-portal", "trapped", "no-way-in":
			default:
				t.Fatalf("seed %d is not well made: %v\n%s", seed, f, listing(files))
			}
		}
		for _, kind := range asides {
			if strings.Contains(transcript(findings), kind) {
				tally[kind]++
			}
		}
		for code := range codes {
			tally[code]++
		}
		switch cannot := lone.impossibility(); {
		case !lone.whole:
			tally["too large to search"]++
		case cannot == "":
			tally["possible"]++
		case verdict == "passed" && (codes["unreachable"] || codes["unreachable-portal"] || codes["trapped"] || codes["no-way-in"]):
			tally["impossible, caught by reach"]++
		default:
			tally["impossible, "+verdict]++
			if verdict == "passed" && *misses {
				t.Logf("seed %d: the check misses %s\n%s", seed, cannot, listing(files))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%6d %s", tally[name], name)
	}
	for name, percent := range map[string]int{"possible": 25, "impossible, caught": 25, "locked-out": 10, "needs-company": 2, "dead-end": 3, asides[0]: 1, "quest": 1} {
		if tally[name]*100 < percent*int(*toys) {
			t.Errorf("fewer than %d%% of the worlds are %s", percent, name)
		}
	}
	if tally["impossible, passed"]*4 > tally["impossible, caught"] {
		t.Error("the check misses over a fifth of the impossible worlds")
	}
}

func listing(files map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text += "-- " + name + " --\n" + strings.TrimPrefix(files[name], toyRules)
	}
	return text
}
