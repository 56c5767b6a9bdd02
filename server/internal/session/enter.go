package session

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/cango/cango/internal/names"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// tidyAttempts is how far a suggested name counts up before it takes a random number.
const tidyAttempts = 9

// welcome tells the client what it can play as.
func (s *session) welcome(wish string) error {
	m := &proto.S_Welcome{Guest: s.peer.Key == "", PlayersOnline: uint32(s.hub.Players())}
	characters, err := s.hub.Store.Characters(s.ctx, s.peer.Key)
	if err != nil {
		return err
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
		m.SuggestedName = names.Suggest(wish, attempt)
		if taken, err = s.hub.Store.NameTaken(s.ctx, m.SuggestedName); err != nil {
			return err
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
		return refusal("That name will not do: " + err.Error() + ".")
	}
	id, err := s.owned(name)
	if err != nil {
		return err
	}
	a := newAvatar(s, name, m)
	if err := s.takeOver(a, id != 0, m.GetResumeToken() != 0); err != nil {
		return err
	}
	c, err := s.load(id, name, class)
	if err != nil {
		s.hub.delist(a)
		return err
	}
	a.start(c)
	return nil
}

// owned returns the id of the peer's character with the given name, or 0.
func (s *session) owned(name string) (int64, error) {
	characters, err := s.hub.Store.Characters(s.ctx, s.peer.Key)
	i := slices.IndexFunc(characters, func(c world.Character) bool { return names.Key(c.Name) == names.Key(name) })
	if i < 0 {
		return 0, err
	}
	return characters[i].ID, nil
}

func nameTaken(name string) error {
	return refusal("The name " + name + " is taken. Please choose another.")
}

// takeOver puts a online, in place of the character's older connection if there is one.
func (s *session) takeOver(a *avatar, owned, resuming bool) error {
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
func (s *session) load(id int64, name, class string) (c world.Character, err error) {
	if s.peer.Key == "" {
		taken, err := s.hub.Store.NameTaken(s.ctx, name)
		if taken {
			err = nameTaken(name)
		}
		return world.Character{ID: -1 - rand.Int64N(1<<62), Name: name, Class: class}, err
	}
	if id == 0 {
		if id, err = s.hub.Store.Create(s.ctx, s.peer.Key, name, class); errors.Is(err, store.ErrNameTaken) {
			return c, nameTaken(name)
		} else if err != nil {
			return c, err
		}
	}
	return s.hub.Store.Claim(s.ctx, id)
}
