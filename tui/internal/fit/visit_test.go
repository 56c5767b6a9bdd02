package fit

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/term"
)

// patience is on a fake clock, which moves only while a visit waits for something.
const patience = 10 * time.Second

// visit runs a model in one window, as a terminal would.
type visit struct {
	size
	ascii bool
	t     *testing.T
	name  string
	// servers is shared by all visits.
	servers map[place]dial
	model   term.Model
	// client is the game's, if the model is a game.
	client   *client.Client
	messages chan tea.Msg
	// hears is set if the model gets its own messages after each key, and not only while something is awaited.
	hears   bool
	quit    bool
	ended   chan struct{}
	closers []func()

	picture *screen.Buffer
	// written has every word that was drawn, and failed each fault that was reported.
	written, failed map[string]bool
}

func newVisit(t *testing.T, servers map[place]dial, name string, s size, ascii bool) *visit {
	return &visit{
		size: s, ascii: ascii, t: t, servers: servers, name: name, messages: make(chan tea.Msg), ended: make(chan struct{}),
		written: map[string]bool{}, failed: map[string]bool{},
	}
}

func (v *visit) start(m term.Model) {
	v.model = m
	m.Start(func(msg tea.Msg) {
		select {
		case v.messages <- msg:
		case <-v.ended:
		}
	})
	v.update(tea.WindowSizeMsg{Width: v.w, Height: v.h})
}

func (v *visit) end() {
	close(v.ended)
	for _, closer := range v.closers {
		closer()
	}
}

func (v *visit) update(msg tea.Msg) {
	if cmd := v.model.Update(msg); cmd != nil {
		_, v.quit = cmd().(tea.QuitMsg)
	}
}

func (v *visit) draw() {
	var cuts []string
	screen.Witness = func(text string, fits bool) {
		if !fits {
			cuts = append(cuts, text)
		}
		for _, word := range words(text) {
			v.written[word] = true
		}
	}
	v.picture = screen.NewBuffer(v.w, v.h)
	v.model.Draw(v.picture)
	screen.Witness = nil
	for _, text := range cuts {
		v.fail("%q is cut", text)
	}
}

// until gives the model its own messages until something holds.
func (v *visit) until(done func() bool) {
	for timeout := time.After(patience); !done(); {
		select {
		case msg := <-v.messages:
			v.update(msg)
		case <-timeout:
			v.draw()
			v.fail("gave up waiting")
			return
		}
	}
}

// await gives the model its own messages until some text is shown.
func (v *visit) await(text string) {
	v.until(func() bool {
		v.draw()
		return v.shows(text)
	})
}

// settle gives the model those that are due now.
func (v *visit) settle() {
	for {
		synctest.Wait()
		select {
		case msg := <-v.messages:
			v.update(msg)
		default:
			return
		}
	}
}

var keyCodes = map[rune]rune{
	'↑': tea.KeyUp, '↓': tea.KeyDown, '←': tea.KeyLeft, '→': tea.KeyRight, '⏎': tea.KeyEnter, '⇥': tea.KeyTab, '⎋': tea.KeyEscape,
	'⌦': tea.KeyDelete, '⇱': tea.KeyHome, '⇲': tea.KeyEnd, '⇞': tea.KeyPgUp, '⇟': tea.KeyPgDown,
	'①': tea.KeyF1, '②': tea.KeyF2, '③': tea.KeyF3, '④': tea.KeyF4,
}

// press types keys, with ^S for Ctrl+S and ② for F2, and then draws.
func (v *visit) press(keys string) {
	v.update(nil)
	ctrl := false
	for _, r := range keys {
		k := tea.KeyPressMsg{Code: r, Text: string(r)}
		if code, named := keyCodes[r]; named {
			k = tea.KeyPressMsg{Code: code}
		} else if ctrl {
			k = tea.KeyPressMsg{Code: unicode.ToLower(r), Mod: tea.ModCtrl}
		}
		if ctrl = r == '^'; ctrl || v.quit {
			continue
		}
		if v.update(k); v.hears {
			v.settle()
		}
	}
	v.draw()
}

func (v *visit) shows(text string) bool {
	if v.ascii {
		b := screen.Render(text)
		art.ToASCII(b)
		text = b.String()
	}
	return strings.Contains(v.picture.String(), text)
}

func (v *visit) check(err error) {
	if err != nil {
		v.t.Fatal(err)
	}
}

// fail reports a fault once, with the picture if it is the visit's first.
func (v *visit) fail(format string, args ...any) {
	look := ""
	if v.ascii {
		look = " in ASCII"
	}
	fault := fmt.Sprintf("%s, at %dx%d%s: %s", v.name, v.w, v.h, look, fmt.Sprintf(format, args...))
	if v.failed[fault] {
		return
	}
	if v.failed[fault] = true; len(v.failed) == 1 {
		fault += "\n" + v.picture.String()
	}
	v.t.Error(fault)
}
