package server

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/social"
)

// Close tells every player that the server is stopping, and saves them.
func (s *Server) Close() error { return s.close() }

func (s *Server) shutDown() (err error) {
	if s.hub != nil {
		s.sendAway()
	}
	s.mu.Lock()
	s.stop(session.ErrStopping)
	s.mu.Unlock()
	s.work.Wait()
	for _, undo := range slices.Backward(s.closers) {
		err = errors.Join(err, undo())
	}
	return err
}

// leaveTimeout is how long a stopping server waits for rooms on other nodes to let its players go.
const leaveTimeout = 3 * time.Second

// sendAway takes everyone out of the game and saves them, while they can still be told how that went.
func (s *Server) sendAway() {
	s.stopping.Store(true)
	if warning := s.config.StopWarning; warning > 0 && s.hub.Travel.Players() > 0 {
		s.hub.Community.Deliver(social.Announcement(fmt.Sprintf("The server stops in %v.", warning)))
		time.Sleep(warning)
	}
	left := s.hub.Travel.Stop()
	if s.node != nil {
		s.node.HandOver()
	}
	select {
	case <-left:
	case <-time.After(leaveTimeout):
	}
	_ = s.store.Drain() // closing the store tries again, and reports a failure
}
