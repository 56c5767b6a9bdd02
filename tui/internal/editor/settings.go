package editor

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

var settingKeys = []key{
	{name: "title", label: "Title", help: "What players see. With none, they see the file's name.", limit: limits.TitleRunes},
	{name: "theme", label: "Theme", help: "The colours that the map is drawn in.", usual: limits.Themes[0], choices: limits.Themes},
	{name: "start", label: "First", help: "Whether new characters begin in this room. One map of a world should say yes.", syntax: asSwitch},
	{name: "pvp", label: "PvP", help: "Whether players can hurt each other here.", syntax: asSwitch},
	{name: "spawn", label: "Scatter", help: "Whether players start anywhere, instead of at @.", syntax: asSwitch, choices: []string{"anywhere"}},
	{name: "capacity", label: "Capacity", help: "How many players the room takes before a further copy of it opens. 0 is no limit.", syntax: asNumber, usual: "0", high: limits.Capacity},
	{name: "dark", label: "Dark", help: "Whether players see only by line of sight and torchlight.", syntax: asSwitch},
	{name: "private", label: "Private", help: "Whether each party or lone player has a copy of its own, where nobody else can spoil a puzzle.", syntax: asSwitch},
	{name: "forbid", label: "Forbid", help: "Ways of moving that would get round the room's puzzles.", syntax: asList, usual: "nothing", choices: []string{"nothing", "jump", "teleport", "jump, teleport"}},
	{name: "rounds", label: "Rounds", help: "With PvP: whether players fight in rounds, as equals, for a score.", syntax: asSwitch},
	{name: "elites", label: "Elites", help: "The percent of monsters here that have a trait, and better loot. With none, the world decides.", syntax: asNumber, high: 100},
}

var vaultKeys = []key{
	{
		name: "vault", label: "Role", usual: "side", choices: []string{"side", "way", "key", "shop", "rest", "treasure", "elite", "boss"},
		help: "Off the way, on the way to the stairs, holding the floor's key, on a floor of a kind, or a boss's hall.",
	},
	{name: "depths", label: "Depths", help: "The first and the last floor that it may be on, such as 2, 12. With none, any.", syntax: asNumbers},
	{name: "boss", label: "Boss", help: "For a boss's hall: the one boss that it is kept for. With none, any.", offers: (*Editor).monsterOffers},
}

func (e *Editor) openSettings() {
	if isVault(e.name) {
		e.editTable("Vault", nil, vaultKeys, nil)
	} else {
		e.editTable("Settings", nil, settingKeys, nil)
	}
}

// sizeFields returns fields for a width and a height, and a function that reads them.
func (e *Editor) sizeFields(least, w, h int) (width, height *field, read func() (w, h int, err error)) {
	width = numberField("Width", "In cells. A cell takes two columns of the screen.", cmp.Or(w, newWidth))
	height = numberField("Height", "In cells.", cmp.Or(h, newHeight))
	return width, height, func() (int, int, error) {
		w, errW := width.number(least, e.bounds.maxSide())
		h, errH := height.number(least, e.bounds.maxSide())
		return w, h, cmp.Or(errW, errH)
	}
}

func (e *Editor) openResize() {
	oldW, oldH := e.draft.Size()
	width, height, size := e.sizeFields(1, oldW, oldH)
	across := choiceField("Across", "Where the map that is there goes, from side to side.", "left", "left", "centre", "right")
	down := choiceField("Down", "Where the map that is there goes, from top to bottom.", "top", "top", "middle", "bottom")
	fill := choiceField("New cells", "What the added cells are.", "wall", "wall", "floor")
	e.dialog = &form{title: "Resize", fields: []*field{width, height, across, down, fill}, submit: func() error {
		w, h, err := size()
		if err != nil {
			return err
		}
		shift := grid.Cell{X: (w - oldW) * across.chosen / 2, Y: (h - oldH) * down.chosen / 2}
		if err := e.draft.Resize(w, h, shift, []rune{draft.Wall, draft.Floor}[fill.chosen]); err != nil {
			return err
		}
		e.cursor = grid.Cell{X: e.cursor.X + shift.X, Y: e.cursor.Y + shift.Y}
		return nil
	}}
}

func (e *Editor) openGoTo() {
	w, h := e.draft.Size()
	column, row := offeredField("X", "The column, from 0 at the left. Or the whole cell, as in 6,2.", strconv.Itoa(e.cursor.X), len("-4096, -4096")), numberField("Y", "The row, from 0 at the top.", e.cursor.Y)
	e.dialog = &form{title: "Go to", fields: []*field{column, row}, submit: func() error {
		if both := strings.Fields(strings.Replace(column.value(), ",", " ", 1)); len(both) == 2 {
			column.text, row.text = art.NewField(both[0], column.limit), art.NewField(both[1], row.limit)
		}
		x, errX := column.number(0, max(w-1, 0))
		y, errY := row.number(0, max(h-1, 0))
		if errX == nil && errY == nil {
			e.jumpTo(grid.Cell{X: x, Y: y})
		}
		return cmp.Or(errX, errY)
	}}
}
