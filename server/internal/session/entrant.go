package session

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/world"
)

// entrant joins a session to Travel, for one request to enter. It is the visit's Conn.
type entrant struct {
	*session
	// frames is the session's play outbox. In a crowd, each pointer on the way to it is a cache miss.
	frames *wire.Outbox
	login  Login
	// news is for the player once it has entered, if it is not empty.
	news       string
	newAccount bool
	entered    bool
	// taped is the floor that is being recorded, or nil.
	taped atomic.Pointer[tape]
	// ended is done once the visit is, by finish.
	ended  context.Context
	finish context.CancelFunc
}

// begin starts a visit, which ends with the session.
func (s *session) begin(e *entrant) {
	e.ended, e.finish = context.WithCancel(context.Background())
	v := s.hub.Travel.NewVisit(e.login, e)
	s.visit.Store(v)
	s.visiting.Add(1)
	v.Begin()
	stop := context.AfterFunc(s.ctx, func() { v.Leave(parting(context.Cause(s.ctx))) })
	context.AfterFunc(e.ended, func() {
		stop()
		s.visiting.Done()
	})
}

// parting returns how a body leaves when its connection ends for a cause.
func parting(cause error) room.Parting {
	if cause == errQuit {
		return room.Quit
	}
	if farewell, _ := errors.AsType[Farewell](cause); farewell.AtOnce {
		return room.Closed
	}
	return room.Dropped
}

func (e *entrant) Frame(encoded []byte) {
	if !e.frames.SendEncoded(encoded) {
		e.end(errBackedUp)
	}
}

func (e *entrant) Inform(text string) { e.player.Inform(text) }

func (e *entrant) Entered(c world.Character) {
	e.entered = true
	if e.newAccount {
		e.hub.accounts.Take(e.peer.Addr)
	}
	e.player.Enter(c)
	if e.news != "" {
		e.player.Inform(e.news)
	}
	e.character.Store(c.ID)
	if e.hub.Store.Health().AtRisk && c.ID > 0 {
		e.player.Inform(riskNotice)
	}
	e.log.Info("player entered", "name", c.Name, "key", e.peer.Key)
}

func (e *entrant) Present(in world.RoomID, s room.Snapshot) {
	e.player.Update(in, s)
	e.record(in, s.Character)
}

func (e *entrant) Company() social.Company { return e.player.Company() }

func (e *entrant) StartRun(daily bool) (world.RoomID, error) { return e.player.StartRun(daily) }

func (e *entrant) End(cause error) { e.end(cause) }

func (e *entrant) Done(refused error) {
	defer e.finish()
	if e.entered {
		e.player.Leave()
		e.log.Info("player left", "name", e.login.Name)
	}
	if refused == nil {
		return
	}
	if _, final := errors.AsType[Farewell](refused); !final && e.login.owned() {
		refused = e.unavailable(refused)
	} else if !final {
		refused = social.Explain(e.ctx, e.log, refused)
	}
	e.visit.Store(nil)
	if err := e.answer(refused); err != nil {
		e.end(err)
	}
}

// Chat implements social.Conn.
func (s *session) Chat(m *proto.S_Chat) {
	if s.partyless {
		m = room.TranslateChat(m)
	}
	if m != nil {
		s.chat.Send(m)
	}
}

// Regroup implements social.Conn.
func (s *session) Regroup() {
	if v := s.visit.Load(); v != nil {
		v.Regroup()
	}
}

// Follow implements social.Conn.
func (s *session) Follow(name string, to world.RoomID) {
	if v := s.visit.Load(); v != nil {
		v.Follow(name, to)
	}
}

// Order implements social.Conn.
func (s *session) Order(o room.Order) {
	if v := s.visit.Load(); v != nil {
		v.Order(o)
	}
}

// Choose implements social.Conn.
func (s *session) Choose(option uint32) {
	if v := s.visit.Load(); v != nil {
		v.Send(&proto.C_Play{Choose: &proto.C_Choose{Option: option}})
	}
}
