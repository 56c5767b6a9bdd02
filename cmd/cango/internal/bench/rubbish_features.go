package bench

import (
	"fmt"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// This file has the rubbish that needs a feature of the protocol.

// features returns most of them, and perhaps one that does not exist.
func (l *litterer) features() (some []proto.Feature) {
	for f := range len(proto.Feature_name) + 1 {
		if l.random.IntN(4) != 0 {
			some = append(some, proto.Feature(f))
		}
	}
	return some
}

func (l *litterer) oneOf(words string) string {
	all := strings.Fields(words)
	return all[l.random.IntN(len(all))]
}

// wildWord never names an honest player, whose keepsakes are counted.
func (l *litterer) wildWord() string {
	switch l.random.IntN(4) {
	case 0:
		return fmt.Sprint("rubbish", l.random.IntN(litterers))
	case 1:
		return fmt.Sprint(int64(l.wild()))
	case 2:
		return l.oneOf("gold keepsake0 daily yesterday 0000-00-00 -1,-1 yard yard.map absent.map world.toml vaults/absent.map")
	}
	return strings.ToValidUTF8(string(l.noise(limits.OptionKey)), "?")
}

func (l *litterer) wildLine() string {
	if l.random.IntN(4) == 0 {
		return strings.ToValidUTF8(string(l.noise(wire.MaxChat)), "/")
	}
	line := "/" + l.oneOf("invite accept leave p join call give depths daily private stuck swap giveup choose top report edit history me")
	for range l.random.IntN(4) {
		line += " " + l.wildWord()
	}
	return line
}

// wildWatching turns from player to player, tries to play them, and sends options and asks for recordings of any kind.
func (l *litterer) wildWatching(link *wire.Link) {
	s, err := greet(link, l.features()...)
	for seq := uint32(1); err == nil && seq < flood; seq++ {
		view := &proto.Viewport{X: uint32(l.wild()), Y: uint32(l.wild())}
		watch := &proto.C_Watch{Name: fmt.Sprint("honest", l.random.IntN(8)), View: view}
		err = s[control].Write(&proto.C_Control{Message: &proto.C_Control_Watch{Watch: watch}})
		if seq == 1 { // or what follows would come before there is a watcher
			_ = s[control].Write(&proto.C_Control{Message: &proto.C_Control_List{List: new(proto.C_List)}})
			err = readAnswer(s[control])
		}
		options := &proto.Options{Values: map[string]string{}}
		for range l.random.IntN(limits.Options + 2) {
			options.Values[fmt.Sprint(l.wild())] = l.wildWord()
		}
		_ = s[control].Write(&proto.C_Control{Message: &proto.C_Control_Options{Options: options}})
		_ = s[play].Write(&proto.C_Play{Command: l.wildCommand(nil, seq), View: view, FramesRead: uint32(l.wild()), Overview: true})
		_ = s[chat].Write(&proto.C_Chat{Text: l.wildLine()})
		_ = s[proto.StreamKind_STREAM_KIND_MAP].Write(&proto.C_GetMap{Hash: l.noise(40), Day: uint32(l.wild()), Name: l.wildWord()})
	}
}

// wildEdits asks for the editor, with the role or without, and sends it requests that make no sense, and then noise.
func (l *litterer) wildEdits(link *wire.Link) {
	s, err := greet(link, proto.Feature_FEATURE_BUILDING)
	if err != nil || askToEnter(s, l.name) != nil || s[play].Read(new(proto.S_Frame)) != nil {
		return
	}
	_ = s[chat].Write(&proto.C_Chat{Text: "/edit absent.map"})
	_ = s[chat].Read(new(proto.S_Chat))
	edit, err := link.Open(proto.StreamKind_STREAM_KIND_EDIT)
	for n := 0; err == nil && n < flood/10; n++ {
		request := &proto.C_Edit{Verb: proto.EditVerb(l.random.IntN(len(proto.EditVerb_name) + 1)), Name: l.wildWord(), Data: l.noise(maxNoise)}
		for range l.random.IntN(3) {
			request.Changes = append(request.Changes, &proto.EditChange{
				Name: l.wildWord(), Revision: strings.Repeat("0", l.random.IntN(2)), Data: l.noise(maxNoise), Delete: l.random.IntN(4) == 0,
			})
		}
		err = edit.WritePieces(request, limits.MessageBytes/2)
	}
	if err == nil {
		_ = edit.Write(&proto.EditPiece{Data: l.noise(limits.MessageBytes), Last: l.random.IntN(2) == 0})
	}
}
