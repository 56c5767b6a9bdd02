package game

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
)

const (
	// A cast is given up after maxCastTime of work, or at maxCastBytes: each is many hours of fighting.
	maxCastTime  = 10 * time.Minute
	maxCastBytes = 1 << 30
	// lastLook is how long a cast stays on its last picture.
	lastLook rules.Millis = 2000
)

// Cast writes a recording as asciicast v2: a header, and a line for each change of the picture.
func Cast(ctx context.Context, to io.Writer, recording *replay.Recording, w, h int, ascii bool) error {
	ctx, cancel := context.WithTimeoutCause(ctx, maxCastTime, fmt.Errorf("the cast was given up after %v", maxCastTime))
	defer cancel()
	out, end := bufio.NewWriter(to), onStep(recording.Length)
	fmt.Fprintf(out, `{"version":2,"width":%d,"height":%d,"duration":%s,"title":"cango","env":{"TERM":"xterm-256color"}}`+"\n", w, h, inSeconds(end+lastLook))
	written := 0
	event := func(at rules.Millis, text []byte) error {
		quoted, _ := json.Marshal(string(text)) // a string always can be
		n, err := fmt.Fprintf(out, "[%s, \"o\", %s]\n", inSeconds(at), quoted)
		if written += n; written > maxCastBytes {
			return errors.New("the cast would be over 1 GiB")
		}
		return err
	}
	prefs := &Preferences{plainTerminal: ascii}
	r, b, painter := newReel(recording, 0, w, h, prefs), screen.NewBuffer(w, h), screen.NewPainter(screen.Full)
	text := []byte(ansi.HideCursor + ansi.ResetModeAutoWrap)
	for at := rules.Millis(0); ; at = min(r.due(), at-at%1000+1000, end) {
		for !r.run(at, time.Now().Add(playSlice)) && ctx.Err() == nil {
			continue
		}
		if err := errors.Join(context.Cause(ctx), r.playback.Err); err != nil {
			return err
		}
		b.Resize(w, h)
		r.draw(b, func(b *screen.Buffer, row screen.Rect) { drawTime(b, row, at, end) })
		prefs.Apply(b)
		if text = painter.Paint(text, b); len(text) > 0 {
			if err := event(at, text); err != nil {
				return err
			}
		}
		if text = text[:0]; at == end {
			break
		}
	}
	restore := ansi.ResetStyle + ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.CursorPosition(1, h) + ansi.EraseEntireLine
	return errors.Join(event(end+lastLook, []byte(restore)), out.Flush())
}

func inSeconds(t rules.Millis) string { return fmt.Sprintf("%d.%03d", t/1000, t%1000) }
