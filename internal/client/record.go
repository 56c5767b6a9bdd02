package client

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// flushInterval is the most of a recording that a crash loses.
	flushInterval = time.Second
	// recordBacklog is what may wait for the disk: about two minutes of fighting.
	recordBacklog = 2048
	// finishTimeout is how long leaving waits for it.
	finishTimeout = 2 * time.Second
)

var errSlowDisk = errors.New("the disk is too slow")

// recorder writes a recording on a goroutine of its own, so that play never waits for a disk. A nil one does nothing.
type recorder struct {
	now     func() rules.Millis
	queue   chan func(*replay.Writer)
	done    chan struct{}
	failure atomic.Pointer[error]
	// closed is set once the queue is, and told once the player knows of the failure.
	closed, told bool
	// held is MyPlayer's effects that wait for the server to carry out their commands,
	// since a recording shows MyPlayer where the server has it.
	held []heldEffect
}

type heldEffect struct {
	seq uint32
	Event
}

func startRecorder(out io.Writer, now func() rules.Millis) *recorder {
	r := &recorder{now: now, queue: make(chan func(*replay.Writer), recordBacklog), done: make(chan struct{})}
	go func() {
		defer close(r.done)
		r.fail(r.write(replay.NewWriter(out)))
	}()
	return r
}

func (r *recorder) write(w *replay.Writer) error {
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	for {
		select {
		case write, open := <-r.queue:
			if !open {
				return w.Close()
			}
			write(w)
		case <-ticker.C:
			at := r.now()
			for range len(r.queue) { // or they would be recorded as late
				(<-r.queue)(w)
			}
			if err := w.Flush(at); err != nil {
				return err
			}
		}
	}
}

func (r *recorder) fail(err error) {
	if err != nil {
		r.failure.CompareAndSwap(nil, &err)
	}
}

// keep has something written, with the time that it is now.
func (r *recorder) keep(write func(w *replay.Writer, at rules.Millis)) {
	if r == nil || r.closed {
		return
	}
	at := r.now()
	select {
	case r.queue <- func(w *replay.Writer) { write(w, at) }:
	default:
		r.fail(errSlowDisk)
		r.close()
	}
}

func (r *recorder) close() {
	if !r.closed {
		r.closed = true
		close(r.queue)
	}
}

// finish ends the recording, and waits a moment for it to be written.
func (r *recorder) finish() {
	if r == nil || r.closed {
		return
	}
	r.keep(func(w *replay.Writer, at rules.Millis) { r.fail(w.Flush(at)) })
	r.close()
	select {
	case <-r.done:
	case <-time.After(finishTimeout):
		r.fail(errSlowDisk)
	}
}

func (r *recorder) hold(seq uint32, effect Event) {
	if r != nil && !r.closed {
		r.held = append(r.held, heldEffect{seq, effect})
	}
}

// release records the effects of the commands up to one.
func (r *recorder) release(acked uint32) {
	for ; r != nil && len(r.held) > 0 && r.held[0].seq <= acked; r.held = r.held[1:] {
		e := r.held[0]
		skill := &proto.S_Skill{Effect: proto.Effect(e.Effect), Position: wire.EncodePose(e.Pose), Radius: uint32(e.Radius)}
		r.keep(func(w *replay.Writer, at rules.Millis) { w.Effect(at, skill, e.Dash) })
	}
}

func (r *recorder) frame(f *proto.S_Frame, roomMap *wire.Map) {
	r.keep(func(w *replay.Writer, at rules.Millis) {
		var packed []byte
		if roomMap != nil {
			packed, _ = roomMap.Pack() // without which the room is left out
		}
		w.Frame(at, f, packed)
	})
}

func (r *recorder) chat(m *proto.S_Chat) {
	r.keep(func(w *replay.Writer, at rules.Millis) { w.Chat(at, m) })
}

// record hands the recorder its copy of some news, before that is taken.
func (c *Client) record(n News) {
	r := c.recorder
	if r == nil {
		return
	}
	if err := c.RecordingErr(); err != nil {
		c.Events = append(c.Events, Event{Kind: Heard, Chat: &proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text(fmt.Sprintf("Sorry, %v.", err))}})
		r.close()
	}
	switch {
	case r.closed:
	case n.frame != nil:
		if n.frame.GetEnter() != nil {
			r.held = nil
		}
		r.frame(pb.CloneOf(n.frame), n.roomMap)
	case n.chat != nil && n.chat.GetEditor() == nil:
		r.chat(pb.CloneOf(n.chat))
	case n.lost != nil:
		r.frame(&proto.S_Frame{Leave: &proto.S_LeaveGame{Reason: "The link was lost"}}, nil)
	case n.conn != nil:
		r.chat(&proto.S_Chat{Party: new(proto.S_Party)})
	}
}

// RecordingErr returns why the recording has stopped, once. While the game goes on the
// player is told by a line of chat, so this is for after Close.
func (c *Client) RecordingErr() error {
	r := c.recorder
	if r == nil || r.told || r.failure.Load() == nil {
		return nil
	}
	r.told = true
	return fmt.Errorf("the recording has stopped: %w", *r.failure.Load())
}
