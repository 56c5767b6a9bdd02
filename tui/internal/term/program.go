package term

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/script"
)

// A program is a [Model] being run. Whichever goroutine has a message updates the model, and Bubble Tea runs its
// commands. One more draws it whenever the terminal is ready for a frame, so a frame
// is always the newest and none is drawn in vain.
type program struct {
	tea  *tea.Program
	ctx  context.Context
	end  context.CancelCauseFunc // the first cause is Run's result
	pace *pacer
	// If not 0, these lower the usual limits.
	maxSize  Size
	maxPaste int
	terminal screen.Terminal
	// answered has a value once the terminal has said what it is.
	answered chan struct{}

	// started is closed once the model can take messages.
	started chan struct{}

	mu     sync.Mutex // held round every call of the model
	model  Model
	size   Size
	keys   script.Keyboard
	wishes Wishes
	next   frame // what the next frame is to carry, but for its picture
}

// pictures are shared by all of a server's terminals, which keeps them few and in the processor's cache.
var pictures = sync.Pool{New: func() any { return new(screen.Buffer) }}

// A frame is a picture, and how to show it.
type frame struct {
	picture    *screen.Buffer
	depth      screen.Depth
	mouse      bool
	bell       bool
	flags      int // of the kitty protocol
	askVersion bool
	suspend    bool // whether Ctrl+Z was pressed
	spoiled    bool // whether the terminal may have lost the last one
}

// Messages that the program sends itself.
type (
	resizedMsg Size
	// answeredMsg is the terminal saying what it is. It is not for the model.
	answeredMsg struct{}
	endMsg      struct{ cause error }
	commandMsg  struct{ cmd tea.Cmd }
)

// errQuit is the cause of an end that the model asked for.
var errQuit = errors.New("quit")

// newProgram uses Bubble Tea for messages and commands only. Its renderer costs too much for a server's
// worth of players and asks too much of a terminal, and its reader has no limits.
func newProgram(ctx context.Context, m Model, size Size, env []string) *program {
	p := &program{model: m, size: size, pace: newPacer(), terminal: screen.TerminalOf(env), answered: make(chan struct{}, 1), started: make(chan struct{})}
	p.next.flags = kittyFlags(p.terminal.Name)
	p.keys = script.NewKeyboard(p.terminal.Language)
	p.ctx, p.end = context.WithCancelCause(ctx)
	p.tea = tea.NewProgram(p,
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutRenderer(),
		tea.WithoutSignalHandler(),
		tea.WithFPS(1),                  // its clock ticks even with no renderer
		tea.WithEnvironment([]string{}), // nil would mean this process's
		tea.WithFilter(dropLocal),
	)
	return p
}

// dropLocal drops Bubble Tea's messages about this process's own terminal.
// To suspend would stop a whole server.
func dropLocal(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.SuspendMsg:
		return nil
	}
	return msg
}

// run returns when the program has ended and the model is no longer in use.
func (p *program) run() error {
	// Bubble Tea is not given the context, on which it would end abruptly.
	context.AfterFunc(p.ctx, func() { p.tea.Send(tea.Quit()) })
	if _, err := p.tea.Run(); err != nil {
		p.end(err)
	}

	p.mu.Lock() // wait for a Draw that is under way
	defer p.mu.Unlock()
	p.end(errQuit)
	if cause := context.Cause(p.ctx); !errors.Is(cause, errQuit) {
		return cause
	}
	return nil
}

// Init implements [tea.Model].
func (p *program) Init() (cmd tea.Cmd) {
	defer close(p.started)
	p.withModel(func() {
		p.model.Start(p.post)
		cmd = p.deliver(resizedMsg(p.size))
	})
	return cmd
}

// Update implements [tea.Model].
func (p *program) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch msg := msg.(type) {
	case endMsg:
		p.end(msg.cause)
	case commandMsg:
		cmd = msg.cmd
	default:
		p.withModel(func() { cmd = p.deliver(msg) })
	}
	return p, cmd
}

// post gives the model a message on this goroutine. By way of Bubble Tea's it would wake two more.
func (p *program) post(msg tea.Msg) {
	select {
	case <-p.started:
	default:
		select {
		case <-p.started:
		case <-p.ctx.Done():
		}
	}
	var cmd tea.Cmd
	p.withModel(func() { cmd = p.deliver(msg) })
	if cmd != nil {
		p.tea.Send(commandMsg{cmd})
	}
}

// View implements [tea.Model].
func (p *program) View() tea.View { return tea.View{} }

// withModel calls f with the model to itself, unless the program has ended.
func (p *program) withModel(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.endOnPanic()
	if p.ctx.Err() == nil {
		f()
	}
}

// deliver makes msg fit for the model, updates the model and asks for a frame.
func (p *program) deliver(msg tea.Msg) tea.Cmd {
	urgent := false
	switch m := msg.(type) {
	case resizedMsg:
		p.size, p.next.spoiled = clamp(Size(m)), true
		p.size = Size{min(p.size.Width, cmp.Or(p.maxSize.Width, limits.Columns)), min(p.size.Height, cmp.Or(p.maxSize.Height, limits.Rows))}
		msg = tea.WindowSizeMsg(p.size)
	case tea.KeyPressMsg:
		key := mendKey(m.Key(), p.keys.Press)
		if p.takeKey(key) {
			return nil
		}
		msg, urgent = tea.KeyPressMsg(key), true
	case tea.KeyboardEnhancementsMsg:
		p.next.askVersion = true
	case versionMsg:
		p.next.flags = kittyFlags(string(m))
		p.pace.hurry()
		return nil
	case tea.KeyReleaseMsg:
		msg = tea.KeyReleaseMsg(mendKey(m.Key(), p.keys.Release))
	case tea.PasteMsg:
		m.Content = m.Content[:min(len(m.Content), cmp.Or(p.maxPaste, limits.PasteBytes))]
		msg, urgent = mendPaste(m), true
	case tea.MouseClickMsg:
		urgent = true
	default:
		p.next.spoiled = p.next.spoiled || msg == tea.ClearScreen()
	}
	cmd := p.model.Update(msg)
	var wishes Wishes
	if m, ok := p.model.(Wisher); ok {
		wishes = m.Wishes()
	}
	p.next.bell = p.next.bell || wishes.Bells > p.wishes.Bells
	p.next.mouse, p.next.depth = wishes.Mouse, *cmp.Or(wishes.Depth, &p.terminal.Depth)
	p.wishes = wishes
	if urgent || wishes.Hurry {
		p.pace.hurry()
	} else {
		p.pace.ask(wishes.Patience)
	}
	return p.guard(cmd)
}

// takeKey acts on a key that is not for the model, and reports whether it was one.
func (p *program) takeKey(k tea.Key) bool {
	switch {
	case isModifier(k.Code):
		return true
	case p.wishes.AllKeys || k.Mod != tea.ModCtrl:
		return false
	case k.Code == 'l':
		p.next.spoiled = true
	case k.Code == 'z':
		p.next.suspend = true
	default:
		return false
	}
	p.pace.hurry()
	return true
}

// frames draws frames and hands each to show, until the program ends or show
// fails. Show may block for as long as it likes.
func (p *program) frames(show func(frame) error) {
	defer p.endOnPanic()
	for p.pace.wait(p.ctx) {
		var f frame
		p.withModel(func() {
			p.pace.satisfy()
			f = p.next
			f.picture = pictures.Get().(*screen.Buffer)
			p.next = frame{depth: f.depth, mouse: f.mouse, flags: f.flags} // the rest is done once
			f.picture.Resize(p.size.Width, p.size.Height)
			p.model.Draw(f.picture)
		})
		if p.ctx.Err() != nil {
			return
		}
		if err := show(f); err != nil {
			p.end(err)
		}
	}
}
