package game

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// Replay is the root model for a recording on its own, with no server.
type Replay struct {
	replayer *replayer
	alarm    *time.Timer
}

// NewReplay returns it at the start of the recording.
func NewReplay(r *replay.Recording, ascii bool) *Replay {
	return &Replay{replayer: newReplayer(r, &Preferences{plainTerminal: ascii})}
}

// Start sets the alarm that moves it on.
func (r *Replay) Start(send func(tea.Msg)) {
	r.alarm = time.AfterFunc(idle, func() { send(wakeMsg{}) })
}

// Stop lets go of that, once the model is no longer run.
func (r *Replay) Stop() {
	if r.alarm != nil {
		r.alarm.Stop()
	}
}

// Update takes a message.
func (r *Replay) Update(msg tea.Msg) tea.Cmd {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		r.replayer.resize(size.Width, size.Height)
	}
	k, _ := msg.(tea.KeyPressMsg)
	if k.String() == "ctrl+c" || r.replayer.update(msg) {
		return tea.Quit
	}
	r.alarm.Reset(r.replayer.advance())
	return nil
}

// Draw paints the screen.
func (r *Replay) Draw(b *screen.Buffer) {
	if w, h := b.Size(); w < minWidth || h < minHeight {
		art.Notice(b, "Window too small. Make it 40x12 or more to watch.")
	} else {
		r.replayer.draw(b)
	}
	r.replayer.prefs.Apply(b)
}
