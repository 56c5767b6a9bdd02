package game

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// talkWidth keeps speech easy to read in a wide window.
	talkWidth = 64
	// maxWares is one for each digit key.
	maxWares = 9
)

// talk is what an NPC has said. It takes no keys but the digits, and stays
// until the player walks away, so a held key cannot skip it.
type talk struct {
	// npc is who was last greeted, and speech their answer once it has come.
	npc    grid.ID
	speech *proto.S_Talk
	box    art.Box
}

// npcAhead returns the NPC that an intent would speak to, or nil.
func (p *play) npcAhead(in rules.Intent) *client.Object {
	o := p.CreatureAt(p.Me.Body.Cell.Step(in.Dir, 1))
	if o == nil || o.Template.Family() != rules.NPC || in.Action != rules.Step && in.Action != rules.Attack {
		return nil
	}
	return o
}

func (t *talk) end() { t.npc, t.speech = 0, nil }

// update ends the talk when the player has left.
func (t *talk) update(p *play) {
	if o := p.Object(t.npc); o == nil || !o.Cell.Within(p.Me.Body.Cell, 1, 1) {
		t.end()
	}
}

func (t *talk) wares() []*proto.ItemInfo {
	wares := t.speech.GetWares()
	return wares[:min(len(wares), maxWares)]
}

// pad fills text with spaces up to a width.
func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-lipgloss.Width(text), 0))
}

func (t *talk) draw(b *screen.Buffer, p *play) {
	npc := p.Object(t.npc)
	if npc == nil || t.speech == nil || len(t.speech.GetLines())+len(t.wares()) == 0 {
		return
	}
	area := p.layout.board
	width := min(area.W, talkWidth) - 4
	var lines []string
	for _, said := range t.speech.GetLines() {
		lines = append(lines, art.Wrap(said, width)...)
	}
	for i, ware := range t.wares() {
		lines = append(lines, wareLine(i, ware, p.Me.Sheet, width))
	}
	if len(t.wares()) > 0 {
		lines = append(lines, art.Tinted(art.Grey, "A number buys. Press i to sell."))
	}
	lines[0] = pad(lines[0], width) // always as wide, so that it covers whole lines of the log
	body := strings.Join(lines, "\n")
	// It goes on the side of MyPlayer where there is more room, over the log if need be.
	_, me, _ := p.camera.place(client.SpotOf(p.Me.Body.Cell))
	bottom := p.layout.bottom.Y
	area.H = lipgloss.Height(body) + 2
	if me-area.Y < bottom-me {
		area.Y = max(min(max(me+3, p.layout.log.Y-area.H), bottom-area.H), 0)
	} else {
		area.Y = max(me-3-area.H, area.Y)
	}
	t.box.Dialog(b, area, npc.Name, body, art.Green)
}

func wareLine(i int, ware *proto.ItemInfo, sheet *proto.Sheet, width int) string {
	price, colour := fmt.Sprintf("%4d gold", ware.GetPrice()), art.Gold
	owned := slices.ContainsFunc(sheet.GetItems(), func(item *proto.ItemInfo) bool { return item.GetItemId() == ware.GetItemId() })
	switch {
	case owned && rules.Template(ware.GetTemplateId()) != rules.Potion:
		price, colour = "    owned", art.Green
	case ware.GetPrice() > sheet.GetGold():
		colour = art.Grey
	}
	line := art.Tinted(art.Gold, fmt.Sprint(i+1)) + " " + pad(ware.GetName(), 15) + art.Tinted(colour, price)
	if width >= 42 {
		line += "  " + art.Tinted(art.Sky, ware.GetAbout())
	}
	return line
}
