package session

import (
	"errors"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/social"
)

// How many messages a second each stream is read at, and how many may come at
// once. Honest clients stay far below; a flood only slows its sender.
const (
	controlRate, controlBurst = 10, 40
	playRate, playBurst       = 200, 200
	mapRate, mapBurst         = 2, 20
)

// maxCorrections is the most that one message can truly report: one for each command it had waiting.
const maxCorrections = 32

// pace waits until the limiter allows one more message.
func (s *session) pace(l *rate.Limiter) error {
	if l.Allow() {
		return nil
	}
	return l.Wait(s.ctx)
}

func (s *session) readControl(stream *wire.Stream) error {
	s.control.Attach(stream)
	var m proto.C_Control
	if err := stream.Read(&m); err != nil {
		return err
	}
	if m.GetHello() == nil {
		return wire.Violation("the first control message was not a hello")
	}
	err := s.takePlace()
	if err == nil {
		err = s.greet(m.GetHello())
	}
	for limiter := rate.NewLimiter(controlRate, controlBurst); err == nil; {
		s.watchdog.Reset(silenceTimeout)
		if s.hasOptions && s.admitted.Load() {
			stream.Allow(limits.OptionsBytes)
		}
		if err = stream.Read(&m); err == nil {
			err = s.pace(limiter)
		}
		if err == nil {
			err = s.handleControl(&m)
		}
	}
	return err
}

func (s *session) handleControl(m *proto.C_Control) error {
	if m.GetPing() == nil && m.GetList() == nil {
		s.active.Store(true)
	}
	if !s.admitted.Load() && m.GetHello() == nil && m.GetPing() == nil && m.GetGoodbye() == nil {
		return wire.Violation("the password was not given")
	}
	switch m := m.GetMessage().(type) {
	case *proto.C_Control_Hello:
		return s.greet(m.Hello)
	case *proto.C_Control_Ping:
		s.player.Pulse()
		return s.reply(&proto.S_Control{Message: &proto.S_Control_Pong{Pong: &proto.S_Pong{Token: m.Ping.GetToken()}}})
	case *proto.C_Control_Enter:
		return s.answer(s.enter(m.Enter))
	case *proto.C_Control_Delete:
		return s.answer(s.delete(m.Delete.GetName()))
	case *proto.C_Control_Watch:
		return s.asWatcher(func(w *watcher) error { return w.turnTo(m.Watch) })
	case *proto.C_Control_List:
		return s.asWatcher((*watcher).list)
	case *proto.C_Control_Options:
		return s.takeOptions(m.Options)
	case *proto.C_Control_Goodbye:
		return errQuit
	}
	return wire.Violation("an unexpected control message")
}

// unavailable ends a session that cannot begin without the store.
func (s *session) unavailable(err error) error {
	if _, ok := errors.AsType[social.UserError](err); ok || err == nil {
		return err
	}
	return Farewell{Reason: string(social.Explain(s.ctx, s.log, err)), Retry: true}
}

// answer passes a refusal on to the client, and returns any other error.
func (s *session) answer(err error) error {
	if r, ok := errors.AsType[social.UserError](err); ok {
		return s.reply(&proto.S_Control{Message: &proto.S_Control_Refused{Refused: &proto.S_Refused{Reason: string(r)}}})
	}
	return err
}

func (s *session) reply(m *proto.S_Control) error {
	if !s.control.Send(m) {
		return errBackedUp
	}
	return nil
}

func (s *session) readPlay(stream *wire.Stream) error {
	s.play.Attach(stream)
	limiter := rate.NewLimiter(playRate, playBurst)
	for {
		m := new(proto.C_Play) // the room keeps it
		if err := stream.Read(m); err != nil {
			return err
		}
		v, w := s.visit.Load(), s.watcher.Load()
		if v == nil && w == nil {
			return wire.Violation("a play message came before entering")
		}
		if err := s.pace(limiter); err != nil {
			return err
		}
		if w != nil {
			w.send(m)
			continue
		}
		if m.GetCommand() != nil || m.GetSync() != 0 || m.GetChoose() != nil {
			s.active.Store(true)
		}
		if n := m.GetCorrections(); n > 0 {
			s.hub.Meter.Corrections.Add(float64(min(n, maxCorrections)))
		}
		v.Send(m)
	}
}

func (s *session) readChat(stream *wire.Stream) error {
	s.chat.Attach(stream)
	limiter := rate.NewLimiter(controlRate, controlBurst)
	for {
		var m proto.C_Chat
		if err := stream.Read(&m); err != nil {
			return err
		}
		if s.player.Presence().Name == "" {
			return wire.Violation("chat came before entering")
		}
		if err := s.pace(limiter); err != nil {
			return err
		}
		s.active.Store(true)
		s.player.Say(m.GetText())
		s.chat.Send(&proto.S_Chat{Ack: true})
	}
}

func (s *session) readMapRequests(stream *wire.Stream) error {
	limiter := rate.NewLimiter(mapRate, mapBurst)
	for {
		var m proto.C_GetMap
		if err := stream.Read(&m); err != nil {
			return err
		}
		if err := s.pace(limiter); err != nil {
			return err
		}
		var packed []byte
		switch v, w, hashed := s.visit.Load(), s.watcher.Load(), len(m.GetHash()) == len(wire.MapHash{}); {
		case v != nil && hashed:
			packed = v.Packed(wire.MapHash(m.GetHash()))
		case w != nil && hashed:
			packed = w.packed(wire.MapHash(m.GetHash()), s.hub.Rooms.Atlas())
		case w != nil:
			packed = s.player.KeptRun(uint64(m.GetDay()), m.GetName())
		default:
			return wire.Violation("a map was asked for that was never named")
		}
		for last := false; !last; {
			n := min(len(packed), wire.MapPiece)
			last = n == len(packed)
			if err := stream.Write(&proto.S_MapPiece{Data: packed[:n], Last: last}); err != nil {
				return err
			}
			packed = packed[n:]
		}
	}
}
