package game

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

const (
	slowest, fastest = 0.25, 16
	// The arrows seek by shortSeek, and with Shift by longSeek.
	shortSeek, longSeek rules.Millis = 5000, 60_000
	// playSlice and surveySlice are how long one advance may work at each, so that keys are still heard.
	playSlice, surveySlice = 100 * time.Millisecond, 8 * time.Millisecond
	// idle is what advance returns when only a key can change anything.
	idle = time.Hour
)

// replayer is the screen that plays a recording.
type replayer struct {
	recording     *replay.Recording
	prefs         *Preferences
	width, height int
	// reel and survey are nil until the window has a size.
	reel   *reel
	survey *survey
	// rough is set while the reel knows nothing before a fresh start, since the survey has yet to come so far.
	rough bool

	// at is the time to show, and end the last.
	at, end rules.Millis
	speed   float64
	paused  bool
	// clock is the real time at which at was right, or zero while it stands still.
	clock  time.Time
	help   *help
	dialog art.Box
}

func newReplayer(r *replay.Recording, prefs *Preferences) *replayer {
	return &replayer{recording: r, prefs: prefs, end: onStep(r.Length), speed: 1}
}

func (r *replayer) resize(w, h int) {
	if r.reel != nil && w == r.width && h == r.height {
		return
	}
	r.width, r.height = w, h
	r.survey = newSurvey(newReel(r.recording, 0, w, h, r.prefs))
	if r.reel == nil {
		r.reel = r.survey.before(0)
	} else {
		r.reel.resize(w, h)
		r.rough = true
	}
}

// update takes the viewer's input, and reports whether they have left.
func (r *replayer) update(msg tea.Msg) (done bool) {
	press, ok := msg.(tea.KeyPressMsg)
	k := press.Key()
	if !ok || r.reel == nil {
		return false
	}
	r.tick()
	if r.help == nil {
		return r.press(k)
	}
	if !r.help.press(k) {
		r.help = nil
	}
	return false
}

func (r *replayer) press(k tea.Key) (done bool) {
	key, shift := input.Letter(k)
	stride := shortSeek
	if shift {
		stride = longSeek
	}
	switch key {
	case 'q', tea.KeyEscape:
		return true
	case '?', tea.KeyF1:
		r.help = newReplayHelp()
	case ' ', 'p':
		if r.at == r.end {
			r.seek(0)
			r.paused = false
		} else if !k.IsRepeat {
			r.paused = !r.paused
		}
	case tea.KeyLeft, 'a', 'h':
		r.seek(r.at - stride)
	case tea.KeyRight, 'd', 'l':
		r.seek(r.at + stride)
	case ',':
		r.paused = true
		r.seek(r.at - 2*reelStep)
	case '.':
		r.paused = true
		r.seek(r.at + 2*reelStep)
	case tea.KeyUp, '+', '=', 'w', 'k':
		r.speed = min(2*r.speed, fastest)
	case tea.KeyDown, '-', 's', 'j':
		r.speed = max(r.speed/2, slowest)
	case tea.KeyHome:
		r.seek(0)
	case tea.KeyEnd:
		r.seek(r.end)
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		r.seek(r.end * rules.Millis(key-'0') / 10)
	case tea.KeyTab:
		r.reel.play.talk.box.page++
		r.reel.refresh()
	case tea.KeyPgUp:
		r.reel.play.log.scroll(r.reel.play.layout.log.H)
	case tea.KeyPgDown:
		r.reel.play.log.scroll(-r.reel.play.layout.log.H)
	}
	return false
}

// seek picks the reel from which advance will play up to a time.
func (r *replayer) seek(to rules.Millis) {
	r.at, r.clock = min(max(to, 0), r.end), time.Time{}
	r.rough = !r.survey.covers(r.at)
	if r.rough {
		r.reel = newReel(r.recording, r.at-bannerTime, r.width, r.height, r.prefs) // so that the room's name has gone
	} else {
		r.reel = r.survey.before(r.at)
	}
}

// tick moves on by the real time that has passed.
func (r *replayer) tick() {
	if r.clock.IsZero() {
		return
	}
	passed := rules.Millis(float64(time.Since(r.clock)) * r.speed / float64(time.Millisecond))
	r.at, r.clock = min(r.at+passed, r.end), r.clock.Add(r.realTime(passed))
}

func (r *replayer) realTime(span rules.Millis) time.Duration {
	return time.Duration(float64(span) * float64(time.Millisecond) / r.speed)
}

// advance brings the screen up to now, and returns how soon it must be called again.
func (r *replayer) advance() time.Duration {
	if r.reel == nil {
		return idle
	}
	r.tick()
	r.survey.run(r.end, time.Now().Add(surveySlice))
	if r.rough && r.survey.covers(r.at) {
		r.seek(r.at)
	}
	caughtUp := r.reel.run(r.at, time.Now().Add(playSlice))
	if r.reel.playback.Err != nil {
		r.end = min(r.end, r.reel.at)
		r.at = min(r.at, r.end)
	}
	playing := caughtUp && !r.paused && r.help == nil && r.at < r.end
	if !playing {
		r.clock = time.Time{}
	} else if r.clock.IsZero() {
		r.clock = time.Now()
	}
	switch {
	case !caughtUp || r.survey.reached < r.end:
		return time.Millisecond
	case playing:
		const shortest = 10 * time.Millisecond // no terminal shows more
		return max(r.realTime(min(r.reel.due(), r.end, r.at-r.at%1000+1000)-r.at), shortest)
	}
	return idle
}

func (r *replayer) draw(b *screen.Buffer) {
	if r.reel == nil {
		return
	}
	r.reel.draw(b, r.drawBar)
	board := r.reel.play.layout.board
	lower := screen.Rect{X: board.X, Y: board.Y + board.H/2, W: board.W, H: board.H - board.H/2}
	switch err := r.reel.playback.Err; {
	case r.help != nil:
		r.help.draw(b, screen.Rect{W: r.width, H: r.height - 1})
	case err != nil:
		r.dialog.Dialog(b, lower, "Cannot go on", "Sorry, "+err.Error()+".", art.Red)
	case r.recording.Cut && r.at == r.end:
		r.dialog.Dialog(b, lower, "", "The recording was cut short here.", art.Ember)
	}
}
