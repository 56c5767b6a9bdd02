package session

import (
	"fmt"
	"time"

	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

const riskNotice = "The server cannot save just now, so what you do may be lost. It will say if that changes."

// tellRisk tells this server's players that saving has stopped, or works again.
func (h *Hub) tellRisk(atRisk bool) {
	notice := "The server is saving again."
	if atRisk {
		notice = riskNotice
	}
	h.Community.Deliver(social.Announcement(notice))
}

// tellLoss tells a player, who is by now on another server, what this one could not save.
func (h *Hub) tellLoss(l store.Loss) {
	if l.Matters() {
		post := social.Announcement(fmt.Sprintf("Your last server came back too late to save your final %v there: %v.", l.Span.Round(time.Second), l))
		post.To = l.Name
		h.Post(post)
	}
}

// lastWords returns what a stopping server tells the player of a character, once it has tried to save.
func (h *Hub) lastWords(character int64) string {
	switch {
	case character <= 0:
		return ErrStopping.Reason
	case h.Store.Missing():
		return "The server is stopping. Its saves were deleted, so your progress lasts only if the host restores them."
	case h.Store.Safe(character):
		return "The server is stopping. Your progress is saved. Please come back in a moment."
	}
	return "The server is stopping, and cannot save. Your latest progress may be lost. Its log tells the host what."
}
