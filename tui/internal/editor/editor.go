// Package editor is the screens on which a world is drawn, checked and tried out.
package editor

import (
	"cmp"
	"context"
	"net"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/game"
	"github.com/cango/cango/tui/internal/shape"
)

// The smallest window that can be edited in.
const minWidth, minHeight = 36, 10

// Options is what to edit, and how.
type Options struct {
	// File is a map, a folder or a .zip on this machine, and DataDir keeps unsaved work on it.
	File, DataDir string
	// Files, if set, is the world in place of those. The editor then reaches no disk, and keeps within guestBounds.
	Files workshop.Files
	// Room is the one of Files to begin in, with the cursor on Cursor if that is set. With none, the rooms are listed.
	Room   string
	Cursor *grid.Cell
	ASCII  bool
	// Preferences are the builder's own, for playtests. They may be nil.
	Preferences *game.Preferences
	// OverSSH says that keys come through ssh, which keeps a ~ after Enter for itself.
	OverSSH bool
	// Playtest starts a server for a world. It may be nil.
	Playtest func(*maps.World) (dial func(context.Context) (net.Conn, error), stop func() error, err error)
}

// Editor is the root model. It routes input to a playtest, a dialog, the overview or the map.
type Editor struct {
	options Options
	bounds  bounds
	ctx     context.Context
	cancel  context.CancelFunc
	send    func(tea.Msg)

	files workshop.Files
	// alone says that one file of the world was named, and own that the world is on the user's machine.
	alone, own bool
	shelf      shelf
	world      worldFile
	// document is the one in hand, which has no name until one has been opened. documents has all that are open, the latest last.
	*document
	documents []*document
	// held names the files that other builders are kept from.
	held   []string
	keeper keeper
	checks checks

	// task is the one under way, tasks counts them, and queue has the input that waits.
	task  *task
	tasks int
	queue []tea.Msg

	tool   int // in tools
	brush  rune
	stroke *stroke
	clip   piece
	// route is the monster whose patrol is being placed, or draft.Void.
	route rune
	links links
	// tour is the cells that following a wire goes round, as they were in the revision toured.
	tour   []grid.Cell
	toured int
	// sought is what was last looked for in a text.
	sought string

	window     tea.WindowSizeMsg
	view       view
	terrain    *grid.Grid // what the board is drawn from; right only where in sight
	panel      panel
	notice     notice
	buttons    []button
	overview   overview
	inOverview bool
	dialog     dialog
	// pending is what to open when the dialog closes, the last first.
	pending  []func()
	playtest *playtest
	kit      kit
	quitting bool
	// failure is why the editor could not begin.
	failure error
}

// dialog is a small screen of its own on top of the map, which takes all input.
type dialog interface {
	// update takes a key, a paste or the mouse, and returns false if that closes the dialog.
	update(msg tea.Msg) (open bool)
	draw(b *screen.Buffer, area screen.Rect)
	// hints returns pairs of a key and what it does.
	hints() []string
}

// Update takes a message.
func (e *Editor) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg.(type) {
	case tea.KeyMsg, tea.MouseMsg, tea.PasteMsg:
		if len(e.queue) < maxQueued {
			e.queue = append(e.queue, msg)
		}
	default:
		cmd = e.handle(msg)
	}
	for cmd == nil && e.task == nil && len(e.queue) > 0 {
		msg, e.queue = e.queue[0], e.queue[1:]
		cmd = e.handle(msg)
	}
	return cmd
}

func (e *Editor) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		e.window = msg
	case *task:
		e.resume(msg)
	case sighting:
		e.see(msg)
	case verdict:
		if msg.name == e.name {
			e.checks.take(msg, e.draft)
		}
	case survey:
		e.overview.survey, e.overview.chosen = msg, cmp.Or(e.overview.chosen, msg.start+".map")
	case brokenSave:
		e.warnOf(msg)
	case keptWork:
		e.overview.kept[string(msg)] = e.opened(string(msg)) == nil
	case notice:
		e.notice = msg
	case crash:
		panic(msg)
	}
	if e.playtest != nil {
		return e.updatePlaytest(msg)
	}
	if !e.quitting {
		e.input(msg)
	}
	e.settle()
	if e.quitting {
		return tea.Quit
	}
	return nil
}

func (e *Editor) input(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		e.press(msg)
	case tea.MouseMsg:
		e.mouse(msg)
	case tea.PasteMsg:
		if !e.toDialog(msg) {
			e.carry(piece{cells: shape.FromText(msg.Content)})
		}
	}
}

// toDialog gives a message to the dialog or the overview, and reports whether either is open.
func (e *Editor) toDialog(msg tea.Msg) bool {
	d := e.dialog
	if d == nil && e.inOverview {
		e.updateOverview(msg)
		return true
	}
	if d != nil && !d.update(msg) && e.dialog == d { // it may have opened the next
		e.dialog = nil
	}
	e.openPending()
	return d != nil
}

func (e *Editor) openPending() {
	for e.dialog == nil && e.task == nil && len(e.pending) > 0 {
		last := len(e.pending) - 1
		open := e.pending[last]
		e.pending = e.pending[:last]
		open()
	}
}

// afterwards has open called when the dialog closes, or the one that takes its place.
func (e *Editor) afterwards(open func()) { e.pending = append(e.pending, open) }

// settle brings all that depends on the draft up to date with it.
func (e *Editor) settle() {
	e.enforce()
	if _, inText := e.dialog.(*text); e.dialog == nil || inText && (e.isRules() || !e.alone) || e.draft.Uncommitted() > e.bounds.undoBytes {
		e.draft.Commit(e.cursor)
	}
	if e.isRules() && e.dialog == nil && !e.inOverview {
		e.openText()
	}
	if t, ok := e.dialog.(*text); ok && t.taken != e.draft.Revision() {
		t.take(0)
	}
	e.cursor = e.onGrid(e.cursor)
	e.view.fit(e.window, e.draft, e.cursor)
	e.check()
	e.survey()
	for _, d := range e.documents {
		e.keep(d)
	}
}

// onGrid returns the cell of the grid that is nearest to c.
func (e *Editor) onGrid(c grid.Cell) grid.Cell {
	w, h := e.draft.Size()
	return grid.Cell{X: max(min(c.X, w-1), 0), Y: max(min(c.Y, h-1), 0)}
}

// Draw paints the present screen.
func (e *Editor) Draw(b *screen.Buffer) {
	e.buttons = e.buttons[:0]
	switch w, h := b.Size(); {
	case e.playtest != nil:
		e.playtest.game.Draw(b)
	case e.name == "" && e.options.Room != "" && e.task != nil:
		art.Centre(b, screen.Rect{W: w}, h/2, "Opening the editor…", art.Plain(art.Grey))
	case w < minWidth || h < minHeight:
		art.Notice(b, "Window too small. Make it 40x12 or more to edit.")
	default:
		e.drawScreen(b)
		e.drawHints(b)
	}
	if e.options.ASCII {
		art.ToASCII(b)
	}
}

// drawScreen draws the overview or the file in hand, the status, and any dialog.
func (e *Editor) drawScreen(b *screen.Buffer) {
	status := e.statusLines()
	area := screen.Rect{Y: 1, W: e.window.Width, H: e.window.Height - 2 - max(len(status), statusRows)}
	switch t, inText := e.dialog.(*text); {
	case e.inOverview:
		e.drawOverview(b, area)
	case inText:
		e.drawTop(b)
		e.buttons = e.buttons[:0] // the bar's is for a map
		t.draw(b, area)
		e.drawStatus(b, status)
		return
	case !e.isRules():
		e.drawBoard(b)
		e.drawTop(b)
		if e.dialog == nil {
			e.drawPanel(b, area.H)
		}
	}
	if e.dialog != nil {
		fade(b)
	}
	e.drawStatus(b, status)
	if e.dialog != nil {
		e.buttons = e.buttons[:0]
		area.Y = min(e.window.Height/lowWindow, 1) // which cannot spare the top bar's row
		area.H = e.window.Height - 1 - area.Y
		e.dialog.draw(b, area)
	}
}

// fade dims all that has been drawn, so that a dialog stands out.
func fade(b *screen.Buffer) {
	shadow := screen.Style{Fg: art.Dim, Attr: screen.Faint} // which needs no colour
	w, h := b.Size()
	for i := range w * h {
		b.Restyle(i%w, i/w, shadow)
	}
}
