package term

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"go.uber.org/goleak"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/test/termtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A recorder shows what it got from the terminal, and the last number it was
// sent. A few keys make it quit or panic.
type recorder struct {
	got    []string
	keys   []tea.KeyMsg
	number int
	wishes Wishes
	send   atomic.Pointer[func(tea.Msg)]
	draws  atomic.Int64
}

func (r *recorder) Start(send func(tea.Msg)) { r.send.Store(&send) }

func (r *recorder) Send(msg tea.Msg) { (*r.send.Load())(msg) }

func (r *recorder) Wishes() Wishes { return r.wishes }

func (r *recorder) Update(msg tea.Msg) tea.Cmd {
	if wishes, ok := msg.(Wishes); ok {
		r.wishes = wishes
	}
	if key, ok := msg.(tea.KeyMsg); ok {
		r.keys = append(r.keys, key)
	}
	if n, ok := msg.(int); ok {
		r.number = n
	}
	name := describe(msg)
	if name != "" {
		r.got = append(r.got, name)
	}
	crash := func() tea.Msg { panic("boom") }
	switch name {
	case "Q":
		return tea.Quit
	case "Z":
		return tea.Suspend
	case "1":
		crash()
	case "2":
		return crash
	case "3":
		return tea.Batch(crash, crash)
	}
	return nil
}

func (r *recorder) Draw(b *screen.Buffer) {
	r.draws.Add(1)
	if r.got[len(r.got)-1] == "4" {
		panic("boom")
	}
	w, h := b.Size()
	b.Text(0, 0, w, strings.Join(r.got, " "), screen.Style{Fg: 220})
	b.Text(0, h-1, w, fmt.Sprintf("number %d.", r.number), screen.Style{})
}

// A run is a recorder on a remote terminal of 60x5.
type run struct {
	*termtest.Terminal
	model   recorder
	resized chan Size
	cancel  context.CancelCauseFunc
	result  chan error
}

func start(t *testing.T, typedAhead string, env ...string) *run {
	r := &run{Terminal: termtest.New(t, 60, 5), resized: make(chan Size), result: make(chan error, 1)}
	r.model.wishes.Mouse = true
	r.Type(typedAhead)
	ctx, cancel := context.WithCancelCause(t.Context())
	r.cancel = cancel
	remote := &Remote{In: r.Input(), Out: r.Terminal, Env: env, Size: Size{60, 5}, Resized: r.resized}
	go func() { r.result <- Run(ctx, &r.model, Options{Remote: remote}) }()
	r.WaitFor("60x5")
	return r
}

func TestSizeComesBeforeKeysTypedAhead(t *testing.T) {
	start(t, "\rdZd").WaitFor("60x5 enter d Z d")
}

func TestEachTerminalGetsItsOwnColours(t *testing.T) {
	t.Setenv("TERM", "xterm-256color")
	for env, want := range map[string]screen.Style{
		"TERM=xterm-ghostty": {Fg: 220, Bg: 233},
		"TERM=linux":         {Fg: 11},
		"TERM=vt100":         {},
		"":                   {},
	} {
		if got := start(t, "", env).Cell(0, 0).Style; got != want {
			t.Errorf("%q: got %v, want %v", env, got, want)
		}
	}
}

func TestWishForADepthRepaints(t *testing.T) {
	r := start(t, "", "TERM=xterm-256color")
	r.model.Send(Wishes{Depth: new(screen.Basic)})
	r.Wait("16 colours", func(string) bool { return r.Cell(0, 0).Style == screen.Style{Fg: 11} })
	r.model.Send(Wishes{})
	r.Wait("256 colours", func(string) bool { return r.Cell(0, 0).Style == screen.Style{Fg: 220, Bg: 233} })
}

func TestBellRingsOnceForEachRise(t *testing.T) {
	var out bytes.Buffer
	withFakeClock(t, &out, func(m *recorder, _ io.Writer, _ <-chan error) {
		for _, bells := range []int{1, 1, 0, 3} {
			m.Send(Wishes{Bells: bells})
			time.Sleep(time.Second)
		}
	})
	if n := strings.Count(out.String(), "\a"); n != 2 {
		t.Errorf("it rang %d times", n)
	}
}

func TestCtrlLRepaintsAndCtrlZIsDroppedUnlessTheModelWantsThem(t *testing.T) {
	r := start(t, "")
	_, _ = io.WriteString(r, "\x1b[2;3r\x1b[2Hstray\x1b(0")
	r.Type("\x1a\x0cw")
	r.Wait("a clean screen", func(s string) bool { return s == "60x5 w\n\n\n\nnumber 0." })
	r.model.Send(Wishes{AllKeys: true})
	r.Type("\x1a\x0c")
	r.WaitFor("60x5 w ctrl+z ctrl+l")
}

func TestAVT100IsSetNoModeThatItLacks(t *testing.T) {
	r := start(t, "", "TERM=vt100")
	r.Type("Q")
	if err := <-r.result; err != nil {
		t.Fatal(err)
	}
	if got := regexp.MustCompile(`\x1b\[[?<=>]\d*.`).FindAllString(string(r.Raw()), -1); !slices.Equal(got, []string{"\x1b[?7l", "\x1b[?7h"}) || strings.TrimSpace(r.Text()) != "" {
		t.Errorf("it was sent %q, and is left with %q", got, r.Text())
	}
}

func TestResize(t *testing.T) {
	r := start(t, "")
	r.Resize(40, 9)
	r.resized <- Size{40, 9}
	r.Wait("the last line to move", func(s string) bool { return s == "60x5 40x9\n\n\n\n\n\n\n\nnumber 0." })

	// Shrinking and growing back loses the last line, and may be reported as no change.
	r.Resize(40, 2)
	r.Resize(40, 9)
	r.resized <- Size{40, 9}
	r.WaitFor("number 0.")

	close(r.resized)
	r.Type("w")
	r.WaitFor("60x5 40x9 40x9 w")
}

func TestEveryEndRestoresTheTerminal(t *testing.T) {
	kicked := errors.New("kicked")
	for want, end := range map[error]func(*run){
		nil:    func(r *run) { r.Type("Q" + strings.Repeat("w", 5000)) },
		kicked: func(r *run) { r.cancel(kicked) },
		io.EOF: (*run).CloseInput,
	} {
		r := start(t, "")
		if r.Restored() {
			t.Error("no modes were set")
		}
		end(r)
		if err := <-r.result; err != want || !r.Restored() {
			t.Errorf("got %v, want %v; restored: %t", err, want, r.Restored())
		}
		r.model.Send(1) // must not block
	}
}

func TestPanicEndsOnlyItsRun(t *testing.T) {
	bystander := start(t, "")
	for _, key := range []string{"1", "2", "3", "4"} {
		r := start(t, "")
		r.Type(key)
		err := <-r.result
		if crash, ok := errors.AsType[*PanicError](err); !ok || crash.Value != "boom" || !strings.Contains(crash.Stack, "recorder") {
			t.Errorf("key %s: got %v, want the panic and its stack", key, err)
		}
		if !r.Restored() {
			t.Errorf("key %s: the terminal was not restored", key)
		}
	}
	bystander.Type("w")
	bystander.WaitFor("60x5 w")
}

func TestStalledTerminalBlocksNothing(t *testing.T) {
	r := start(t, "")
	resume := r.Stall()
	before := r.model.draws.Load()
	for n := range 1000 {
		r.model.Send(n + 1)
	}
	if n := r.model.draws.Load() - before; n > 2 {
		t.Errorf("%d frames were drawn for a terminal that could not take them", n)
	}
	resume()
	r.WaitFor("number 1000.")
}

// On a fake clock, these tests can say exactly when frames are drawn.
func withFakeClock(t *testing.T, out io.Writer, test func(m *recorder, keys io.Writer, result <-chan error)) {
	synctest.Test(t, func(t *testing.T) {
		var m recorder
		in, keys := io.Pipe()
		result := make(chan error, 1)
		go func() { result <- Run(t.Context(), &m, Options{Remote: &Remote{In: in, Out: out}}) }()
		time.Sleep(time.Second)
		m.draws.Store(0)
		test(&m, keys, result)
		_ = keys.Close()
	})
}

func TestBurstsAreCoalesced(t *testing.T) {
	for _, msg := range []tea.Msg{7, tea.KeyPressMsg{Code: 'w'}} {
		withFakeClock(t, io.Discard, func(m *recorder, _ io.Writer, _ <-chan error) {
			for range 1000 {
				m.Send(msg)
				time.Sleep(time.Millisecond)
			}
			time.Sleep(time.Minute)
			if n := m.draws.Load(); n < 30 || n > 32 {
				t.Errorf("a second of %T drew %d frames", msg, n)
			}
		})
	}
}

func TestKeyDoesNotWaitForAnimation(t *testing.T) {
	var out bytes.Buffer
	withFakeClock(t, &out, func(m *recorder, keys io.Writer, _ <-chan error) {
		m.Send(1)
		synctest.Wait()
		m.Send(2)
		_, _ = io.WriteString(keys, "ц")
		if synctest.Wait(); !strings.Contains(out.String(), "ц") {
			t.Error("the key did not reach the screen at once")
		}
	})
}

func TestRunEndsDuringAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		terminal, out := io.Pipe()
		in, keys := io.Pipe()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := Run(ctx, new(recorder), Options{Remote: &Remote{In: in, Out: out}}); err != context.DeadlineExceeded {
			t.Errorf("got %v", err)
		}
		time.AfterFunc(time.Minute, func() { _, _ = out.Close(), keys.Close() })
		if late, _ := io.ReadAll(terminal); !bytes.HasSuffix(late, []byte(join(screenModes).reset)) {
			t.Error("the terminal was not restored when it read again")
		}
	})
}
