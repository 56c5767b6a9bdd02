package editor

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/tui/internal/art"
)

// overview is the screen of the whole world: a list of its files, and a chart of its rooms.
type overview struct {
	list
	survey
	// surveyed is false while the survey is out of date and no other has been asked for.
	surveyed bool
	// kept has the files with unsaved work from another time. It is nil until they have been asked for.
	kept map[string]bool
	// chosen is a file's name.
	chosen string
	// onChart gives the arrows to the chart, and in a narrow window the screen too.
	onChart  bool
	chartBox art.Box
	// corner is the part of the chart that is at the top left of sheet.
	corner grid.Cell
	sheet  screen.Rect
}

func (e *Editor) openOverview() {
	e.inOverview, e.overview.surveyed = true, false
	if e.name != "" {
		e.overview.chosen = e.name
	}
}

// chosen returns the files, and sees that the overview's mark is on one of them.
func (e *Editor) chosen() (name string, all []string) {
	o := &e.overview
	all = e.present().listed()
	if i := slices.Index(all, o.chosen); i >= 0 {
		o.row = i
	}
	o.row = min(o.row, len(all)-1)
	return all[o.row], all
}

func (e *Editor) overviewCommands() []command {
	name, _ := e.chosen()
	return []command{
		{key: "Enter", help: "open the file", run: func() { e.enter(name, func() {}) }},
		{key: "n", help: "new room; F3 in a room makes one that is joined to it", run: func() { e.refresh(func() { e.openNewRoom(nil) }) }},
		{key: "r", help: "rename, and mend all that names it", run: func() { e.openRename(name) }},
		{key: "v", help: "new vault", run: e.openNewVault},
		{key: "w", help: "world.toml: monsters, items and quests", run: func() { e.enter(worldfiles.RulesName, func() {}) }},
		{key: "f", help: "read the file's findings", run: func() { e.openFindings(name) }},
		{key: "Tab", help: "move in the list, or in the chart", run: func() { e.overview.onChart = !e.overview.onChart }},
		{key: "Ctrl+N", help: "go to the next file with findings", run: e.nextFaultyFile},
		{key: "Ctrl+P", help: "playtest from the room's start", run: func() { e.playFrom(name, e.startPlaytest) }},
		{key: "F4", help: "playtest with a class, a level and items", run: func() { e.playFrom(name, e.openKit) }},
		{key: "Ctrl+S", help: "save all unsaved files together", run: e.saveAll},
		{key: "Esc", help: "back to the file in hand", run: e.leaveOverview},
		{key: "Ctrl+Q", help: "quit", run: e.quit},
	}
}

func (e *Editor) updateOverview(msg tea.Msg) {
	o := &e.overview
	name, all := e.chosen()
	k, _ := msg.(tea.KeyPressMsg)
	click, clicked := msg.(tea.MouseClickMsg)
	step, isArrow := map[string]grid.Cell{"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1}}[keyName(k)]
	for _, c := range e.overviewCommands() {
		if (item{key: c.key}).answersTo(k) {
			c.run()
			return
		}
	}
	switch {
	case k.Code == tea.KeyF1:
		e.openMenuOf(e.overviewCommands(), "A line joins two rooms both ways, unless it has an arrow. ! is an error, ? a warning and • unsaved work.")
	case k.Code == tea.KeyF2:
		e.leaveOverview()
	case k.Code == tea.KeyHome:
		o.chosen = all[0]
	case k.Code == tea.KeyEnd:
		o.chosen = all[len(all)-1]
	case isArrow && (o.onChart || step.X != 0) && o.chart != nil:
		room := o.start
		if isRoom(name) {
			room = o.chart.Toward(roomName(name), step)
		}
		o.chosen, _ = e.present().fileOf(room)
	case clicked && !within(o.rows, click.Mouse()):
	case o.browse(msg, len(all)):
		o.chosen = all[o.row]
		if clicked && o.chosen == name {
			e.enter(name, func() {})
		}
	}
}

func (e *Editor) leaveOverview() {
	if e.name != "" {
		e.enter(e.name, func() {})
	}
}

func (e *Editor) playFrom(name string, play func()) {
	if name == worldfiles.RulesName {
		e.say("Choose a room to play from.")
		return
	}
	e.enter(name, func() {
		e.arriveBeside("")
		play()
	})
}

func (e *Editor) nextFaultyFile() {
	o := &e.overview
	_, all := e.chosen()
	for _, name := range slices.Concat(all[o.row+1:], all[:o.row+1]) {
		if len(o.files[name].findings) > 0 {
			o.chosen = name
			return
		}
	}
	e.say(nothingToMend)
}

func (e *Editor) openFindings(name string) {
	r := &report{title: name, intro: "Open the file, and Ctrl+N goes to each in turn."}
	for _, f := range e.overview.files[name].findings {
		r.findings = append(r.findings, noticeOf(f).text)
	}
	if r.findings == nil {
		r.intro = nothingToMend
	}
	e.dialog = r
}
