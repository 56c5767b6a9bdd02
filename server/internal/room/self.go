package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// selfSighting is MyPlayer as its client last heard of it.
type selfSighting struct {
	ack    uint32
	body   rules.Body
	hp     int
	earned uint32
}

// describeSelf puts in the frame what m's client must know of its own player.
func (r *Room) describeSelf(m *Member, f *framer) {
	p, v := m.player, &m.viewer
	self := selfSighting{m.ack, p.Body, p.HP, p.Earned}
	if self == v.self && !v.entering {
		return
	}
	v.lookAround = v.lookAround || p.Cell != v.self.body.Cell
	me := wire.EncodeBody(p.Body)
	me.Ack, me.Refusal, me.Hp, me.KilledBy = m.ack, proto.Refusal(m.refusal), int32(p.HP), p.KilledBy
	if self.earned != v.self.earned || v.entering {
		me.Sheet = r.sheet(p)
	}
	f.add().Me = me
	if v.entering {
		hash := r.atlas.hashes[r.roomMap.Name]
		f.add().Enter = &proto.S_EnterGame{
			Player: objectInfo(&p.Object), Room: r.roomMap.Name, MapHash: hash[:], Epoch: m.ticket.Epoch,
			ClockMs: uint64(v.clock), Kit: wire.EncodeKit(p.Kit), ResumeToken: m.ticket.ResumeToken,
		}
	}
	v.self, v.entering = self, false
}
