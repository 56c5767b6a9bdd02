package game

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// friend is a member of the party as it is now: from the object while that is in view, or else from its last report.
type friend struct {
	*proto.PartyMember
	// object is nil if it is out of view, and cell means nothing unless it is here, in this copy of this room.
	object    *client.Object
	cell      grid.Cell
	here      bool
	hp, maxHP int
	downed    bool
}

// findFriends refreshes the list of them.
func (p *play) findFriends() {
	p.friends = p.friends[:0]
	for _, m := range p.Party {
		f := friend{
			PartyMember: m, cell: wire.DecodeCell(m.GetCell()), here: m.GetCell() != nil && m.GetRoom() == p.Room,
			hp: int(m.GetHp()), maxHP: int(m.GetMaxHp()), downed: m.GetDowned(),
		}
		if i := slices.IndexFunc(p.Objects(), func(o *client.Object) bool { return isPlayer(o) && o.Name == m.GetName() }); i >= 0 {
			o := p.Objects()[i]
			f.object, f.cell, f.here, f.hp, f.maxHP, f.downed = o, o.Cell, true, o.HP, o.MaxHP, o.Fall != nil
		}
		p.friends = append(p.friends, f)
	}
}

func isPlayer(o *client.Object) bool { return o != nil && o.Template.Family() == rules.Player }

func (p *play) hasParties() bool { return p.ServerHas(proto.Feature_FEATURE_PARTIES) }

// friend returns the member that an object is, or nil.
func (p *play) friend(o *client.Object) *proto.PartyMember {
	if !isPlayer(o) {
		return nil
	}
	return p.Member(o.Name)
}

func colourOf(m *proto.PartyMember) screen.Color { return art.PartyColour(m.GetPlace()) }

// nameStyle returns how to write a player's name: as a member's, or else in the stranger's style.
func (p *play) nameStyle(name string, stranger screen.Style) screen.Style {
	if m := p.Member(name); m != nil {
		return art.Friendly(colourOf(m))
	}
	return stranger
}

// noticeCompany mentions parties when another player is first in sight.
func (p *play) noticeCompany() {
	if p.toldOfParties || !p.hasParties() {
		return
	}
	p.toldOfParties = len(p.Party) > 0
	if !p.toldOfParties && slices.ContainsFunc(p.panel.named, func(id grid.ID) bool { return isPlayer(p.Object(id)) }) {
		p.toldOfParties = true
		p.log.add("", "Company. /invite NAME starts a party.", art.Grey)
	}
}

// labelFriends names those who are here, or points to them from the edge of the board.
func (p *play) labelFriends(b *screen.Buffer) {
	for _, f := range p.friends {
		if !f.here || p.callsFrom(f) {
			continue
		}
		at, note := client.SpotOf(f.cell), ""
		if f.object != nil {
			at = f.object.Shown
		}
		if f.object != nil && f.object.Title == rules.BuildingTitle {
			note = " " + f.object.Title
		}
		if f.downed {
			note = " down"
		}
		p.signpost(b, at, f.GetName(), note, colourOf(f.PartyMember))
	}
}

// edgeName is how many columns of a name go beside an arrow, and maxSlide how far that looks along the edge for space.
const edgeName, maxSlide = 8, 12

// signpost puts a name and a note at a spot, or at the edge of the board with an arrow.
func (p *play) signpost(b *screen.Buffer, at client.Spot, name, note string, colour screen.Color) {
	edge, arrow := p.camera.toward(grid.Cell{X: at.Column / 2, Y: at.Row})
	if arrow == 0 {
		p.label(b, at, name+note, art.Friendly(colour))
		return
	}
	text := ansi.Truncate(name, edgeName, "…") + note
	if at.Column < 2*edge.X {
		text = string(arrow) + text
	} else {
		text += string(arrow)
	}
	x, y, _ := p.camera.place(client.SpotOf(edge))
	width := screen.Width(text)
	for slide := range 2*maxSlide + 1 {
		across, down := 0, (slide+1)/2*(slide%2*2-1) // 0, 1, -1, 2...
		if at.Column/2 == edge.X {
			across, down = 2*down, 0
		}
		if start := p.centred(x+across, width); p.spaces.claim(start, y+down, width) {
			p.write(b, start, y+down, text, art.Lit(colour))
			return
		}
	}
}
