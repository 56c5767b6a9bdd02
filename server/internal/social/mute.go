package social

import (
	"context"
	"time"

	"github.com/cango/cango/server/internal/store"
)

// SetMute takes the ruling that keeps p from speaking, or nil. If tell is set, p hears of any change.
func (p *Player) SetMute(mute *store.Ruling, tell bool) {
	old := p.mute.Load()
	if old == mute || old != nil && mute != nil && old.Until.Equal(mute.Until) && old.Reason == mute.Reason {
		return
	}
	if mute == nil {
		p.endMute(old, tell)
		return
	}
	p.mute.Store(mute)
	if tell {
		p.Inform(store.Ruling{Reason: mute.Reason}.Tell("You have been muted " + mute.Lasts()))
	}
	if !mute.Until.IsZero() {
		timer := time.AfterFunc(time.Until(mute.Until), func() { p.endMute(mute, true) })
		context.AfterFunc(p.ctx, func() { timer.Stop() })
	}
}

// endMute does nothing if another has taken that one's place.
func (p *Player) endMute(mute *store.Ruling, tell bool) {
	ended := p.mute.CompareAndSwap(mute, nil)
	if ended && tell {
		p.Inform("You are no longer muted.")
	}
}

// silence returns why p may not speak, or "".
func (p *Player) silence() string {
	switch mute := p.mute.Load(); {
	case mute != nil && (mute.Until.IsZero() || time.Now().Before(mute.Until)):
		return mute.Tell("You are muted")
	case p.key == "" && p.community.SilentGuests:
		return "Guests cannot chat on this server. To have a key, run ssh-keygen once and connect again."
	}
	return ""
}

// muted reports whether p may not speak, and tells it so.
func (p *Player) muted() bool {
	why := p.silence()
	if why != "" {
		p.Inform(why)
	}
	return why != ""
}
