package game

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// inventory is the list of what MyPlayer carries.
type inventory struct {
	play *play
	row  int
	box  art.Box
}

func (v *inventory) trading() bool { return len(v.play.talk.wares(v.play)) > 0 }

func (v *inventory) givable(item *proto.ItemInfo) bool {
	return v.play.hasParties() && rules.Template(item.GetTemplateId()) != rules.Key
}

func (v *inventory) press(k tea.Key) bool {
	items := v.play.Me.Sheet.GetItems()
	if len(items) == 0 {
		return false
	}
	v.row = min(v.row, len(items)-1)
	switch letter, _ := input.Letter(k); {
	case input.Direction(k) == grid.Up:
		v.row = (v.row + len(items) - 1) % len(items)
	case input.Direction(k) == grid.Down:
		v.row = (v.row + 1) % len(items)
	case input.IsEnter(k) || letter == ' ':
		v.play.handle(rules.Use, items[v.row].GetItemId())
	case letter == 'x' && v.trading():
		v.play.handle(rules.Sell, items[v.row].GetItemId())
	case letter == 'g' && v.givable(items[v.row]):
		v.play.openGift(items[v.row].GetItemId())
		return false
	case letter == 'g' && v.play.hasParties(): // a key, for which the list stays open
	default:
		return false
	}
	return true
}

func (v *inventory) draw(b *screen.Buffer, area screen.Rect) {
	sheet := v.play.Me.Sheet
	items := sheet.GetItems()
	lines := []string{art.Tinted(art.Gold, fmt.Sprintf("%d gold", sheet.GetGold())) +
		fmt.Sprintf("   damage %d   armour %d%%", sheet.GetDamage(), sheet.GetArmour())}
	var gap []string // which a small window cannot spare
	if area.H >= len(items)+6 {
		gap = []string{""}
	}
	lines = append(lines, gap...)
	row, shown := min(v.row, len(items)-1), max(area.H-4, 1)
	for i := max(row-shown+1, 0); i < len(items) && len(lines) <= shown+len(gap); i++ {
		item := items[i]
		mark, style := marker(i == row)
		name, worn := item.GetName(), "    "
		if item.GetCount() > 1 {
			name += fmt.Sprintf(" x%d", item.GetCount())
		}
		if item.GetEquipped() {
			worn = "worn"
		}
		line := art.Tinted(style.Fg, mark+pad(name, 17)) + art.Tinted(art.Green, worn) + "  " + art.Tinted(art.Sky, pad(item.GetAbout(), 13))
		if v.trading() {
			line += art.Tinted(art.Gold, fmt.Sprintf("%4d gold", item.GetPrice()))
		}
		lines = append(lines, ansi.Truncate(line, area.W-4, ""))
	}
	if len(items) == 0 {
		lines = append(lines, "You carry nothing yet.")
	}
	lines = append(append(lines, gap...), art.Tinted(art.Grey, v.keys(items, area.W-4)))
	v.box.Dialog(b, area, "Inventory", strings.Join(lines, "\n"), art.Gold)
}

// keys returns the footer, without the obvious keys if it would not fit.
func (v *inventory) keys(items []*proto.ItemInfo, width int) string {
	if len(items) == 0 {
		return "Any key closes this."
	}
	keys := "Enter use"
	if v.trading() {
		keys += "  x sell"
	}
	if v.givable(items[min(v.row, len(items)-1)]) {
		keys += "  g give"
	}
	for _, longer := range [...]string{"↑↓ choose  " + keys + "  Esc close", keys + "  Esc close"} {
		if screen.Width(longer) <= width {
			return longer
		}
	}
	return keys
}
