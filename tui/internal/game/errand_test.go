package game

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

func (s *scene) clickAt(x, y int) { s.update(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}) }

// follow clicks on a cell, and returns what that does, as far as the first blow: w, a, s and d for steps.
func (s *scene) follow(c grid.Cell) string {
	x, y, _ := s.camera.place(client.SpotOf(c))
	s.clickAt(x+1, y)
	var did strings.Builder
	for last := false; !last && did.Len() < 50; {
		var in rules.Intent
		in, last = s.errand.next(s.play)
		if in.Action == rules.Attack {
			return did.String() + " attack " + in.Dir.String()
		}
		did.WriteString(map[grid.Dir]string{grid.Up: "w", grid.Left: "a", grid.Down: "s", grid.Right: "d"}[in.Dir])
		s.Me.Body.Cell = s.Me.Body.Cell.Step(in.Dir, 1)
	}
	return did.String()
}

func TestAClickFindsItsWay(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		rows  []string
		to    grid.Cell
		reach int
		want  string
	}{
		"round a wall":        {[]string{"@#.", "..."}, grid.Cell{X: 2}, 1, "sddw"},
		"round a portal":      {[]string{"@>.", "..."}, grid.Cell{X: 2}, 1, "sddw"},
		"round a player":      {[]string{"@b.", "..."}, grid.Cell{X: 2}, 1, "sddw"},
		"past one in a lane":  {[]string{"@b."}, grid.Cell{X: 2}, 1, "dd"},
		"into a portal":       {[]string{"@.>"}, grid.Cell{X: 2}, 1, "dd"},
		"up to a person":      {[]string{"@.E."}, grid.Cell{X: 2}, 1, "dd"},
		"nowhere":             {[]string{"@~."}, grid.Cell{X: 2}, 1, ""},
		"up to a monster":     {[]string{"@..r"}, grid.Cell{X: 3}, 1, "dd attack right"},
		"a large one":         {[]string{"..G.", "@..."}, grid.Cell{X: 3}, 1, "d attack right"},
		"into line, for bows": {[]string{"@.~..", "..~.r"}, grid.Cell{X: 4, Y: 1}, 9, "s attack right"},
		"one out of reach":    {[]string{"@~~r"}, grid.Cell{X: 3}, 1, ""},
	} {
		s := newScene(t, c.rows...)
		s.Me.Kit.Ability(rules.Attack).Reach = c.reach
		if got := s.follow(c.to); got != c.want {
			t.Errorf("%s: it did %q; want %q", name, got, c.want)
		}
	}
}

func TestAClickKeepsOffWarningsAndKnowsNothingOfTheDark(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@..#r", "...##")
	s.Object('r').Danger = []grid.Cell{{X: 1}}
	if got := s.follow(grid.Cell{X: 2}); got != "sddw" {
		t.Errorf("beside a warning it did %q", got)
	}
	s = newScene(t, "@"+dots(9)+"#.")
	s.Map.Dark = true
	s.picture()
	if got := s.follow(grid.Cell{X: 11}); !strings.HasPrefix(got, "ddddd") {
		t.Errorf("it did %q, as if it knew of the wall", got)
	}
}

func TestAClickAnswersOnceTheBoxHasSettled(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@E")
	s.Me.Sheet.Offer = &proto.Offer{Id: 1, Title: "Elder", Lines: []string{"Well?"}, Options: []string{"Yes", strings.Repeat("No ", 20) + "thanks", "Later"}}
	s.want("thanks")
	last := s.talk.box.area.Y + s.talk.box.area.H - 2
	if s.clickAt(20, last); s.chose != 0 {
		t.Error("a double click has answered")
	}
	s.talk.box.openedAt -= settleTime
	for up, want := range []int{3, 2, 2, 1, 0} {
		s.chose = 0
		if s.clickAt(20, last-up); s.chose != want {
			t.Errorf("%d rows up answers %d", up, s.chose)
		}
	}
}
