package maps

import (
	"os"
	"regexp"
	"testing"
)

func TestTutorialPassesTheCheck(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/maps.md")
	if err != nil {
		t.Fatal(err)
	}
	drawn := regexp.MustCompile("(?s)```\r?\n([#+].*?)```").FindAllStringSubmatch(string(page), -1)
	if len(drawn) != 3 {
		t.Fatalf("the tutorial draws %d maps, not 3", len(drawn))
	}
	for _, files := range []map[string]string{{"hall.map": drawn[0][1]}, {"crypt.map": drawn[1][1], "hall.map": drawn[2][1]}} {
		reports, err := Checker{}.Check(folder(t, files))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range reports {
			for _, f := range r.Findings {
				t.Error(f)
			}
		}
	}
}
