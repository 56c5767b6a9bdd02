package editor

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// newVault is the smallest that is worth drawing on, with its way in.
const newVault = "+++\nvault = \"side\"\n+++\n#########\n#.......#\n/.......#\n#.......#\n#########\n"

// followPortal opens the room that the thing at the cursor leads to, or offers to make one.
func (e *Editor) followPortal() {
	m := e.draft.Legend().Meaning(e.draft.At(e.cursor))
	name, there := e.present().fileOf(m.Portal)
	switch {
	case m.Stair != "":
		e.say("A stair leads into the Depths, whose floors are made from the vaults.")
	case m.Portal != "" && there:
		e.enter(name, func() { e.arriveBeside(m.At) })
	case e.locked != nil:
		e.complain(e.locked)
	case !isRoom(e.name):
		e.complain(errors.New("nothing but a stair leads out of a vault"))
	case m.Portal == "" && !m.IsTerrain():
		e.say("This leads nowhere. On bare ground or a wall, F3 makes a portal to a new room.")
	default:
		e.refresh(func() { e.openNewRoom(&m) })
	}
}

// arriveBeside goes to a glyph, or else to the start.
func (e *Editor) arriveBeside(glyph string) {
	if m, _ := e.asFile().parsed(); m != nil && m.Grid != nil {
		at, found := m.Find(glyph)
		if !found {
			at = m.Start
		}
		e.arrive(at)
	}
}

// openNewRoom asks for a room. If from is set, that is what is at the cursor, and the two rooms are joined there.
func (e *Editor) openNewRoom(from *draft.Meaning) {
	name := nameField("That of its file, by which portals know it. It is saved at once.", "")
	f := &form{title: "New room"}
	if from != nil {
		f.title, name = "New room beyond this cell", nameField("A portal is made at each end, and both rooms are saved at once.", from.Portal)
	}
	title := textField("Title", "What players see. With none, they see the name.", "", limits.TitleRunes)
	theme := choiceField("Theme", "The colours that it is drawn in.", cmp.Or(e.draft.Legend().Theme, limits.Themes[0]), limits.Themes...)
	width, height, size := e.sizeFields(leastSide, newWidth, newHeight)
	f.fields = []*field{name, title, theme, width, height}
	f.submit = func() error {
		file, errName := e.freeName(name, "")
		w, h, errSize := size()
		if err := cmp.Or(errName, errSize); err != nil {
			return err
		}
		var settings []draft.Pair
		if title.value() != "" {
			settings = append(settings, draft.Pair{Key: "title", Value: strconv.Quote(title.value())})
		}
		if theme.chosen != 0 {
			settings = append(settings, draft.Pair{Key: "theme", Value: strconv.Quote(theme.value())})
		}
		var a amendment
		a.add(file, becoming(bareRoom(w, h), settings))
		back := ""
		if from != nil {
			back = e.join(&a, *from, file, w, h)
		}
		e.keepStart(&a, roomName(file))
		e.create(a, file, back)
		return nil
	}
	e.dialog = f
}

// becoming returns the mend that gives a new file its text and its settings.
func becoming(text []byte, settings []draft.Pair) func(*draft.Draft) error {
	return func(d *draft.Draft) error {
		fresh, err := draft.Parse(text)
		if err != nil {
			return err
		}
		d.Become(fresh)
		return d.Write(draft.Change{Pairs: settings})
	}
}

// create makes an amendment that brings a new file, and opens that at a glyph.
func (e *Editor) create(a amendment, file, glyph string) {
	e.amend(a, file+" was not made", func(int) {
		e.enter(file, func() {
			e.arriveBeside(glyph)
			e.say(fmt.Sprintf("Made %s. F2 lists the rooms.", file))
		})
	})
}

// join adds a portal from the cursor to a new room of w by h cells, and one back in the wall that faces it. It returns the glyph of that.
func (e *Editor) join(a *amendment, from draft.Meaning, file string, w, h int) string {
	portal := func(glyph rune, room string, at rune, cell grid.Cell) func(*draft.Draft) error {
		return func(d *draft.Draft) error {
			d.Paint(shape.Dot(cell, glyph))
			return d.Write(draft.Change{Table: draft.EntryPath(glyph), Pairs: []draft.Pair{
				{Key: "portal", Value: strconv.Quote(room)}, {Key: "at", Value: strconv.Quote(string(at))},
			}})
		}
	}
	out, back := from.Glyph, []rune(spareGlyph(blankDocument().draft.Legend(), from.At+"<", ""))[0]
	if from.Portal == "" {
		out = []rune(spareGlyph(e.draft.Legend(), ">", "") + "\x00")[0]
	}
	width, height := e.draft.Size()
	side := sideOf(e.cursor, width, height)
	door := grid.Cell{X: (w - 1) * (1 - side.X) / 2, Y: (h - 1) * (1 - side.Y) / 2}
	a.whole = e.document
	a.add(e.name, portal(out, roomName(file), back, e.cursor))
	a.add(file, portal(back, roomName(e.name), out, door))
	a.add(file, func(d *draft.Draft) error {
		d.Paint(shape.Dot(grid.Cell{X: door.X + side.X, Y: door.Y + side.Y}, '@'))
		return nil
	})
	return string(back)
}

// sideOf returns a step toward the edge of a map that a cell is nearest to, for its size.
func sideOf(c grid.Cell, w, h int) grid.Cell {
	x, y := (2*c.X+1-w)*h, (2*c.Y+1-h)*w
	if max(x, -x) < max(y, -y) {
		return grid.Cell{Y: cmp.Compare(y, 0)}
	}
	return grid.Cell{X: cmp.Or(cmp.Compare(x, 0), 1)}
}

func (e *Editor) openNewVault() {
	name := nameField("A vault is a small map from which floors of the Depths are made. Ctrl+T there says where it goes.", "")
	e.dialog = &form{title: "New vault", fields: []*field{name}, submit: func() error {
		file, err := e.freeName(name, vaultPrefix)
		if err == nil {
			var a amendment
			a.add(file, becoming([]byte(newVault), nil))
			e.create(a, file, "")
		}
		return err
	}}
}
