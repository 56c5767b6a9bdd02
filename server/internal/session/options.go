package session

import (
	"fmt"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/social"
)

// takeOptions replaces the account's options with a client's.
func (s *session) takeOptions(m *proto.Options) error {
	fits := len(m.GetValues()) <= limits.Options
	for key, value := range m.GetValues() {
		fits = fits && len(key) <= limits.OptionKey && len(value) <= limits.OptionValue
	}
	if !fits {
		return wire.Violation(fmt.Sprintf("options are over the limit of %d, with keys of %d bytes and values of %d",
			limits.Options, limits.OptionKey, limits.OptionValue))
	}
	if s.peer.Key != "" {
		s.unsaved = m
		s.saveOptions()
	}
	return nil
}

// saveOptions stores the options that wait, if any. If it cannot, they wait on, and the player is told.
func (s *session) saveOptions() {
	if s.unsaved == nil {
		return
	}
	counts, err := s.mayHaveAccount()
	if err == nil {
		err = s.hub.Store.SetOptions(s.ctx, s.peer.Key, s.unsaved.GetValues())
	}
	if err != nil {
		s.player.Inform("Your options are not saved yet. " + string(social.Explain(s.ctx, s.log, err)))
		return
	}
	s.unsaved = nil
	if counts {
		s.hub.accounts.Take(s.peer.Addr)
	}
}

// options returns the newest that the account has chosen, or nil.
func (s *session) options() (*proto.Options, error) {
	if s.unsaved != nil {
		return s.unsaved, nil
	}
	values, err := s.hub.Store.Options(s.ctx, s.peer.Key)
	if values == nil {
		return nil, err
	}
	return &proto.Options{Values: values}, err
}
