package art

import (
	"go/scanner"
	gotoken "go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/cango/cango/internal/screen"
)

// Some art is only seen in a fight or on a lost link, so this reads the source instead of a screen.
func TestAllArtHasAStandIn(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../*/*.go")
	if err != nil || len(files) == 0 {
		t.Fatal("found no source:", err)
	}
	for _, file := range files {
		if dir := filepath.Base(filepath.Dir(file)); dir != "art" && dir != "game" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var s scanner.Scanner
		s.Init(gotoken.NewFileSet().AddFile(file, -1, len(source)), source, nil, 0)
		for _, kind, text := s.Scan(); kind != gotoken.EOF; _, kind, text = s.Scan() {
			for _, r := range text {
				if r > unicode.MaxASCII && standIns[r] == 0 {
					t.Errorf("%s draws %c, which has no stand-in", file, r)
				}
			}
		}
	}
}

func TestAnEllipsisIsNeverAFullStop(t *testing.T) {
	t.Parallel()
	b := screen.Render("Smo… Werewolf, wait…    |")
	if ToASCII(b); strings.TrimSpace(b.String()) != "Smo~ Werewolf, wait...  |" {
		t.Errorf("got %q", b.String())
	}
}
