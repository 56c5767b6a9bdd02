package game

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/input"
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

func TestADoubleClickOnAPickedRowActsOnce(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := newScene(t, "@")
		s.keys("o")
		x, y := s.find("QWERTY")
		s.clickAt(x, y)
		s.clickAt(x, y)
		s.want("AZERTY")
		time.Sleep(time.Second)
		s.clickAt(s.find("◂"))
		s.want("◂ QWERTY")
	})
}

func TestADoubleClickActsOnceOnTheTitleToo(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		title := newTitle(&client.Client{Welcome: new(proto.S_Welcome), Replica: client.NewReplica(nil)}, Options{}, new(Preferences))
		doubleClick := func(x, y int) {
			time.Sleep(time.Second)
			for range 2 {
				title.update(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
				title.draw(screen.NewBuffer(80, 24))
			}
		}
		title.press(tea.Key{Code: tea.KeyUp})
		title.draw(screen.NewBuffer(80, 24))
		options := title.spots[slices.IndexFunc(title.spots, func(s titleSpot) bool { return s.row == title.row })]
		if doubleClick(options.X, options.Y); title.options == nil || title.options.row != 0 {
			t.Fatalf("the second click has reached the options: %+v", title.options)
		}
		if doubleClick(title.options.list.X, title.options.list.Y); title.prefs.keys.Layout() != input.AZERTY {
			t.Errorf("the keyboard has gone on to %s", input.Layouts[title.prefs.keys.Layout()])
		}
	})
}

func TestADoubleClickWearsGearThatItsDescriptionPushesUp(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		for i := range 30 {
			s.Me.Sheet.Items = append(s.Me.Sheet.Items, &proto.ItemInfo{Name: "Jar", ItemId: "jar"})
			if i == 3 {
				s.Me.Sheet.Items = append(s.Me.Sheet.Items, &proto.ItemInfo{Name: "Axe", ItemId: "axe", TemplateId: uint32(rules.Weapon), Rarity: "fine"})
			}
		}
		s.keys("i")
		x, y := s.find("Axe")
		s.clickAt(x, y)
		s.picture()
		if s.clickAt(x, y); len(s.sent) != 1 || s.sent[0].GetItem().GetItemId() != "axe" {
			t.Errorf("at %d columns it sent %v", s.width, s.sent)
		}
	})
}

func TestTheWheelTurnsThePagesOfAShop(t *testing.T) {
	t.Parallel()
	s, speech := newScene(t, "@E"), new(proto.S_Talk)
	s.width, s.height = 40, 12
	for i := range maxAnswers {
		speech.Wares = append(speech.Wares, &proto.ItemInfo{Name: fmt.Sprint("Ware", i+1), About: "rare, random perks"})
	}
	s.talk.hear('E', speech)
	x, y := s.find("1 Ware1")
	s.update(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelUp})
	s.want("9 Ware9")
	s.update(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown})
	s.want("1 Ware1")
}
