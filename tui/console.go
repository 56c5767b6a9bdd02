package tui

import (
	"context"
	"fmt"
	"path"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/tui/internal/editor"
	"github.com/cango/cango/tui/internal/game"
	"github.com/cango/cango/tui/internal/term"
)

// maxWaiting keys, typed while the editor closes, are kept for play.
const maxWaiting = 256

// console is the root model of play. It shows the game, or the editor while the server has the
// player building. The game hears from the server throughout.
type console struct {
	ctx     context.Context
	client  *client.Client
	game    *game.Game
	options editor.Options
	send    func(tea.Msg)

	// editor is nil unless it is shown, and files is what it works on.
	editor *editor.Editor
	files  *client.Workshop
	// busy is set during a job, and waiting holds the input meanwhile.
	busy    bool
	waiting []tea.Msg
	jobs    sync.WaitGroup
	// interrupted is set from a dropped link that closed the editor, until there is a new one.
	interrupted bool

	window tea.WindowSizeMsg
}

type (
	// editorMsg is an editor's own message. It says whose, since it can arrive after that has closed.
	editorMsg struct {
		from *editor.Editor
		msg  tea.Msg
	}
	// doneMsg ends a job.
	doneMsg struct{ err error }
)

func (c *console) Start(send func(tea.Msg)) {
	c.send = send
	c.game.Start(send)
}

// Wishes implements [term.Wisher]. The player's colours and bell hold in the editor too.
func (c *console) Wishes() term.Wishes {
	wishes := c.game.Wishes()
	if c.editor != nil {
		editing := c.editor.Wishes()
		wishes.Mouse, wishes.AllKeys, wishes.Patience = editing.Mouse, editing.AllKeys, 0
	}
	return wishes
}

func (c *console) Update(msg tea.Msg) tea.Cmd {
	cmd := c.route(msg)
	switch open := c.client.Editor; {
	case c.busy:
	case open == nil && c.editor != nil:
		c.closeEditor()
	case c.interrupted && c.client.Present:
		c.interrupted = false
		c.game.Note("The link dropped, which closed the editor. Your unsaved work is kept: /edit brings it back.")
		c.await(c.client.Workshop().HandIn)
	case open != nil && c.editor == nil:
		return tea.Batch(cmd, c.openEditor())
	case len(c.waiting) > 0:
		next := c.waiting[0]
		c.waiting = c.waiting[1:]
		return tea.Batch(cmd, c.Update(next))
	}
	return cmd
}

func (c *console) route(msg tea.Msg) tea.Cmd {
	switch m := msg.(type) {
	case doneMsg:
		c.busy = false
		if m.err != nil && !c.interrupted {
			c.game.Note("The editor: " + m.err.Error())
		}
		return nil
	case editorMsg:
		if m.from != c.editor {
			return nil
		}
		return c.toEditor(m.msg)
	case tea.WindowSizeMsg:
		c.window = m
		return tea.Batch(c.game.Update(msg), c.toEditor(msg))
	case tea.KeyPressMsg, tea.KeyReleaseMsg, tea.PasteMsg, tea.MouseMsg, tea.BlurMsg:
		if c.editor != nil {
			return c.toEditor(msg)
		}
		if k, _ := msg.(tea.KeyPressMsg); c.busy && k.String() != "ctrl+c" {
			if len(c.waiting) < maxWaiting {
				c.waiting = append(c.waiting, msg)
			}
			return nil
		}
	}
	return c.game.Update(msg)
}

func (c *console) toEditor(msg tea.Msg) tea.Cmd {
	e := c.editor
	if _, left := msg.(tea.QuitMsg); left {
		c.client.Editor = nil
	} else if e != nil {
		if cmd := e.Update(msg); cmd != nil {
			return func() tea.Msg { return editorMsg{e, cmd()} } // so that quitting ends only the editor
		}
	}
	return nil
}

// await runs a job that waits for the server. Keys wait for it, so that no step is taken before play may go on.
func (c *console) await(job func() error) {
	c.busy = true
	c.jobs.Go(func() {
		var done doneMsg
		defer func() {
			if fault := recover(); fault != nil { // over SSH this is the server's process
				done.err = fmt.Errorf("it crashed: %v", fault)
			}
			c.send(done)
		}()
		done.err = job()
	})
}

func (c *console) openEditor() tea.Cmd {
	open, o := c.client.Editor, c.options
	c.files = c.client.Workshop()
	o.Files, o.Room = c.files, strings.TrimSuffix(open.GetFile(), path.Ext(open.GetFile()))
	o.Preferences = c.game.Preferences()
	if open.GetCell() != nil {
		o.Cursor = new(wire.DecodeCell(open.GetCell()))
	}
	e, err := editor.New(c.ctx, o)
	if err != nil {
		c.client.Editor = nil
		c.await(func() error { c.files.Leave(); return err })
		return nil
	}
	c.game.Update(tea.BlurMsg{}) // or a key that is held would stay so
	c.editor = e
	e.Start(func(msg tea.Msg) { c.send(editorMsg{e, msg}) })
	return c.toEditor(c.window)
}

func (c *console) closeEditor() {
	e := c.editor
	c.editor, c.interrupted = nil, c.client.Reconnecting
	c.await(func() error {
		defer c.files.Leave()
		return e.Close()
	})
}

func (c *console) Draw(b *screen.Buffer) {
	if c.editor != nil {
		c.editor.Draw(b)
		c.game.Preferences().Apply(b)
	} else {
		c.game.Draw(b)
	}
}

// close hands in any unsaved work. It is for when the screen has ended, and the link has not.
func (c *console) close() {
	c.jobs.Wait()
	if c.editor != nil {
		_ = c.editor.Close() // there is nobody left to tell
	}
	c.game.Close()
}
