package session

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/store"
)

const (
	fullReason = "The server is full. Please try again later."
	// spareSessions, with as many again as there may be players, can wait at the title screen.
	spareSessions = 32
	// An address may guess wrongly at the password or at link codes this often,
	// and earns one more guess in each interval.
	maxGuesses, guessInterval = 5, 2 * time.Minute
)

var errNeedsPassword = errors.New("needs the password")

// Limited reports whether the limits for each address apply to addr.
func (h *Hub) Limited(addr net.Addr) bool {
	ip := quota.IP(addr)
	return ip.IsValid() && (h.Limits.Loopback || !ip.IsLoopback())
}

// turnAway counts and logs a refusal, and returns it.
func (s *session) turnAway(reason string, f Farewell) error {
	s.hub.Meter.Refuse(reason)
	s.log.Info("turned away", "reason", reason, "key", s.peer.Key)
	return f
}

// takePlace counts the session against the limits on connections, until it ends.
func (s *session) takePlace() error {
	h := s.hub
	if h.Sessions()-h.Watchers() > 2*h.Limits.Players+spareSessions {
		return s.turnAway("players", Farewell{Reason: fullReason, Retry: true})
	}
	if h.Limited(s.peer.Addr) {
		leave, ok := h.connections.Enter(s.peer.Addr, h.Limits.ConnectionsPerAddress)
		if !ok {
			return s.turnAway("connections", Farewell{Retry: true, Reason: fmt.Sprintf(
				"Too many connections from your address: the limit is %d. Close one and try again.", h.Limits.ConnectionsPerAddress)})
		}
		context.AfterFunc(s.ctx, leave)
	}
	return nil
}

// greet reads hellos until one is let in. Only a wrong password gets another try.
func (s *session) greet(hello *proto.C_Hello) error {
	if v := hello.GetVersion(); v != proto.Version {
		s.log.Warn("connection ended", "reason", "wrong protocol version", "version", v)
		return Farewell{Reason: fmt.Sprintf(
			"This server speaks protocol version %d and your client %d. Update the older of the two, or play over ssh.", proto.Version, v)}
	}
	if s.admitted.Load() {
		return wire.Violation("an unexpected control message")
	}
	s.wish, s.old = hello.GetName(), !slices.Contains(hello.GetFeatures(), proto.Feature_FEATURE_THINGS)
	s.partyless = !slices.Contains(hello.GetFeatures(), proto.Feature_FEATURE_PARTIES)
	s.hasEditor = slices.Contains(hello.GetFeatures(), proto.Feature_FEATURE_BUILDING)
	s.hasOptions = slices.Contains(hello.GetFeatures(), proto.Feature_FEATURE_OPTIONS)
	err := s.review()
	if err == errNeedsPassword && hello.GetPassword() != "" {
		err = s.tryPassword(hello.GetPassword())
	}
	if err == errNeedsPassword {
		return s.reply(&proto.S_Control{Message: &proto.S_Control_Welcome{Welcome: &proto.S_Welcome{NeedsPassword: true}}})
	}
	if err != nil {
		return err
	}
	s.admitted.Store(true)
	return s.welcome()
}

// review looks up the admins' rulings on the peer, and returns why it may not play, if so.
func (s *session) review() error {
	h := s.hub
	standing, err := h.Store.Standing(s.ctx, s.peer.Key, quota.IP(s.peer.Addr))
	if err != nil {
		return s.unavailable(err)
	}
	if mute, muted := standing[store.Mute]; muted {
		s.player.SetMute(&mute, s.admitted.Load())
	} else {
		s.player.SetMute(nil, s.admitted.Load())
	}
	if ban, banned := standing[store.Ban]; banned {
		return s.turnAway("banned", Farewell{Reason: ban.Tell("You are banned from this server"), AtOnce: true})
	}
	switch {
	case s.peer.Key == "" && h.NoGuests:
		return s.turnAway("guests", Farewell{Reason: "This server takes no guests, and you have no key. Run ssh-keygen once, and connect again."})
	case h.allows(s.peer, standing) || s.invited.Load():
		return nil
	case h.Password != "":
		return errNeedsPassword
	case s.peer.Key == "":
		return s.turnAway("private", Farewell{Reason: "This server is private, and you have no key. Run ssh-keygen, and connect again to see what to send its host."})
	}
	return s.turnAway("private", Farewell{Reason: "This server is private. Ask its host to allow your key: " + s.peer.Key, AtOnce: true})
}

func (h *Hub) allows(peer Peer, standing map[string]store.Ruling) bool {
	_, allowed := standing[store.Allow]
	return !h.Private || allowed || peer.Key != "" && slices.Contains(h.Allow, peer.Key)
}

// WantsAnotherKey is the hosting.Hooks function of that name.
func (h *Hub) WantsAnotherKey(ctx context.Context, peer Peer, name string) bool {
	if !h.Private {
		return false
	}
	standing, err := h.Store.Standing(ctx, peer.Key, quota.IP(peer.Addr))
	if err != nil || h.allows(peer, standing) {
		return false // the session says what is wrong with the store
	}
	if h.Password == "" {
		return true
	}
	_, known, _ := h.Store.Find(ctx, name)
	return known // or else it is a newcomer, who has the password to give
}

func (s *session) tryPassword(password string) error {
	h := s.hub
	if !h.guesses.Has(s.peer.Addr) {
		return s.turnAway("password", Farewell{Reason: "Too many wrong passwords. Try again in a few minutes."})
	}
	if given, right := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(h.Password)); subtle.ConstantTimeCompare(given[:], right[:]) == 0 {
		h.guesses.Take(s.peer.Addr)
		h.Meter.Refuse("password")
		return errNeedsPassword
	}
	if s.peer.Key == "" {
		s.invited.Store(true)
		return nil
	}
	return s.unavailable(h.Store.Rule(s.ctx, store.Ruling{Kind: store.Allow, Subject: store.KeySubject(s.peer.Key), Label: s.peer.Key, Reason: "gave the password"}))
}
