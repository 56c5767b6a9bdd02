package room

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// oddCrate is added to the id of a crate on every other cell. Release 1's client
// walks into an NPC only once, so a crate must be a new one after each push.
const oddCrate = 1 << 62

// translate turns a frame into the nearest that release 1's client knows: whatever
// blocks a cell is an NPC, and an offer is lines of talk that /choose answers.
func (r *Room) translate(f *proto.S_Frame, m *Member) {
	p := m.player
	m.translatePerks(f)
	if f.Enter != nil {
		f.Enter.MapHash = r.mapFor(m).hash[:]
	}
	if sheet := f.GetMe().GetSheet(); sheet != nil {
		sheet.GoalObjectId, sheet.Journal, sheet.Offer, sheet.Waking = 0, nil, nil, ""
	}
	if offer := p.Offer(); f.Talk != nil && offer != nil {
		f.Talk.Lines = slices.Clone(f.Talk.Lines)
		for i, c := range offer.Choices {
			f.Talk.Lines = append(f.Talk.Lines, fmt.Sprintf("/choose %d: %s", i+1, c.Say))
		}
	}
	gone := f.GetDespawn().GetObjectIds()
	if f.Spawn != nil {
		f.Spawn.Objects = slices.DeleteFunc(f.Spawn.Objects, func(o *proto.ObjectInfo) bool {
			if rules.Template(o.GetTemplateId()).Family() != rules.Thing {
				return false
			}
			gone = append(gone, o.GetObjectId()) // as it was
			return !disguise(o)
		})
	}
	for i := len(gone) - 1; i >= 0 && r.world.Personal(); i-- {
		gone = append(gone, gone[i]+oddCrate)
	}
	if gone != nil {
		f.Despawn = &proto.S_Despawn{ObjectIds: gone}
	}
}

// translatePerks has a stun keep the player busy, and a talent and the ending come as lines.
// A name loses its trait, by which release 1's bot tells a monster's kind.
func (m *Member) translatePerks(f *proto.S_Frame) {
	if me := f.GetMe(); me != nil {
		me.BusyUntilMs = max(me.GetBusyUntilMs(), uint64(m.player.Body.Spans[rules.Stun].Until))
	}
	lines := f.GetEnding().GetLines()
	if again := f.GetEnding().GetAgain(); again != "" {
		lines = slices.Concat([]string{f.GetEnding().GetTitle() + "."}, lines, []string{again + " starts another run."})
	}
	if sheet := f.GetMe().GetSheet(); sheet != nil && sheet.GetTalentOffer().GetId() != m.toldTalent {
		m.toldTalent = sheet.GetTalentOffer().GetId()
		for i, option := range sheet.GetTalentOffer().GetOptions() {
			lines = append(slices.Clip(lines), fmt.Sprintf("A %s. /choose %d: %s", sheet.GetTalentOffer().GetKind(), i+1, option))
		}
	}
	for _, line := range lines {
		f.Notices = append(f.Notices, &proto.S_Notice{Text: line})
	}
	for _, o := range f.GetSpawn().GetObjects() {
		o.Name = strings.TrimPrefix(o.GetName(), o.GetTrait()+" ")
	}
}

// disguise makes a thing an NPC or an item, and reports whether it is worth showing.
func disguise(o *proto.ObjectInfo) bool {
	kind, terrain := rules.Template(o.GetTemplateId()), grid.Terrain(o.GetTerrain())
	o.TemplateId = uint32(rules.NPC)
	switch {
	case kind == rules.Plate, kind == rules.Trap, kind == rules.Unseen, kind == rules.Hazard:
		o.TemplateId = uint32(rules.Item)
	case kind == rules.Crate:
		o.ObjectId += oddCrate * uint64((o.GetPosition().GetX()+o.GetPosition().GetY())%2)
	case kind == rules.Lever && o.GetOn():
		o.Name = "Lever (pulled)"
	case kind == rules.Chest && o.GetOn():
		o.Name = "Empty chest"
	case kind == rules.Patch:
		o.Name = terrain.String()
		return !terrain.Walkable()
	case kind.IsDoor():
		return !o.GetOn()
	case kind == rules.Camp, kind == rules.Seal:
		return false
	}
	return true
}

// TranslateChat returns the nearest to a line of chat that release 1's client knows, or nil.
func TranslateChat(m *proto.S_Chat) *proto.S_Chat {
	near := &proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, From: m.GetFrom()}
	if m.GetStaff() && near.From != "" {
		near.From = "[staff] " + near.From
	}
	switch {
	case m.GetParty() != nil:
		return nil
	case m.GetWatcher():
		near.Text = "(watching) " + m.GetText()
	case m.GetEmote():
		near.Text = "*" + m.GetText() + "*"
	case m.GetChannel() == proto.ChatChannel_CHAT_CHANNEL_PARTY:
		near.Text = "(party) " + m.GetText()
	case m.GetStaff():
		near.Channel, near.To, near.Text = m.GetChannel(), m.GetTo(), m.GetText()
	default:
		return m
	}
	return near
}

// missesKit reports whether m has release 1's client, which takes a kit only as it enters, and that is out of date.
func (m *Member) missesKit() bool {
	if !m.client.Old {
		return false
	}
	kit := m.player.Kit
	copy(kit.Abilities[rules.Skill2-rules.Attack:], m.viewer.toldKit.Abilities[rules.Skill2-rules.Attack:rules.Teleport-rules.Attack])
	return kit != m.viewer.toldKit
}

// mapFor returns the room's as a member's client gets it. Release 1's would not walk into a wall, so to it a hidden door is a gap.
func (r *Room) mapFor(m *Member) *packedMap {
	if m.client.Old {
		return &r.prepared.plain
	}
	return &r.prepared.shown
}
