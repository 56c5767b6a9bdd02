// Package editor is the screens on which a map is drawn, checked and tried out.
package editor

import (
	"context"
	"errors"
	"net"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// The smallest window that can be edited in.
const minWidth, minHeight = 36, 10

// Options is what to edit, and how.
type Options struct {
	File, DataDir string
	ASCII         bool
	// Playtest starts a server for a world. It may be nil.
	Playtest func(*maps.World) (dial func(context.Context) (net.Conn, error), stop func() error, err error)
}

// Editor is the root model. It routes input to a playtest, a dialog or the map.
type Editor struct {
	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	send    func(tea.Msg)

	draft   *draft.Draft
	storage storage
	checks  checks
	world   worldFile

	cursor grid.Cell
	tool   int // in tools
	brush  rune
	stroke *stroke
	clip   shape.Clip
	// route is the monster whose patrol is being placed, or draft.Void.
	route rune
	links links
	// tour is the cells that following a wire goes round, as they were in the revision toured.
	tour   []grid.Cell
	toured int

	window   tea.WindowSizeMsg
	keyboard tea.KeyboardEnhancementsMsg
	view     view
	terrain  *grid.Grid // what the board is drawn from; right only where in sight
	panel    panel
	notice   notice
	buttons  []button
	dialog   dialog
	// pending is what to open when the dialog closes, the last first.
	pending  []func()
	playtest *playtest
	quitting bool
}

// dialog is a small screen of its own on top of the map, which takes all input.
type dialog interface {
	// update takes a key, a paste or the mouse, and returns false if that closes the dialog.
	update(msg tea.Msg) (open bool)
	draw(b *screen.Buffer, area screen.Rect)
	// hints returns pairs of a key and what it does.
	hints() []string
}

// New opens a map, or begins one if the file is missing or empty. The caller
// must Close the editor.
func New(ctx context.Context, o Options) (*Editor, error) {
	e := &Editor{options: o, brush: draft.Wall}
	if err := editable(o.File); err != nil {
		return nil, err
	}
	if err := e.open(); err != nil {
		return nil, err
	}
	e.ctx, e.cancel = context.WithCancel(ctx)
	e.storage.keeper, e.checks.worker = newWorker(), newWorker()
	e.checks.siblings.file = o.File
	e.world.path = filepath.Join(worldfiles.FolderOf(o.File), worldfiles.RulesName)
	e.refreshWorld()
	return e, nil
}

// Start takes the way in which work in the background reports back.
func (e *Editor) Start(send func(tea.Msg)) { e.send = send }

// Close ends any playtest, and waits until unsaved work has been kept.
func (e *Editor) Close() error {
	e.cancel()
	e.checks.worker.finish()
	<-e.storage.keeper.finish()
	var err error
	if e.playtest != nil {
		err = e.playtest.end()
	}
	if e.unsaved() && !e.quitting {
		err = errors.Join(err, e.storage.keepErr)
	}
	return err
}

// Update takes a message.
func (e *Editor) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		e.window = msg
	case tea.KeyboardEnhancementsMsg:
		e.keyboard = msg
	case verdict:
		e.checks.take(msg, e.draft)
	case notice:
		e.notice = msg
	}
	if e.playtest != nil {
		return e.updatePlaytest(msg)
	}
	if !e.quitting {
		e.input(msg)
		e.settle()
	}
	if e.quitting {
		return tea.Quit
	}
	return nil
}

func (e *Editor) input(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		e.refreshWorld()
		e.press(msg)
	case tea.MouseMsg:
		e.mouse(msg)
	case tea.PasteMsg:
		if !e.toDialog(msg) {
			e.carry(shape.FromText(msg.Content))
		}
	}
}

// toDialog gives a message to the dialog, and reports whether there is one.
func (e *Editor) toDialog(msg tea.Msg) bool {
	d := e.dialog
	if d != nil && !d.update(msg) && e.dialog == d { // it may have opened the next
		e.dialog = nil
	}
	for e.dialog == nil && len(e.pending) > 0 {
		last := len(e.pending) - 1
		open := e.pending[last]
		e.pending = e.pending[:last]
		open()
	}
	return d != nil
}

// afterwards has open called when the dialog closes, or the one that takes its place.
func (e *Editor) afterwards(open func()) { e.pending = append(e.pending, open) }

// settle brings all that depends on the draft up to date with it.
func (e *Editor) settle() {
	if e.dialog == nil {
		e.draft.Commit(e.cursor)
	}
	e.cursor = e.onGrid(e.cursor)
	e.view.fit(e.window, e.draft, e.cursor)
	e.check()
	e.keep()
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
	case w < minWidth || h < minHeight:
		art.Notice(b, "Window too small. Make it 40x12 or more to edit.")
	default:
		e.drawBoard(b)
		e.drawTop(b)
		e.drawPanel(b)
		if e.dialog != nil {
			fade(b)
		}
		e.drawStatus(b)
		if e.dialog != nil {
			e.buttons = e.buttons[:0]
			e.dialog.draw(b, screen.Rect{W: w, H: h - 1})
		}
		e.drawHints(b)
	}
	if e.options.ASCII {
		art.ToASCII(b)
	}
}

// fade dims all that has been drawn, so that a dialog stands out.
func fade(b *screen.Buffer) {
	const shadow screen.Color = 237
	w, h := b.Size()
	for i := range w * h {
		b.Restyle(i%w, i/w, screen.Style{Fg: shadow})
	}
}
