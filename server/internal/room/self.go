package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// selfSighting is MyPlayer as its client last heard of it.
type selfSighting struct {
	ack                  uint32
	body                 rules.Body
	hp, shield, watchers int
	sheet, edition       uint32
}

// describeSelf puts in the frame what v must know of the player through whose eye it looks.
func (r *Room) describeSelf(v *Viewer, f *framer) {
	m, p, now := v.subject, v.subject.player, rules.Millis(f.frame.TimeMs)
	self := selfSighting{m.ack, p.Body, p.HP, p.Shield(), m.watchedBy, p.SheetVersion, p.Edition}
	// An opponent could be watching, who must learn nothing that they could not see.
	guarded := v.watch != nil && r.world.Map.PvP
	if guarded {
		self.ack, self.body.Ready = 0, rules.Body{}.Ready
	}
	if self == v.told && !v.entering {
		return
	}
	me := wire.EncodeBody(&f.me, &f.position, self.body)
	me.Ack, me.Refusal, me.Hp, me.KilledBy = m.ack, proto.Refusal(m.refusal), int32(p.HP), p.KilledBy
	me.Downed, me.Statuses, me.Shield = f.downed(&p.Object), uint32(p.Statuses), int32(p.Shield())
	me.Watchers, me.Guarded = uint32(self.watchers), guarded
	if p.Kit != v.toldKit && !v.entering {
		me.Kit = wire.EncodeKit(p.Kit)
	}
	if self.sheet != v.told.sheet || v.entering {
		me.Sheet = r.sheet(p, now)
		if guarded {
			me.Sheet.Items, me.Sheet.Talents, me.Sheet.PotionWaitMs = nil, nil, 0
		}
		v.lookAround = v.lookAround || r.world.Personal() // a chest, a key or a portal may now look different
	}
	f.add().Me = me
	if enter := f.frame.Enter; enter != nil {
		enter.Player, enter.Kit = objectInfo(&p.Object), wire.EncodeKit(p.Kit)
		enter.Epoch, enter.ClockMs, enter.ResumeToken = m.client.Epoch, uint64(m.firstClock), m.client.ResumeToken
		if v.watch != nil {
			enter.ClockMs, enter.ResumeToken = uint64(p.Clock(now)), 0
		}
	}
	v.told, v.toldKit = self, p.Kit
}
