package session

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

// maxCharacters is more than anyone plays, and keeps one key from hoarding names.
const maxCharacters = 100

// welcome tells the client what it can play as.
func (s *session) welcome() error {
	m := &proto.S_Welcome{Guest: s.peer.Key == "", PlayersOnline: uint32(s.hub.Travel.Players()), Motd: s.hub.MOTD}
	if !s.old {
		m.Features, m.WorldTitle = []proto.Feature{proto.Feature_FEATURE_THINGS, proto.Feature_FEATURE_PARTIES, proto.Feature_FEATURE_PERKS, proto.Feature_FEATURE_DEPTHS, proto.Feature_FEATURE_WATCHING, proto.Feature_FEATURE_BUILDING, proto.Feature_FEATURE_OPTIONS}, s.hub.Rooms.Atlas().Rules.Title
		m.Commands, m.Daily = social.Commands(), s.hub.Community.DailyNews(s.ctx)
	}
	characters, err := s.hub.Store.Characters(s.ctx, s.peer.Key)
	if err == nil {
		m.Options, err = s.options()
	}
	if err != nil {
		return s.unavailable(err)
	}
	for _, c := range characters {
		atlas := s.hub.Rooms.Atlas()
		m.Characters = append(m.Characters, &proto.CharacterInfo{
			Name: c.Name, Class: proto.PlayerType(rules.ClassTemplate(c.Class).Subtype()),
			Level: int32(atlas.Rules.Level(c.XP)), RoomTitle: atlas.Title(c.Next().Room),
		})
	}
	if s.suggested, err = s.suggest(); err == nil {
		m.NameAdvice, err = s.adviseOnName(characters)
	}
	if err != nil {
		return s.unavailable(err)
	}
	m.SuggestedName = s.suggested
	return s.reply(&proto.S_Control{Message: &proto.S_Control_Welcome{Welcome: m}})
}

// enter asks for the client's character to be put in the game. The answer comes later.
func (s *session) enter(m *proto.C_Enter) error {
	if s.visit.Load() != nil || s.watcher.Load() != nil {
		return wire.Violation("entered twice")
	}
	class := rules.ClassName(rules.Player + rules.Template(cmp.Or(m.GetClass(), proto.PlayerType_PLAYER_TYPE_KNIGHT)))
	if class == "" {
		return wire.Violation("an unknown class")
	}
	name, err := names.Clean(m.GetName())
	if err != nil {
		return social.BadName(err)
	}
	mine, count, err := s.owned(name)
	id := mine.ID
	switch resuming := m.GetResumeToken() != 0; {
	case err != nil:
		return s.unavailable(err)
	case id == 0 && resuming && s.peer.Key != "":
		return errDeleted
	case id == 0 && count >= maxCharacters:
		return social.UserError(fmt.Sprintf("An account holds at most %d characters. Delete one first.", maxCharacters))
	}
	s.saveOptions()
	newAccount, err := s.mayHaveAccount()
	if err != nil {
		return s.unavailable(err)
	}
	if err = s.player.LoadAccount(); err == nil && id == 0 {
		err = s.player.MayName(name)
	}
	if err == nil {
		err = s.player.FindParty(id)
	}
	if err != nil {
		return s.unavailable(err)
	}
	login := Login{ID: id, Key: s.peer.Key, Name: cmp.Or(mine.Name, name), Class: class, Resuming: m.GetResumeToken() != 0}
	login.Client = room.Client{ResumeToken: cmp.Or(m.GetResumeToken(), rand.Uint64()|1), ViewX: m.GetView().GetX(), ViewY: m.GetView().GetY(), Old: s.old}
	if login.Key == "" {
		login.ID = -1 - rand.Int64N(1<<62)
	}
	s.begin(&entrant{session: s, frames: s.play, login: login, news: s.player.WaitingReports(), newAccount: newAccount})
	return nil
}

// mayHaveAccount refuses a new key from an address that has made too many accounts.
// It reports whether making the peer's is to count against that limit.
func (s *session) mayHaveAccount() (counts bool, err error) {
	if s.peer.Key == "" || !s.hub.Limited(s.peer.Addr) {
		return false, nil
	}
	if keys, err := s.hub.Store.Keys(s.ctx, s.peer.Key); err != nil || len(keys) > 0 {
		return false, err
	}
	if !s.hub.accounts.Has(s.peer.Addr) {
		s.hub.Meter.Refuse("accounts")
		return false, social.UserError("Too many new accounts have come from your address. Please try again later.")
	}
	return true, nil
}

// owned returns the peer's character with the given name, if any, and how many the peer has.
func (s *session) owned(name string) (mine store.Record, count int, err error) {
	characters, err := s.hub.Store.Characters(s.ctx, s.peer.Key)
	if i := slices.IndexFunc(characters, func(r store.Record) bool { return names.Key(r.Name) == names.Key(name) }); i >= 0 {
		mine = characters[i]
	}
	return mine, len(characters), err
}

// delete removes one of the peer's characters, and sends the new list.
func (s *session) delete(name string) error {
	mine, _, err := s.owned(name)
	id := mine.ID
	switch {
	case err != nil:
	case id == 0:
		err = social.UserError("You have no character of that name.")
	case s.hub.Travel.Holds(name):
		err = store.ErrHeld
	default:
		err = s.hub.Store.Delete(s.ctx, id)
	}
	if errors.Is(err, store.ErrHeld) {
		return social.UserError("That character is in the game. Leave with it first.")
	}
	if err != nil {
		return social.Explain(s.ctx, s.log, err)
	}
	s.log.Info("character deleted", "id", id, "key", s.peer.Key)
	return s.welcome()
}
