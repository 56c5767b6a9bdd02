package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

const (
	// gearRows is the most that the description of the chosen item takes.
	gearRows = 7
	// junkID sells all that is marked as junk.
	junkID = "junk"
)

// inventory is the list of what MyPlayer carries.
type inventory struct {
	play *play
	row  int
	// page is that of the description, which Tab turns where it does not fit.
	page int
	list list
	box  art.Box
}

func (v *inventory) trading() bool { return len(v.play.talk.wares(v.play)) > 0 }

func (v *inventory) givable(item *proto.ItemInfo) bool {
	return v.play.hasParties() && v.play.Me.Sheet.GetRun() == nil && rules.Template(item.GetTemplateId()) != rules.Key
}

// giftName returns an item's name, or its id if /give could take the name for another's or for a count.
func giftName(item *proto.ItemInfo, items []*proto.ItemInfo) string {
	kind := func(i *proto.ItemInfo) string { return cmp.Or(i.GetBaseId(), i.GetItemId()) }
	namesake := func(other *proto.ItemInfo) bool {
		return other.GetName() == item.GetName() && kind(other) != kind(item)
	}
	if strings.ContainsAny(item.GetName(), "+0123456789") || slices.ContainsFunc(items, namesake) {
		return item.GetItemId()
	}
	return item.GetName()
}

func (v *inventory) press(k tea.Key) bool {
	items := v.play.Me.Sheet.GetItems()
	if len(items) == 0 {
		return false
	}
	v.row = min(v.row, len(items)-1)
	switch control, shift := v.play.prefs.keys.Control(k); {
	case control == input.Up:
		v.row, v.page = (v.row+len(items)-1)%len(items), 0
	case control == input.Down:
		v.row, v.page = (v.row+1)%len(items), 0
	case k.Code == tea.KeyTab:
		v.page++
	case input.IsEnter(k) || control == input.Attack:
		v.play.handleItem(rules.Use, items[v.row].GetItemId())
	case control == input.Jump && shift && v.trading() && v.play.hasPerks():
		v.play.handleItem(rules.Sell, junkID)
	case control == input.Jump && v.trading():
		v.play.handleItem(rules.Sell, items[v.row].GetItemId())
	case control == input.Give && v.givable(items[v.row]):
		v.play.openGift(giftName(items[v.row], items))
		return false
	case control == input.Give && v.play.hasParties(): // a key, or in the Depths, for which the list stays open
	default:
		return false
	}
	return true
}

func (v *inventory) click(x, y int) tea.Key { return v.list.click(x, y, &v.row) }

func (v *inventory) draw(b *screen.Buffer, area screen.Rect) {
	sheet := v.play.Me.Sheet
	items, width := sheet.GetItems(), min(area.W, wideDialog)-4
	row, described := min(v.row, len(items)-1), 0
	var about []string
	if v.play.hasPerks() && slices.ContainsFunc(items, worthComparing) {
		about, described = describeGear(items[row], items, width), min(gearRows, (area.H-2)/2)
	} else if slices.ContainsFunc(items, func(item *proto.ItemInfo) bool { return v.leftOut(item, width) != nil }) {
		described = 2
	}
	if described > 0 {
		about = append(about, v.leftOut(items[row], width)...)
	}
	var lines, gap []string // a small window can spare neither the gaps nor, with gear to describe, the totals
	shown := area.H - 3 - described
	totals := shown > 2
	if totals {
		lines, shown = []string{art.Tinted(art.Gold, fmt.Sprintf("%d gold", sheet.GetGold())) +
			fmt.Sprintf("   damage %d   armour %d%%", sheet.GetDamage(), sheet.GetArmour())}, shown-1
	}
	if spare := min(described-len(about), len(items)-shown); spare > 0 && described < gearRows {
		shown, described = shown+spare, described-spare // nor rows that the description leaves blank
	}
	if shown >= len(items)+2 || shown > gearRows && described == gearRows {
		gap, shown = []string{""}, shown-2
	}
	lines, shown = append(lines, gap...), max(shown, 1)
	first := v.list.scroll(row, shown, len(items))
	last := min(first+shown, len(items)) - 1
	above := len(lines)
	for i := first; i <= last; i++ {
		mark, style := marker(i == row)
		lines = append(lines, art.Tinted(style.Fg, mark)+v.line(items[i], style.Fg, width-2))
	}
	if len(items) == 0 {
		lines = append(lines, "You carry nothing yet.")
	}
	lines = append(lines, gap...)
	if below := len(items) - 1 - last; below > 0 && len(about) == 0 { // or the blank rows would look like the list's end
		about = []string{art.Tinted(art.Grey, fmt.Sprintf("↓ %d more", below))}
	}
	if described > 0 {
		lines = append(lines, v.description(about, described, width)...)
	}
	keys, closes := v.keys(items, width)
	lines = append(lines, art.Tinted(art.Grey, keys))
	box := v.box.Dialog(b, area, v.title(), strings.Join(lines, "\n"), art.Gold)
	v.list.Rect, v.list.frame = screen.Rect{X: box.X, Y: box.Y + 1 + above, W: box.W, H: last + 1 - first}, box
	// The foot of the box has what there was no room for inside.
	x, end, y := box.X+2, box.X+box.W-2, box.Y+box.H-1
	if !closes {
		x += b.Text(x, y, end-x, " Esc close ", art.Plain(art.Grey))
	}
	if !totals {
		x += art.Line(b, x, y, end-x, fmt.Sprintf(" %d gold ", sheet.GetGold()), art.Plain(art.Gold))
	}
	place := fmt.Sprintf(" item %d of %d ", row+1, len(items))
	if len(place) > end-x {
		place = strings.TrimPrefix(place, " item")
	}
	if shown < len(items) && len(place) <= end-x {
		art.Right(b, end, y, place, art.Plain(art.Gold))
	}
}

// title states the bag's limit, once it holds something that counts toward it.
func (v *inventory) title() string {
	sheet, held := v.play.Me.Sheet, 0
	for _, item := range sheet.GetItems() {
		if item.GetRarity() != "" {
			held++
		}
	}
	if held == 0 {
		return "Inventory"
	}
	return fmt.Sprintf("Inventory: %d of %d with perks", held, sheet.GetBag())
}

// itemRow is the words of an item's row, and the columns that they have.
type itemRow struct {
	name, about, price    string
	nameWidth, aboutWidth int
}

// rowOf shares out a width. In a narrow one, the price takes the place of what the item does.
func (v *inventory) rowOf(item *proto.ItemInfo, width int) itemRow {
	const roomy = 46
	name, about, aboutWidth, price := item.GetName(), item.GetAbout(), 13, ""
	if item.GetCount() > 1 {
		name += fmt.Sprintf(" x%d", item.GetCount())
	}
	if item.GetRarity() != "" {
		about = item.GetRarity()
		if item.GetPower() > 0 {
			about += fmt.Sprintf(" %d%%", item.GetPower())
		}
	}
	if v.trading() {
		price = fmt.Sprintf("%4d gold", item.GetPrice())
	}
	if v.trading() && width < roomy {
		about, aboutWidth, price = item.GetRarity(), len("unique"), fmt.Sprintf("%5d", item.GetPrice())
	}
	return itemRow{name, about, price, width - len(" worn ") - aboutWidth - len(price), aboutWidth}
}

func (v *inventory) line(item *proto.ItemInfo, colour screen.Color, width int) string {
	r, rarity, note := v.rowOf(item, width), art.RarityColour(item.GetRarity()), "      "
	if item.GetEquipped() {
		note = art.Tinted(art.Green, " worn ")
	} else if item.GetJunk() {
		note = art.Tinted(art.Grey, " junk ")
	}
	return art.Tinted(cmp.Or(rarity, colour), pad(art.Shorten(r.name, r.nameWidth), r.nameWidth)) + note +
		art.Tinted(cmp.Or(rarity, art.Sky), pad(ansi.Truncate(r.about, r.aboutWidth, "…"), r.aboutWidth)) + art.Tinted(art.Gold, r.price)
}

// leftOut returns an item's name and what it does, in rows of a width, unless its own row has them whole.
func (v *inventory) leftOut(item *proto.ItemInfo, width int) []string {
	r := v.rowOf(item, width-2)
	if screen.Width(r.name) <= r.nameWidth && screen.Width(r.about) <= r.aboutWidth && (r.about != "" || item.GetAbout() == "") {
		return nil
	}
	return art.Hang("", 2, art.Tinted(art.Grey, strings.TrimSuffix(item.GetName()+": "+item.GetAbout(), ": ")), width)
}

// description returns the open page of some rows, always of one height so that the list stays still.
func (v *inventory) description(rows []string, height, width int) []string {
	if each := max(height-1, 1); len(rows) > height {
		pages := slices.Collect(slices.Chunk(rows, each))
		v.page %= len(pages)
		rows = slices.Concat(pages[v.page], make([]string, each-len(pages[v.page])),
			[]string{art.Tinted(art.Gold, fmt.Sprintf("%*s", width, fmt.Sprintf("%d/%d Tab more", v.page+1, len(pages))))})
	}
	return append(rows, make([]string, max(height-len(rows), 0))...)
}

// keys returns the footer, without the obvious keys if it would not fit, and whether it says how to close.
func (v *inventory) keys(items []*proto.ItemInfo, width int) (footer string, closes bool) {
	if len(items) == 0 {
		return "Any key closes this.", true
	}
	item, keys := items[min(v.row, len(items)-1)], "Enter use"
	if _, isGear := slots[rules.Template(item.GetTemplateId())]; item.GetEquipped() {
		keys = "Enter take off"
	} else if isGear {
		keys = "Enter wear"
	}
	if v.trading() {
		keys += "  " + v.play.key(input.Jump) + " sell"
	}
	if v.trading() && slices.ContainsFunc(items, (*proto.ItemInfo).GetJunk) {
		keys += "  " + v.play.prefs.keys.Shifted(input.Jump) + " all junk"
	}
	if v.givable(item) {
		keys += "  " + v.play.key(input.Give) + " give"
	}
	for _, longer := range [...]string{"↑↓ choose  " + keys + "  Esc close", keys + "  Esc close"} {
		if screen.Width(longer) <= width {
			return longer, true
		}
	}
	return ansi.Truncate(strings.NewReplacer("all junk", "junk", "take off", "off").Replace(keys), width, "…"), false
}
