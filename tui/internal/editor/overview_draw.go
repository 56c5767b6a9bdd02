package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/chart"
)

// The list has listWidth columns, and from bothWidth the chart fits beside it.
const listWidth, bothWidth = 26, 64

// titleColumn is where a wide list has the rooms' titles.
const titleColumn = 20

func (e *Editor) drawOverview(b *screen.Buffer, area screen.Rect) {
	o := &e.overview
	name, all := e.chosen()
	listArea, chartArea := area, area
	if area.W >= bothWidth {
		listArea.W = max(listWidth, area.W/4)
		chartArea.X, chartArea.W = listArea.W, area.W-listArea.W
	}
	e.drawWorldTop(b, all)
	o.rows = screen.Rect{}
	if area.W >= bothWidth || !o.onChart {
		e.drawFiles(b, listArea, all)
	}
	if area.W >= bothWidth || o.onChart {
		e.drawChart(b, chartArea, name)
	}
}

func focusColour(focused bool) screen.Color {
	if focused {
		return art.Gold
	}
	return art.Dim
}

func (e *Editor) drawWorldTop(b *screen.Buffer, all []string) {
	var findings []maps.Finding
	for _, name := range all {
		findings = append(findings, e.overview.files[name].findings...)
	}
	place, state := count(slices.Index(all, worldfiles.RulesName), "room"), ""
	if n := len(e.unsavedDocuments()); n > 0 {
		state = fmt.Sprintf(" • %d unsaved", n)
	} else if e.readOnly() {
		state = " • read only"
	}
	summary := notice{}
	if e.overview.chart != nil {
		summary = summaryOf(errorsFirst(findings))
	}
	e.drawBar(b, cmp.Or(e.world.rules.Title, "World"), state, "", summary, place, e.nextFaultyFile)
}

// readOnly reports whether the world has files, and none can be changed.
func (e *Editor) readOnly() bool {
	for _, f := range e.shelf {
		if !f.ReadOnly {
			return false
		}
	}
	return len(e.shelf) > 0
}

// hasWork reports whether a file has unsaved work, from now or from another time.
func (e *Editor) hasWork(name string) bool {
	if d := e.opened(name); d != nil {
		return d.unsaved()
	}
	return e.overview.kept[name]
}

func (e *Editor) drawFiles(b *screen.Buffer, area screen.Rect, all []string) {
	o := &e.overview
	r := o.box.Frame(b, area, "Rooms", focusColour(!o.onChart))
	r.X, r.W = r.X-1, r.W+1 // the marker goes in the margin
	o.first = max(min(scrolled(o.first, o.row, r.H), len(all)-r.H), 0)
	if o.first+r.H < len(all) {
		art.Right(b, r.X+r.W, r.Y+r.H, " ▾ more ", art.Plain(art.Grey))
	}
	r.H = min(r.H, len(all))
	o.rows = r
	for i, name := range all[o.first : o.first+r.H] {
		y, end := r.Y+i, r.X+r.W
		mark, style := marker(o.first+i == o.row)
		if o.first+i != o.row && isRoom(name) {
			style = art.Plain(art.White)
		}
		if o.onChart { // so that it needs no colour to tell which has the arrows
			mark = " "
		}
		if found := o.files[name].findings; len(found) > 0 {
			sign, colour := severity(found[0])
			end -= art.Right(b, end, y, fmt.Sprintf(" %c%d", sign, len(found)), art.Bold(colour))
		}
		if holder := e.shelf[name].Holder; holder != "" {
			end -= art.Right(b, end, y, " @"+ansi.Truncate(holder, r.W/3, "…"), art.Plain(art.Violet))
		}
		if e.hasWork(name) {
			end -= art.Right(b, end, y, " •", art.Plain(art.Ember))
		}
		if name == o.start+".map" {
			end -= art.Right(b, end, y, " start", art.Plain(art.Dim))
		}
		x := r.X + max(art.Line(b, r.X, y, end-r.X, mark+" "+strings.TrimSuffix(name, ".map"), style)+2, titleColumn)
		if title := o.files[name].title; r.W >= 2*titleColumn && title != roomName(name) && screen.Width(title) <= end-x {
			b.Text(x, y, end-x, title, art.Plain(art.Grey))
		}
	}
}

// pan brings a room's label and those round it into sight, and centres a chart that fits.
func (o *overview) pan(room string) {
	c := o.chart
	at, charted := c.Places[room]
	axis := func(corner, low, high, at, size, shown int) int {
		if high-low < shown {
			return low - (shown-(high-low+1))/2
		}
		if charted {
			corner = at - (shown-size)/2
		}
		return max(min(corner, high-shown+1), low)
	}
	o.corner = grid.Cell{X: axis(o.corner.X, c.Min.X, c.Max.X, at.X, chart.LabelWidth, o.sheet.W), Y: axis(o.corner.Y, c.Min.Y, c.Max.Y, at.Y, 1, o.sheet.H)}
}

func (e *Editor) drawChart(b *screen.Buffer, area screen.Rect, chosen string) {
	o := &e.overview
	o.sheet = o.chartBox.Frame(b, area, "How they connect", focusColour(o.onChart))
	if o.chart == nil {
		art.Centre(b, o.sheet, o.sheet.Y+o.sheet.H/2, "Loading the world…", art.Plain(art.Grey))
		return
	}
	if len(o.chart.Places) == 0 {
		art.Centre(b, o.sheet, o.sheet.Y+o.sheet.H/2, "No rooms yet. n makes one.", art.Plain(art.Sky))
		return
	}
	room := ""
	if isRoom(chosen) {
		room = roomName(chosen)
	}
	o.pan(room)
	sheet := screen.NewBuffer(o.sheet.W, o.sheet.H)
	for _, own := range []bool{false, true} { // the chosen room's lines go on top
		for _, line := range o.chart.Lines {
			for _, m := range line.Marks {
				if x, y := m.At.X-o.corner.X, m.At.Y-o.corner.Y; !own {
					sheet.Set(x, y, m.Glyph, art.Plain(art.Dim))
				} else if line.From == room || line.To == room {
					sheet.Set(x, y, m.Glyph, art.Bold(art.Gold))
				}
			}
		}
	}
	files := e.present()
	for name, at := range o.chart.Places {
		x, y := at.X-o.corner.X, at.Y-o.corner.Y
		if x <= -chart.LabelWidth || x >= o.sheet.W || y < 0 || y >= o.sheet.H {
			continue
		}
		file, _ := files.fileOf(name)
		sheet.Blit(x, y, o.label(name, file, name == room))
		if x < 0 {
			sheet.Set(0, y, '…', sheet.At(0, y).Style)
		} else if x+chart.LabelWidth > o.sheet.W {
			sheet.Set(o.sheet.W-1, y, '…', sheet.At(o.sheet.W-1, y).Style)
		}
		e.buttons = append(e.buttons, button{screen.Rect{X: o.sheet.X + max(x, 0), Y: o.sheet.Y + y, W: chart.LabelWidth + min(x, 0), H: 1}, func() {
			if o.chosen = file; file == chosen {
				e.enter(file, func() {})
			}
		}})
	}
	b.Blit(o.sheet.X, o.sheet.Y, sheet)
}

// label returns a room as the chart has it.
func (o *overview) label(room, file string, chosen bool) *screen.Buffer {
	label, whole := screen.NewBuffer(chart.LabelWidth, 1), screen.Rect{W: chart.LabelWidth, H: 1}
	style, last := screen.Style{Fg: art.White, Bg: art.Slate}, ']'
	if found := o.files[file].findings; len(found) > 0 {
		last, style.Fg = severity(found[0])
	} else if room == o.start {
		style.Fg = art.Green
	}
	if chosen {
		style = art.Lit(art.Gold)
	}
	label.Fill(whole, ' ', style)
	art.Centre(label, whole, 0, ansi.Truncate(room, chart.LabelWidth-2, "…"), style)
	label.Set(0, 0, '[', style)
	label.Set(chart.LabelWidth-1, 0, last, style)
	return label
}

// overviewStatus says what the chosen file is, and then the most pressing thing about it.
func (e *Editor) overviewStatus() []notice {
	name, all := e.chosen()
	sum, f := e.overview.files[name], e.shelf[name]
	about, more := name, notice{}
	switch {
	case len(all) == 1:
		return []notice{{"An empty world. n makes a room.", art.Sky}}
	case name == worldfiles.RulesName:
		about = "The world's title, monsters, items and quests"
	case isVault(name):
		about = "A vault, from which floors of the Depths are made"
	case sum.title != "":
		about = fmt.Sprintf("%s, %d×%d", sum.title, sum.width, sum.height)
		more = notice{"Leads to " + cmp.Or(strings.Join(sum.to, ", "), "no other room") + ".", art.Grey}
		if oneWay := slices.DeleteFunc(slices.Clone(sum.from), func(room string) bool { return slices.Contains(sum.to, room) }); len(oneWay) > 0 {
			more.text += " One way from " + strings.Join(oneWay, ", ") + "."
		}
	}
	switch {
	case f.Holder != "":
		about = f.Holder + " is building it. " + about
	case f.ReadOnly:
		about = "Read only. " + about
	case e.hasWork(name):
		about = "Has unsaved work. " + about
	}
	if len(sum.findings) > 0 {
		more = noticeOf(sum.findings[0])
	}
	width := e.view.status.W
	return []notice{{art.Clip(about+".", width), art.White}, {art.Clip(more.text, width), more.colour}}
}

func (e *Editor) overviewHints() []string {
	other := "chart"
	if e.overview.onChart {
		other = "list"
	}
	if e.window.Width < bothWidth {
		return []string{"F1", "help", "Tab", other, "Enter", "open", "Ctrl+Q", "quit", "n", "new", "r", "rename"}
	}
	name, _ := e.chosen()
	hints := []string{"F1", "help", "Enter", "open", "n", "new", "r", "rename", "Ctrl+S", "save all", "Ctrl+Q", "quit", "Tab", other, "w", "world.toml", "v", "new vault", "Ctrl+P", "play"}
	if len(e.overview.files[name].findings) > 0 {
		hints = slices.Insert(hints, 4, "f", "findings")
	}
	return hints
}
