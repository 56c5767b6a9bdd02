package game

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// help is the list of keys. In a small window, any key turns the page.
type help struct {
	// keys has each with what it does.
	keys [][2]string
	// lines is those wrapped to width, of which shown are drawn from first.
	lines               []string
	width, first, shown int
	box                 art.Box
}

func newHelp(p *play) *help {
	var keys [][2]string
	for _, s := range skills[:p.skillCount()] {
		switch skill := p.Me.Kit.Ability(s.action); {
		case skill.Locked:
			keys = append(keys, [2]string{p.key(s.control), skill.Name + ", from " + p.whyForbidden(s.action)})
		case skill.About != "":
			keys = append(keys, [2]string{p.key(s.control), skill.Name + ": " + skill.About})
		default:
			keys = append(keys, [2]string{p.key(s.control), skill.Name + ", your class skill"})
		}
	}
	key, steps := p.key, &p.prefs.keys
	rows := slices.Concat([][2]string{
		{steps.Steps(), "turn and step; or " + steps.Spares()},
		{"Shift", "with a direction: run"},
		{key(input.Attack), "attack the nearest foe in line"},
	}, keys, [][2]string{
		{key(input.Teleport), "teleport, over water and foes"},
		{key(input.Jump), "jump over one cell"},
		{key(input.Drink), "drink a potion"},
		{key(input.Items) + " " + key(input.Map), "inventory; map of the room"},
	})
	add := func(shown bool, key, does string) {
		if shown {
			rows = append(rows, [2]string{key, does})
		}
	}
	add(p.hasPerks(), key(input.Journal)+" "+key(input.Talents), "journal of quests; talents")
	add(!p.hasPerks() && p.ServerHas(proto.Feature_FEATURE_THINGS), key(input.Journal), "journal of quests")
	add(len(p.friends) > 0, key(input.Call), "call your party to this spot")
	add(true, "Enter", "chat; /help lists commands")
	add(true, "PgUp", "read the log; Tab completes chat")
	add(true, key(input.Options)+" F2", "options: keys, colours, mouse")
	add(true, key(input.Leave)+" y", "leave; Ctrl+C leaves at once")
	add(true, "××", "a blow is coming: step off!")
	add(true, "& ()", "walk into people, portals and things")
	add(p.hasParties(), "K A M", "players: walk in twice to pass")
	add(len(p.friends) > 0, "K_", "downed: stand by to raise them")
	add(true, "◆", "your goal, or the way to it")
	return &help{keys: rows}
}

func (h *help) press(k tea.Key) bool {
	h.first += h.shown
	return h.shown > 0 && h.first < len(h.lines) && k.Code != tea.KeyEscape
}

func (h *help) wrap(width int) {
	h.lines, h.width = nil, width
	for _, row := range h.keys {
		h.lines = append(h.lines, art.Hang(art.Tinted(art.Gold, row[0]), max(screen.Width(row[0]), len("Shift"))+1, row[1], width)...)
	}
}

func (h *help) draw(b *screen.Buffer, area screen.Rect) {
	if h.width != area.W-4 {
		h.wrap(area.W - 4)
	}
	h.first = min(h.first, len(h.lines)-1)
	h.shown = min(len(h.lines)-h.first, area.H-3)
	footer := "Any key closes this."
	if h.first+h.shown < len(h.lines) {
		footer = "Any key shows more. Esc closes."
		for h.shown > 1 && strings.HasPrefix(h.lines[h.first+h.shown], " ") { // a page ends where a key's words do
			h.shown--
		}
	}
	h.box.Dialog(b, area, "Keys", strings.Join(h.lines[h.first:h.first+h.shown], "\n")+"\n"+art.Tinted(art.Grey, footer), art.Gold)
}
