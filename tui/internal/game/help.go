package game

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// help is the list of keys. In a small window, any key turns the page.
type help struct {
	first, shown int
	lines        []string
	box          art.Box
}

func newHelp(p *play) *help {
	var keys [][2]string
	for _, s := range skills[:p.skillCount()] {
		switch skill := p.Me.Kit.Ability(s.action); {
		case skill.Locked:
			keys = append(keys, [2]string{s.key, skill.Name + ", from " + p.whyForbidden(s.action)})
		case skill.About != "":
			keys = append(keys, [2]string{s.key, skill.Name + ": " + skill.About})
		default:
			keys = append(keys, [2]string{s.key, skill.Name + ", your class skill"})
		}
	}
	journal := [2]string{"n", "journal of quests"}
	if p.hasPerks() {
		journal = [2]string{"n t", "journal of quests; talents"}
	}
	h := new(help)
	for _, row := range slices.Concat([][2]string{
		{"WASD", "turn and step; or arrows, hjkl"},
		{"Shift", "with a direction: run"},
		{"Space", "attack the nearest foe in line"},
	}, keys, [][2]string{
		{"f", "teleport, over water and foes"},
		{"x", "jump over one cell"},
		{"r", "drink a potion"},
		{"i m", "inventory; map of the room"},
		journal,
		{"b", "call your party to this spot"},
		{"Enter", "chat; /help lists commands"},
		{"Tab ↑", "in chat: complete, recall"},
		{"PgUp", "read back through the log"},
		{"q q", "leave; Ctrl+C leaves at once"},
		{"××", "a blow is coming: step off!"},
		{"& ()", "walk into people, portals and things"},
		{"K A M", "players: walk in twice to pass"},
		{"K_", "downed: stand by to raise them"},
		{"◆", "your goal, or the way to it"},
	}) {
		if row[0] == "n" && !p.ServerHas(proto.Feature_FEATURE_THINGS) || !p.hasParties() && slices.Contains([]string{"b", "K A M", "K_"}, row[0]) {
			continue
		}
		h.lines = append(h.lines, art.Tinted(art.Gold, fmt.Sprintf("%-6s", row[0]))+row[1])
	}
	return h
}

func (h *help) press(k tea.Key) bool {
	h.first += h.shown
	return h.shown > 0 && h.first < len(h.lines) && k.Code != tea.KeyEscape
}

func (h *help) draw(b *screen.Buffer, area screen.Rect) {
	h.shown = min(len(h.lines)-h.first, area.H-3)
	footer := "Any key closes this."
	if h.first+h.shown < len(h.lines) {
		footer = "Any key shows more."
	}
	var body strings.Builder
	for _, line := range h.lines[h.first : h.first+h.shown] {
		body.WriteString(ansi.Truncate(line, area.W-4, "…") + "\n")
	}
	h.box.Dialog(b, area, "Keys", body.String()+art.Tinted(art.Grey, footer), art.Gold)
}
