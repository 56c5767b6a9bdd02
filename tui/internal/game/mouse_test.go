package game

import (
	"fmt"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/proto"
)

// clickTwice turns the wheel to the end of a list, and then double-clicks on the row with some text.
func (s *scene) clickTwice(text string) {
	s.t.Helper()
	s.update(tea.MouseWheelMsg{Button: tea.MouseWheelUp})
	x, y := s.find(text)
	if s.clickAt(x, y); len(s.sent) > 0 || s.followed != "" {
		s.t.Error("one click has done more than pick")
	}
	s.want("▸ " + text)
	s.clickAt(x, y)
}

func TestADoubleClickUsesAnItemOfAFullBag(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		for i := range 30 {
			s.Me.Sheet.Items = append(s.Me.Sheet.Items, &proto.ItemInfo{ItemId: fmt.Sprint("jar", i), Name: fmt.Sprint("Jar ", i)})
		}
		s.keys("i")
		if s.clickTwice("Jar 26"); len(s.sent) != 1 || s.sent[0].GetItem().GetItemId() != "jar26" {
			t.Errorf("at %d columns it sent %v", s.width, s.sent)
		}
	})
}

func TestADoubleClickFollowsALineOfALongJournal(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		for i := range 12 {
			s.Me.Sheet.Journal = append(s.Me.Sheet.Journal, &proto.QuestLine{Line: fmt.Sprint("tale", i), Title: fmt.Sprint("Tale ", i), Goal: "Go on"})
		}
		s.height = 24 // for more than one line to show
		s.keys("n")
		if s.clickTwice("Tale 9"); s.followed != "tale9" {
			t.Errorf("at %d columns it follows %q", s.width, s.followed)
		}
	})
}

func TestAClickedOptionStaysUnderThePointer(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.keys("o")
		s.picture()
		rows := s.overlay.(*optionsMenu).list
		last := rows.Y + rows.H - 1
		s.clickAt(rows.X, last)
		if _, y := s.find("▸ "); y != last {
			t.Errorf("at %d columns the row has gone from line %d to %d", s.width, last, y)
		}
	})
}
