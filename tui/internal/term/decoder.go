package term

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/limits"
)

const (
	// escapePatience is how long an ESC waits to turn out to be the start of an
	// arrow key that the network split. It delays the Escape key by as much,
	// unless another key follows or the terminal has the kitty protocol.
	escapePatience = 300 * time.Millisecond

	// sequencePatience is how long a silence in mid-sequence or mid-paste may
	// last. It outlasts a retransmission, yet a garbled one is soon forgotten.
	sequencePatience = 2 * time.Second

	// stallPatience is how much longer the start of a sequence is remembered, lest
	// the rest be taken for typing. A link that stalls for longer is all but dead.
	stallPatience = 30 * time.Second

	// maxSequence is several times the longest report of a key or a mouse.
	maxSequence = 128
)

// A decoder turns a terminal's input into messages, however it is split, in
// bounded memory. It finds where each sequence ends, and leaves the meaning of
// a whole one to ultraviolet.
type decoder struct {
	emit    func(tea.Msg)
	meaning uv.EventDecoder
	state   state
	held    []byte // the sequence or paste so far
	alone   bool   // in afterEscape: whether the ESC was the last byte of its packet
	stale   int    // how much of held came before the decoder last gave up
	count   int    // in inTail, the bytes to come; in inPaste, the bytes of its end so far
}

type state uint8

const (
	idle        state = iota
	afterEscape       // ESC
	inSequence        // ESC [ or ESC O, up to a final byte
	inTail            // the raw bytes that follow a few sequences
	inString          // ESC ] and the like: answers, of which only the version was asked for
	inRune            // a character of several bytes
	inPaste
	afterReturn // CR, to which some terminals add LF or NUL
)

// feed decodes one packet of input.
func (d *decoder) feed(packet []byte) {
	for _, b := range packet {
		d.step(b)
	}
	d.alone = d.state == afterEscape
}

// patience returns how long to wait for more input before calling giveUp, or 0
// if nothing is unfinished.
func (d *decoder) patience() time.Duration {
	switch {
	case d.state == idle:
		return 0
	case d.stale > 0 && d.stale == len(d.held):
		return stallPatience
	case d.state == afterEscape, len(d.fresh()) == 1 && d.stale > 0: // each may be a key by itself
		return escapePatience
	}
	return sequencePatience
}

// giveUp makes what it can of unfinished input. The first time, it keeps the start of a sequence.
func (d *decoder) giveUp() {
	fresh := d.fresh()
	switch {
	case d.state == inPaste:
		d.emit(tea.PasteMsg{Content: string(d.held)})
		d.reset()
	case d.state != afterEscape && d.state != inSequence, len(fresh) == 0:
		d.reset()
	case len(fresh) == 1: // Escape, or a key typed some time after it
		d.emit(d.decode(fresh))
		fallthrough
	default:
		d.stale = len(d.held)
	}
}

// fresh returns what has been held since the decoder last gave up.
func (d *decoder) fresh() []byte { return d.held[d.stale:] }

// retype drops a sequence that has no meaning. What came of it after a silence was typing.
func (d *decoder) retype() {
	if d.stale > 0 {
		for _, b := range d.fresh() {
			if msg := d.decode([]byte{b}); msg != nil {
				d.emit(msg)
			}
		}
	}
	d.reset()
}

func (d *decoder) step(b byte) {
	switch d.state {
	case idle:
		d.begin(b)
	case afterEscape:
		d.stepEscape(b)
	case inSequence:
		d.stepSequence(b)
	case inTail:
		d.hold(maxSequence, b)
		if d.count--; d.count == 0 {
			d.finish()
		}
	case inString:
		d.stepString(b)
	case inRune:
		d.stepRune(b)
	case inPaste:
		d.stepPaste(b)
	case afterReturn:
		d.reset()
		if b != ansi.LF && b != ansi.NUL {
			d.begin(b)
		}
	}
}

// begin starts afresh from b, and drops anything unfinished.
func (d *decoder) begin(b byte) {
	d.reset()
	d.hold(maxSequence, b)
	switch {
	case b == ansi.ESC:
		d.state = afterEscape
	case b == ansi.CR:
		d.finish()
		d.state = afterReturn
	case b < utf8.RuneSelf:
		d.finish()
	case utf8.RuneStart(b):
		d.state = inRune
	}
}

func (d *decoder) stepEscape(b byte) {
	switch {
	case b == '[' || b == 'O':
		d.hold(maxSequence, b)
		d.state = inSequence
	case d.stale > 0:
		d.begin(b)
	case d.alone || b < ' ' || b >= utf8.RuneSelf: // Escape, and then another key
		d.finish()
		d.begin(b)
	case bytes.IndexByte([]byte("]P_^X"), b) >= 0:
		d.hold(maxSequence, b)
		d.state = inString
	default: // Alt with a key
		d.hold(maxSequence, b)
		d.finish()
	}
}

func (d *decoder) stepSequence(b byte) {
	if b < ' ' || b > '~' {
		d.retype()
		d.step(b)
		return
	}
	d.hold(maxSequence, b)
	switch {
	case d.stale > 1 && len(d.fresh()) == 1 && b > 'D': // after two silences, only an arrow is believed
		d.retype()
	case string(d.held) == ansi.BracketedPasteStart:
		d.reset()
		d.state = inPaste
	case string(d.held) == "\x1b[M": // a mouse report in the old encoding
		d.state, d.count = inTail, 3
	case string(d.held) == "\x1b[[": // F1 to F5 on the Linux console
		d.state, d.count = inTail, 1
	case b == '_': // a Windows console key, which can claim thousands of repeats
		d.reset()
	case b >= '@', b == '$' && len(d.held) <= len("\x1b[23$"): // rxvt ends shifted keys in $
		d.finish()
	}
}

func (d *decoder) stepString(b byte) {
	switch {
	case b == ansi.BEL:
		d.reset()
	case b < ' ': // the ESC of the terminator, or a key such as Ctrl+C
		if version, ok := bytes.CutPrefix(d.held, []byte("\x1bP>|")); ok {
			d.emit(versionMsg(version))
		}
		d.begin(b)
	default:
		d.hold(maxSequence, b)
	}
}

func (d *decoder) stepRune(b byte) {
	if utf8.RuneStart(b) {
		d.begin(b)
		return
	}
	if d.hold(maxSequence, b); utf8.FullRune(d.held) {
		d.finish()
	}
}

func (d *decoder) stepPaste(b byte) {
	const end = ansi.BracketedPasteEnd
	if b != end[d.count] {
		d.hold(limits.PasteBytes, []byte(end[:d.count])...)
		d.count = 0
	}
	if b != end[d.count] {
		d.hold(limits.PasteBytes, b)
	} else if d.count++; d.count == len(end) {
		d.giveUp()
	}
}

// hold keeps as much of input as limit allows.
func (d *decoder) hold(limit int, input ...byte) {
	d.held = append(d.held, input[:min(len(input), limit-len(d.held))]...)
}

func (d *decoder) reset() { d.state, d.held, d.alone, d.stale, d.count = idle, d.held[:0], false, 0, 0 }

// finish emits the meaning of the whole sequence that is held, if it has one.
func (d *decoder) finish() {
	if msg := d.decode(d.held); msg != nil {
		d.emit(msg)
		d.reset()
	} else {
		d.retype()
	}
}

// withPlace matches a key in the kitty protocol that has its place on a US keyboard.
var withPlace = regexp.MustCompile(`^(\x1b\[\d+:\d*):(\d+)(.*u)$`)

// decode returns the meaning of a whole sequence, or nil.
func (d *decoder) decode(sequence []byte) tea.Msg {
	switch string(sequence[:min(len(sequence), 3)]) {
	case "\x1b\\": // the terminator of a string
		return nil
	case "\x1b[[":
		if n := rune(sequence[3] - 'A'); n < 5 {
			return tea.KeyPressMsg{Code: tea.KeyF1 + n}
		}
		return nil
	}
	// Ultraviolet mistakes the place for the key's shifted form, which would turn Ц into w.
	var place int64
	if parts := withPlace.FindSubmatch(sequence); parts != nil {
		sequence = slices.Concat(parts[1], parts[3])
		place, _ = strconv.ParseInt(string(parts[2]), 10, 8) // too large a one comes to DEL
	}
	n, event := d.meaning.Decode(sequence)
	if n != len(sequence) {
		return nil
	}
	if unicode.IsPrint(rune(place)) {
		switch key := event.(type) {
		case uv.KeyPressEvent:
			key.BaseCode = rune(place)
			event = key
		case uv.KeyReleaseEvent:
			key.BaseCode = rune(place)
			event = key
		}
	}
	return message(event)
}

// message returns the message for event, or nil if a model has no use for it.
func message(event uv.Event) tea.Msg {
	switch e := event.(type) {
	case uv.KeyPressEvent:
		return tea.KeyPressMsg(e)
	case uv.KeyReleaseEvent:
		return tea.KeyReleaseMsg(e)
	case uv.KeyboardEnhancementsEvent:
		return tea.KeyboardEnhancementsMsg(e)
	case uv.FocusEvent:
		return tea.FocusMsg(e)
	case uv.BlurEvent:
		return tea.BlurMsg(e)
	case uv.MouseClickEvent:
		return tea.MouseClickMsg(e)
	case uv.MouseReleaseEvent:
		return tea.MouseReleaseMsg(e)
	case uv.MouseMotionEvent:
		return tea.MouseMotionMsg(e)
	case uv.MouseWheelEvent:
		return tea.MouseWheelMsg(e)
	case uv.PasteEvent:
		return tea.PasteMsg(e)
	case uv.PrimaryDeviceAttributesEvent:
		return answeredMsg{}
	case uv.WindowSizeEvent:
		return resizedMsg(e)
	case uv.MultiEvent: // a size with its pixels, or F3 with its other reading
		return message(e[0])
	}
	return nil
}
