package server

import "time"

// expiryInterval is how much longer than its stated life anything may stay in the saves.
const expiryInterval = time.Hour

// expire has the store forget what is too old, from now until the server stops.
func (s *Server) expire() {
	ticker := time.NewTicker(expiryInterval)
	defer ticker.Stop()
	for {
		if err := s.store.Expire(s.ctx, time.Now()); err != nil && s.ctx.Err() == nil {
			s.log.Warn("old reports and rulings could not be deleted yet", "reason", err)
		}
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
