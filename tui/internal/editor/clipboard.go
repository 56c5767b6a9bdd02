package editor

import (
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/shape"
)

func (e *Editor) selection() (shape.Area, bool) {
	if e.stroke == nil || e.stroke.tool != selectTool {
		return shape.Area{}, false
	}
	return e.stroke.area(), true
}

// copy reports whether there was anything to copy.
func (e *Editor) copy() bool {
	area, ok := e.selection()
	if !ok {
		e.say("Nothing is selected to copy. To quit, press Ctrl+Q.")
		return false
	}
	w, h := area.Size()
	e.clip, e.stroke.held = e.pieceOf(area), true
	e.say(fmt.Sprintf("Copied %d×%d cells. Ctrl+V pastes them.", w, h))
	return true
}

func (e *Editor) cut() {
	if e.copy() {
		e.erase()
	}
}

// carry hangs a clip on the cursor, until it is put down.
func (e *Editor) carry(clip piece) {
	if len(clip.cells) == 0 {
		e.say("Nothing to paste. Select some cells and copy them with Ctrl+C.")
		return
	}
	e.putDown()
	e.stroke = &stroke{tool: pasteTool, trail: []grid.Cell{e.cursor}, clip: clip}
}

func (e *Editor) flip(flipped func(piece) piece) {
	switch area, selected := e.selection(); {
	case selected:
		e.lay(flipped(e.pieceOf(area)), area.Min)
		e.stroke.held = true
	case e.stroke != nil && e.stroke.tool == pasteTool:
		e.stroke.clip = flipped(e.stroke.clip)
	default:
		e.say("Nothing to flip. With the Select tool, press Enter and move, or drag.")
	}
}
