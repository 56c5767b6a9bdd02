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
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

const (
	// tidyAttempts is how far a suggested name counts up before it takes a random number.
	tidyAttempts = 9
	// maxCharacters is more than anyone plays, and keeps one key from hoarding names.
	maxCharacters = 100
)

// welcome tells the client what it can play as.
func (s *session) welcome() error {
	m := &proto.S_Welcome{Guest: s.peer.Key == "", PlayersOnline: uint32(s.hub.Players()), Motd: s.hub.MOTD}
	characters, err := s.hub.Store.Characters(s.ctx, s.peer.Key)
	if err != nil {
		return s.unavailable(err)
	}
	for _, c := range characters {
		atlas := s.hub.Rooms.Atlas()
		m.Characters = append(m.Characters, &proto.CharacterInfo{
			Name: c.Name, Class: proto.PlayerType(rules.ClassTemplate(c.Class).Subtype()),
			Level: int32(atlas.Rules.Level(c.XP)), RoomTitle: atlas.Title(c.Room),
		})
	}
	for attempt, taken := 1, true; taken; attempt++ {
		if attempt > tidyAttempts {
			attempt += rand.IntN(1000)
		}
		m.SuggestedName = names.Suggest(s.wish, attempt)
		if _, taken, err = s.hub.Store.Find(s.ctx, m.SuggestedName); err != nil {
			return s.unavailable(err)
		}
		taken = taken || s.hub.find(names.Key(m.SuggestedName)) != nil
	}
	return s.reply(&proto.S_Control{Message: &proto.S_Control_Welcome{Welcome: m}})
}

// enter puts the client's character in the game.
func (s *session) enter(m *proto.C_Enter) error {
	if s.avatar.Load() != nil {
		return wire.Violation("entered twice")
	}
	class := rules.ClassName(rules.Player + rules.Template(cmp.Or(m.GetClass(), proto.PlayerType_PLAYER_TYPE_KNIGHT)))
	if class == "" {
		return wire.Violation("an unknown class")
	}
	name, err := names.Clean(m.GetName())
	if err != nil {
		return userError("That name will not do: " + err.Error() + ".")
	}
	mine, count, err := s.owned(name)
	id := mine.ID
	newAccount := count == 0 && s.peer.Key != "" && s.hub.Limited(s.peer.Addr)
	switch resuming := m.GetResumeToken() != 0; {
	case err != nil:
		return s.unavailable(err)
	case id == 0 && resuming && s.peer.Key != "":
		return Farewell{Reason: "This server no longer has your character."}
	case id == 0 && count >= maxCharacters:
		return userError(fmt.Sprintf("An account holds at most %d characters. Delete one first.", maxCharacters))
	case newAccount && !s.hub.accounts.Has(s.peer.Addr):
		s.hub.Meter.Refuse("accounts")
		return userError("Too many new accounts have come from your address. Please try again later.")
	}
	ignored, err := s.hub.Store.Ignored(s.ctx, s.peer.Key)
	if err != nil {
		return s.unavailable(err)
	}
	a := newAvatar(s, cmp.Or(mine.Name, name), m)
	if err := s.takeOver(a, id != 0, m.GetResumeToken() != 0); err != nil {
		return err
	}
	record, err := s.load(id, name, class)
	if err != nil {
		s.hub.delist(a)
		if id == 0 {
			return s.explain(err)
		}
		return s.unavailable(err)
	}
	if newAccount {
		s.hub.accounts.Take(s.peer.Addr)
	}
	a.start(record, ignored)
	return nil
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
		err = userError("You have no character of that name.")
	default:
		if _, online := s.hub.Seek(name); online {
			return userError("That character is in the game. Leave with it first.")
		}
		err = s.hub.Store.Delete(s.ctx, id)
	}
	if err != nil {
		return s.explain(err)
	}
	s.log.Info("character deleted", "id", id, "key", s.peer.Key)
	return s.welcome()
}

func nameTaken(name string) error {
	return userError("The name " + name + " is taken. Please choose another.")
}

// takeOver puts a online, in place of the character's older connection if there is one.
func (s *session) takeOver(a *avatar, owned, resuming bool) error {
	elsewhere := Query{Name: a.name, Yield: owned}
	if resuming {
		elsewhere.Token = a.token
	}
	if held := len(s.hub.askPeers(elsewhere)) > 0; held && owned {
		return Farewell{Reason: replacedReason}
	} else if held {
		return nameTaken(a.name)
	}
	for {
		holder, err := s.hub.enlist(a)
		switch {
		case holder == nil:
			return err
		case !owned:
			return nameTaken(a.name)
		case resuming && holder.token != a.token:
			return Farewell{Reason: replacedReason}
		}
		holder.replace()
		select {
		case <-holder.done:
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
}

// load returns the character with the given id, or a new one if id is 0.
func (s *session) load(id int64, name, class string) (r store.Record, err error) {
	if s.peer.Key == "" {
		_, taken, err := s.hub.Store.Find(s.ctx, name)
		if taken {
			err = nameTaken(name)
		}
		r.Character = world.Character{ID: -1 - rand.Int64N(1<<62), Name: name, Class: class}
		return r, err
	}
	if id == 0 {
		if id, err = s.hub.Store.Create(s.ctx, s.peer.Key, name, class); errors.Is(err, store.ErrNameTaken) {
			return r, nameTaken(name)
		} else if err != nil {
			return r, err
		}
	}
	return s.hub.Store.Claim(s.ctx, id)
}
