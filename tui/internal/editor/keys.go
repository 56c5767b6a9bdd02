package editor

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/input"
)

// stride is how far an arrow moves the cursor with Shift.
const stride = 8

// command is something that a key does. Ctrl+A and Ctrl+B are left to screen and tmux.
type command struct {
	key, help string
	run       func()
	// selection marks a command that acts on what is selected or carried. The
	// others put an end to that first.
	selection bool
}

func (e *Editor) commands() []command {
	return []command{
		{key: "Ctrl+L", help: "palette: what to draw with", run: e.withOwnFiles(e.openPalette)},
		{key: "Ctrl+E", help: "edit the thing at the cursor, or make one there", run: e.withOwnFiles(e.editThing)},
		{key: "Ctrl+P", help: "playtest from the cursor, and back", run: e.startPlaytest},
		{key: "Ctrl+S", help: "save", run: e.saveThis},
		{key: "Ctrl+Z", help: "undo", run: func() { e.undoOrRedo(e.draft.Undo, "undo") }},
		{key: "Ctrl+Y", help: "redo", run: func() { e.undoOrRedo(e.draft.Redo, "redo") }},
		{key: "Ctrl+C", help: "copy the selection", run: func() { e.copy() }, selection: true},
		{key: "Ctrl+X", help: "cut the selection", run: e.cut, selection: true},
		{key: "Ctrl+V", help: "paste", run: func() { e.carry(e.clip) }},
		{key: "Ctrl+F", help: "flip the selection left to right", run: func() { e.flip(piece.mirrored) }, selection: true},
		{key: "Ctrl+U", help: "flip it upside down", run: func() { e.flip(piece.upturned) }, selection: true},
		{key: "Ctrl+N", help: "go to the next error or warning", run: e.nextFinding},
		{key: "Ctrl+W", help: "go to what the thing at the cursor is wired to", run: e.followWire},
		{key: "Ctrl+K", help: "talks and events", run: e.openStory},
		{key: "Ctrl+G", help: "go to a cell", run: e.openGoTo, selection: true},
		{key: "Ctrl+T", help: "title, theme, darkness and other settings", run: e.openSettings},
		{key: "Ctrl+R", help: "resize", run: e.openResize},
		{key: "Ctrl+O", help: "start over: a dungeon, or empty", run: e.withWholeWorld(e.openStartOver)},
		{key: "Ctrl+D", help: "edit the file as text", run: e.openText},
		{key: "F2", help: "the rooms of the world, and how they connect", run: e.openOverview},
		{key: "F3", help: "follow the portal at the cursor, or make a room there", run: e.followPortal},
		{key: "F4", help: "playtest with a class, a level and items", run: e.openKit},
		{key: "Ctrl+Q", help: "quit", run: e.quit},
	}
}

// withOwnFiles has a command first see what was saved a moment ago in another window, where that costs no wait.
func (e *Editor) withOwnFiles(run func()) func() {
	if e.own {
		return func() { e.refresh(run) }
	}
	return run
}

// withWholeWorld has a command wait for any files that are still unread.
func (e *Editor) withWholeWorld(run func()) func() {
	if !e.shelf.whole() {
		return func() { e.refresh(run) }
	}
	return run
}

func (e *Editor) perform(c command) {
	if !c.selection {
		e.putDown()
	}
	c.run()
}

func (e *Editor) openHelp() {
	intro := "Arrows move. Type a glyph to place it. Tab picks a tool, which starts and ends with Enter, or with a drag of the mouse."
	if e.options.OverSSH {
		intro += " Just after Enter, ssh keeps ~ for itself: type it twice, or connect with ssh -e none."
	}
	e.openMenuOf(e.commands(), intro)
}

func (e *Editor) openMenuOf(commands []command, intro string) {
	m := &menu{title: "Keys", intro: intro}
	for _, c := range commands {
		m.items = append(m.items, item{key: c.key, label: c.help, run: func() { e.perform(c) }})
	}
	e.dialog = m
}

// keyName returns a key as the hints spell it, in lower case.
func keyName(k tea.KeyPressMsg) string {
	if input.IsEnter(k.Key()) {
		return "enter"
	}
	return k.Keystroke()
}

// glyphOf returns the character that a key types, if it is exactly one.
func glyphOf(k tea.KeyPressMsg) (rune, bool) {
	glyph, size := utf8.DecodeRuneInString(k.Text)
	return glyph, size > 0 && size == len(k.Text) && k.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModSuper) == 0
}

func (e *Editor) press(k tea.KeyPressMsg) {
	name := keyName(k)
	if e.notice = (notice{}); name == "ctrl+q" {
		e.dialog, e.pending = nil, nil
	}
	if e.toDialog(k) || e.navigate(name) || e.route != 0 && e.pressInRoute(name) {
		return
	}
	if glyph, ok := glyphOf(k); ok {
		e.place(glyph)
		return
	}
	switch name {
	case "enter":
		e.useTool()
	case "esc":
		if e.stroke == nil && !e.alone {
			e.openOverview()
		}
		e.stroke = nil
	case "tab":
		e.chooseTool((e.tool + 1) % len(tools))
	case "shift+tab":
		e.chooseTool((e.tool + len(tools) - 1) % len(tools))
	case "backspace", "delete":
		e.erase()
	case "f1":
		e.openHelp()
	}
	for _, c := range e.commands() {
		if strings.EqualFold(c.key, name) && (name != "ctrl+p" || !k.IsRepeat) { // held, it would go back and forth
			e.perform(c)
		}
	}
}

// navigate moves the cursor, and reports whether the key is one that does.
func (e *Editor) navigate(key string) bool {
	_, page := e.view.size()
	way, shifted := strings.CutPrefix(key, "shift+")
	steps := 1
	if shifted {
		steps = stride
	}
	move, ok := map[string]struct {
		dir   grid.Dir
		steps int
	}{
		"up": {grid.Up, steps}, "down": {grid.Down, steps}, "left": {grid.Left, steps}, "right": {grid.Right, steps},
		"pgup": {grid.Up, page}, "pgdown": {grid.Down, page},
		"home": {grid.Left, grid.MaxSide}, "end": {grid.Right, grid.MaxSide},
	}[way]
	if ok {
		e.moveTo(e.cursor.Step(move.dir, move.steps))
		e.view.follow(e.cursor, lookAhead)
	}
	return ok
}

// jumpTo moves the cursor, and brings it to the middle if it is out of sight.
func (e *Editor) jumpTo(c grid.Cell) {
	if e.moveTo(c); !e.view.area().Contains(e.cursor) {
		e.view.follow(e.cursor, grid.MaxSide)
	}
}

// undoOrRedo takes that step, and goes to the change if it is out of sight.
func (e *Editor) undoOrRedo(step func() (grid.Cell, bool), name string) {
	e.draft.Commit(e.cursor)
	if where, ok := step(); !ok {
		e.say("Nothing to " + name + ".")
	} else if !e.view.area().Contains(where) {
		e.jumpTo(where)
	}
}
