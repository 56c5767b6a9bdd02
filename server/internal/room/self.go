package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// selfSighting is MyPlayer as its client last heard of it.
type selfSighting struct {
	ack            uint32
	body           rules.Body
	hp, shield     int
	sheet, edition uint32
}

// describeSelf puts in the frame what m's client must know of its own player.
func (r *Room) describeSelf(m *Member, f *framer) {
	p, v := m.player, &m.viewer
	self := selfSighting{m.ack, p.Body, p.HP, p.Shield(), p.SheetVersion, p.Edition}
	if self == m.told && !v.entering {
		return
	}
	me := wire.EncodeBody(p.Body)
	me.Ack, me.Refusal, me.Hp, me.KilledBy = m.ack, proto.Refusal(m.refusal), int32(p.HP), p.KilledBy
	me.Downed, me.Statuses, me.Shield = f.downed(&p.Object), uint32(p.Statuses), int32(p.Shield())
	if p.Kit != m.toldKit && !v.entering {
		me.Kit = wire.EncodeKit(p.Kit)
	}
	if self.sheet != m.told.sheet || v.entering {
		me.Sheet = r.sheet(p, rules.Millis(f.frame.TimeMs))
		v.lookAround = v.lookAround || r.world.Personal() // a chest, a key or a portal may now look different
	}
	f.add().Me = me
	if enter := f.frame.Enter; enter != nil {
		enter.Player, enter.Kit = objectInfo(&p.Object), wire.EncodeKit(p.Kit)
		enter.Epoch, enter.ClockMs, enter.ResumeToken = m.client.Epoch, uint64(m.firstClock), m.client.ResumeToken
	}
	m.told, m.toldKit = self, p.Kit
}
