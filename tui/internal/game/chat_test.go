package game

import (
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

func chatScene(t *testing.T) *scene {
	t.Helper()
	s := newScene(t, "@..c....b")
	s.Party = []*proto.PartyMember{{Name: "Bea"}}
	for _, name := range []string{"invite", "ignore", "help", "who"} {
		s.Welcome.Commands = append(s.Welcome.Commands, &proto.CommandInfo{Name: name, Usage: "NAME", About: "does what " + name + " has always done, more or less"})
	}
	s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_WORLD, From: "Björn", Text: "hello"})
	return s
}

func TestTabCompletes(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		"/i\t": "/ignore ", "/i\t\t": "/invite ", "/i\t\t\t": "/ignore ", "/inv\t\t": "/invite Bea ", "/inv\t\t\t": "/invite cat ",
		"\rhi b\t\t": "hi bob ", "\rhi B\t\t\tok": "hi Björn ok", "/help w\t": "/help who ", "/zz\t": "/zz", "\ra\t": "a",
	} {
		s := chatScene(t)
		if s.keys(keys); s.chat.field.Value() != want {
			t.Errorf("%q gives %q, not %q", keys, s.chat.field.Value(), want)
		}
	}
}

func TestGivingFillsInTheLine(t *testing.T) {
	t.Parallel()
	s := chatScene(t)
	s.Me.Sheet.Items = []*proto.ItemInfo{{ItemId: "bone_key", TemplateId: uint32(rules.Key)}, {ItemId: "potion", Name: "Potion", TemplateId: uint32(rules.Potion)}}
	s.keys("ig")
	s.wantNo("give")
	s.keys("sg")
	s.want("Say: /give Bea Potion", "Tab: cat  bob  Björn")
	s.keys("\t")
	s.want("Say: /give cat Potion")
}

func TestTheCommandsScrollInASmallWindow(t *testing.T) {
	t.Parallel()
	s := chatScene(t)
	s.width, s.height = 40, 12
	s.keys("/help\r")
	s.want("/invite NAME", "(3 more)", "╰")
	s.press(tea.Key{Code: tea.KeyPgDown})
	s.want("/who NAME", "does what who", "╰")
	s.keys("\x1b")
	s.wantNo("Commands")
}

func TestOnlyTheServerCanInvite(t *testing.T) {
	t.Parallel()
	s := chatScene(t)
	s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, From: "bob", Text: "cat invites you"})
	s.wantNo("/accept")
	s.hear(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: "cat invites you"})
	s.want("cat invites you to a party. Type /accept")
	s.keys("\x1b")
	s.wantNo("/accept")
}

func TestALineTypedBetweenRoomsWaitsForTheNext(t *testing.T) {
	t.Parallel()
	s := chatScene(t)
	s.frame(&proto.S_Frame{Leave: new(proto.S_LeaveGame)})
	s.keys("/stuck\r\rhello\r")
	if s.wantNo("Say:"); len(s.said) > 0 {
		t.Fatalf("%q has gone to no room", s.said)
	}
	s.Apply(&proto.S_Frame{Me: &proto.MyState{Hp: 1, Sheet: s.Me.Sheet}, Enter: &proto.S_EnterGame{Player: &proto.ObjectInfo{ObjectId: myID}, Kit: new(proto.Kit)}}, s.Map, s.Now())
	s.advance()
	s.frame(&proto.S_Frame{Leave: &proto.S_LeaveGame{Reason: "This room is restarting"}})
	if s.keys("/who\r"); !slices.Equal(s.said, []string{"/stuck", "hello", "/who"}) {
		t.Errorf("she has said %q", s.said)
	}
}

func TestEndingARunTakesAYes(t *testing.T) {
	t.Parallel()
	s := chatScene(t)
	s.Me.Sheet.Run = &proto.Run{Depth: 1}
	s.keys("/giveup\r")
	s.want("Press y to end your run.")
	if s.keys("\r\x1by"); len(s.said) > 0 {
		t.Fatalf("without a yes she has said %q", s.said)
	}
	if s.keys("/giveup\ry"); !slices.Equal(s.said, []string{"/giveup"}) {
		t.Errorf("she has said %q", s.said)
	}
}

func TestHelpKeepsThePartyForThoseInOne(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.b")
	s.keys("?")
	s.wantNo("call your party")
	s.wantNo("downed")
	s.Party = []*proto.PartyMember{{Name: "bob"}}
	s.advance()
	s.keys("\x1b?")
	s.want("call your party", "downed")
}
