package replay

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"errors"
	"io"
	"sync"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

var errFull = errors.New("it is as large as a recording can be")

// deflaters are shared, since each takes a megabyte and is seldom in use.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.DefaultCompression) // which fails only for a wrong level
	return w
}}

// Writer writes a recording, which begins with the first frame that enters a room. Its methods
// block only in writing, and neither keep nor change what they are given. Times are on any
// clock that runs steadily. After a failure it writes no more, and Flush and Close say why.
type Writer struct {
	out   io.Writer
	err   error
	maps  map[wire.MapHash]bool
	scene scene
	// began is the caller's time at the first frame, and now the time since then.
	began, now rules.Millis

	// section holds the records since the fresh start at sectionAt, of which flushed bytes are written.
	section           []byte
	flushed, flushes  int
	sectionAt, lastAt rules.Millis

	size, inflated, chunks, mapBytes int
}

// NewWriter returns a Writer that writes whole chunks to w, one every few seconds.
func NewWriter(w io.Writer) *Writer { return &Writer{out: w, maps: map[wire.MapHash]bool{}} }

// Frame records a frame. If that enters a room, packedMap is its map as the map stream carries
// it, or nil if there is none to be had.
func (w *Writer) Frame(at rules.Millis, f *proto.S_Frame, packedMap []byte) {
	f = pb.CloneOf(f)
	f.TimeMs, f.Sync, f.Overview = 0, 0, nil // which only one who gives commands has a use for
	if me := f.GetMe(); me != nil {
		me.Ack, me.Refusal = 0, 0
	}
	if packedMap == nil && f.GetEnter() != nil {
		f = &proto.S_Frame{Leave: new(proto.S_LeaveGame)}
	}
	if enter := f.GetEnter(); enter != nil {
		if !w.begun() {
			w.begin(at)
		}
		enter.ResumeToken, enter.MapHash = 0, w.store(packedMap)
	}
	w.add(at, frameRecord, f)
	if w.writing() {
		w.scene.take(f, w.now)
	}
}

// Chat records a line that anyone in the room could hear, or the party's roster. It leaves out all
// else: whispers, party chat, and the server's own lines, which carry link codes and fingerprints.
func (w *Writer) Chat(at rules.Millis, m *proto.S_Chat) {
	switch channel := m.GetChannel(); {
	case m.GetParty() != nil:
		roster := &proto.S_Chat{Party: pb.CloneOf(m.GetParty())}
		w.add(at, chatRecord, roster)
		w.scene.roster = roster
	case channel == proto.ChatChannel_CHAT_CHANNEL_ROOM, channel == proto.ChatChannel_CHAT_CHANNEL_WORLD:
		w.add(at, chatRecord, m)
	}
}

// Effect records a swing or a skill of the player's own, which no frame tells them of.
func (w *Writer) Effect(at rules.Millis, m *proto.S_Skill, dash bool) {
	if dash {
		w.add(at, dashRecord, m)
	} else {
		w.add(at, effectRecord, m)
	}
}

// View records how many cells the frames reach on each side of the player. Playback dims what is beyond.
func (w *Writer) View(at rules.Millis, x, y int) {
	view := &proto.Viewport{X: uint32(x), Y: uint32(y)}
	w.add(at, viewRecord, view)
	w.scene.view = view
}

// Flush makes the recording last until at, and writes all that waits.
func (w *Writer) Flush(at rules.Millis) error {
	w.add(at, tickRecord, nil)
	w.flush()
	return w.err
}

// Close ends the recording, and leaves open what it writes to. If no room was entered, nothing has been written.
func (w *Writer) Close() error {
	w.flush()
	if w.begun() {
		w.write(appendChunk(nil, endChunk, nil))
	}
	return w.err
}

func (w *Writer) begun() bool { return w.size > 0 }

func (w *Writer) writing() bool { return w.begun() && w.err == nil }

func (w *Writer) begin(at rules.Millis) {
	w.began = at
	w.write(append([]byte(magic), Version))
	w.scene.describeViewer(0, w.put)
}

// store writes a map unless it has already, and returns its hash.
func (w *Writer) store(packed []byte) []byte {
	hash := sha256.Sum256(packed)
	if !w.maps[hash] {
		_, weight := unpack(packed)
		w.maps[hash], w.mapBytes = true, w.mapBytes+weight
		w.write(appendChunk(nil, mapChunk, packed))
	}
	return hash[:]
}

// add appends a record, in a new section if one is due.
func (w *Writer) add(at rules.Millis, kind byte, m pb.Message) {
	if !w.writing() {
		return
	}
	w.now = max(w.now, at-w.began)
	if kind != tickRecord && w.now >= w.sectionAt+sectionTime || len(w.section) >= sectionBytes || w.flushes >= sectionChunks {
		w.flush()
		w.section, w.flushed, w.flushes, w.sectionAt, w.lastAt = w.section[:0], 0, 0, w.now, 0
		w.scene.describe(w.now, func(at rules.Millis, kind byte, m pb.Message) { w.put(at, kind|startFlag, m) })
	}
	w.put(w.now, kind, m)
}

func (w *Writer) put(at rules.Millis, kind byte, m pb.Message) {
	message, err := pb.Marshal(m)
	if err == nil && (at > maxLength || len(message) > maxMessage) {
		err = errFull
	}
	if err != nil {
		w.flush()
		w.err = errors.Join(w.err, err)
		return
	}
	w.section, w.lastAt = appendRecord(w.section, record{kind, at - w.lastAt, message}), at
}

func (w *Writer) flush() {
	if w.flushed == len(w.section) || w.err != nil {
		return
	}
	kind := byte(moreChunk)
	if w.flushed == 0 {
		kind = sectionChunk
	}
	w.inflated += len(w.section) - w.flushed
	w.write(appendChunk(nil, kind, deflate(lastWindow(w.section[:w.flushed]), w.section[w.flushed:])))
	w.flushed, w.flushes = len(w.section), w.flushes+1
}

func (w *Writer) write(data []byte) {
	w.size, w.chunks = w.size+len(data), w.chunks+1
	switch {
	case w.err != nil:
	case w.size > MaxSize || w.inflated > maxInflated || w.chunks > maxChunks || w.mapBytes > maxMapBytes:
		w.err = errFull
	default:
		_, w.err = w.out.Write(data)
	}
}

// deflate compresses data with a preset dictionary. A deflater's own cannot be changed, so
// it is fed this one first, and what it makes of that is thrown away. A Buffer takes every write.
func deflate(dictionary, data []byte) []byte {
	var out bytes.Buffer
	d := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(d)
	d.Reset(&out)
	_, _ = d.Write(dictionary)
	_ = d.Flush()
	out.Reset()
	_, _ = d.Write(data)
	_ = d.Close()
	return out.Bytes()
}
