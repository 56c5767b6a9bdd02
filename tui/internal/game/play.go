package game

import (
	"cmp"
	"math"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

const (
	never rules.Millis = math.MaxInt64
	// earlyPress is how soon before a cooldown's end its key is kept rather than dropped.
	earlyPress rules.Millis = 300
)

// overlay is a small screen of its own on top of play, which takes the keys while it is open.
type overlay interface {
	// press takes a key, and returns false if it closes the overlay.
	press(k tea.Key) (open bool)
	draw(b *screen.Buffer, area screen.Rect)
}

// play is the screen of the game itself.
type play struct {
	*client.Client
	prefs   *Preferences
	now     rules.Millis
	digits  digits
	pad     input.Pad
	layout  layout
	camera  camera
	sparks  sparks
	log     log
	panel   panel
	ping    ping
	talk    talk
	dark    darkness
	bump    bump
	swapper swapper
	ribbon  ribbon
	chat    chat
	chief   chief
	lessons lessons
	glimpse glimpse
	// errand is nil unless a click is being carried out.
	errand *errand
	// crowdWait is not 0 among many strangers.
	crowdWait time.Duration
	// shown is how things stood at the last news, and eventful is set by any event since.
	eventful bool
	shown    foreground
	// ground and layers are for drawing the board.
	ground ground
	layers [2][]*client.Object
	// bells counts the times that the bell should have rung.
	bells int
	// ending is the one that has yet to be dismissed, if any.
	ending *ending
	// showsTalents is set while they have the offer box.
	showsTalents bool
	// picked is the talent offer that has been answered, until the sheet shows that.
	picked *proto.Offer
	// struck is the cells that vast blows cover.
	struck spaces
	// spaces is what the names and numbers on the board keep off.
	spaces        spaces
	width, height int

	friends []friend
	// fallen is the players who were seen to go down, and are still.
	fallen []grid.ID
	// inviter is the name of the last who asked MyPlayer into a party.
	inviter, tip         passing
	nextCall, fightUntil rules.Millis
	toldOfParties        bool

	overlay overlay
	asking  question
	// onlooker is set for one who watches MyPlayer, live or in a replay. footer then draws the bottom line.
	onlooker bool
	footer   func(*screen.Buffer, screen.Rect)
	// wouldWatch is set to a name, or "" for the list, when the player has asked to watch.
	wouldWatch *string
	// hints go before the usual ones, in a playtest.
	hints, usual []string
	usualOf      hintsOf
	dialog       art.Box
}

func newPlay(c *client.Client, prefs *Preferences) *play {
	return &play{Client: c, prefs: prefs, chat: chat{post: c.Say}}
}

func (p *play) resize(w, h int) {
	p.width, p.height, p.layout = w, h, newLayout(w, h, len(p.friends), p.skillCount())
	p.SetView(p.layout.board.W/4+1, p.layout.board.H/2+1)
}

// update takes the player's input, and reports whether they quit.
func (p *play) update(msg tea.Msg) (quit bool) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return p.press(msg.Key())
	case tea.KeyReleaseMsg:
		p.pad.Release(&p.prefs.keys, msg.Key())
	case tea.MouseMsg:
		p.point(msg)
	case tea.BlurMsg:
		p.pad.LetGo()
	case tea.PasteMsg:
		if p.chat.typing() {
			p.chat.edit(msg)
		}
	}
	return false
}

// handleItem uses, buys or sells one, which need not wait for a step to end.
func (p *play) handleItem(action rules.Action, item string) {
	if _, ok := p.Wait(action, p.Now()); ok {
		p.Do(rules.Intent{Action: action, Item: item}, p.Now())
	}
}

func (p *play) open(o overlay) {
	p.pad.LetGo()
	p.overlay, p.errand = o, nil
}

// advance brings everything up to now, and returns when it must be called again.
func (p *play) advance() rules.Millis {
	p.now = p.Now()
	p.chat.release(p)
	next := p.act()
	if p.errand != nil {
		next = min(p.runErrand(), p.act())
	}
	p.findFriends()
	p.followFalls()
	p.layout = newLayout(p.width, p.height, len(p.friends), p.skillCount())
	for _, e := range p.Events {
		p.react(e)
		p.eventful = p.eventful || p.concerns(e)
	}
	p.Events = p.Events[:0]
	p.findCrowd()
	if at := p.Glide(p.now, p.unnoticed); at != 0 {
		next = min(next, p.lazily(at))
	}
	p.talk.update(p)
	p.followPick()
	_, clockChanges := p.runClock()
	next = min(next, clockChanges, p.chief.update(p), p.matchChanges(), p.offerEnding())
	offered := p.talk.content(p)
	if p.onlooker {
		next = min(next, p.showPick(offered.title != ""))
	}
	if p.showsTalents {
		offered = p.talentContent()
	}
	uncovered := p.talk.box.layOut(p, offered)
	p.SetView(p.camera.follow(p.Me.Body.Cell, p.Map.Grid, p.layout.board, uncovered.H))
	p.ribbon = p.chooseRibbon()
	if p.ribbon.text != "" && p.camera.rows > 1 {
		p.ribbon.area = p.camera.giveRow(p.Me.Body.Cell)
	}
	p.ping.update(p.RoundTrip)
	if open, ok := p.overlay.(*overview); ok {
		next = min(next, open.refresh(p.now))
	}
	next = min(next, p.lazily(p.sparks.expire(p.now)), p.lazily(p.panel.update(p)), p.dangerChanges(), cmp.Or(p.ribbon.changesAt, never))
	if !p.onlooker {
		p.noticeCompany()
		p.lessons.update(p)
	}
	if frozen := p.frozenFor(); frozen > 0 {
		next = min(next, p.now+frozen)
	}
	return next
}

// act gives the next command if it is time, and returns when the one after may be due.
func (p *play) act() rules.Millis {
	p.pad.Step = p.Me.Kit.Step
	if p.Reconnecting || p.Me.Body.Doing == rules.Dead {
		p.pad.Clear()
		p.errand = nil
	}
	for p.Present {
		in, at, ok := p.pad.Next()
		if !ok {
			break
		}
		if in.Action.IsSkill() && in.Action != rules.Skill && !p.hasPerks() {
			p.pad.Done(false)
			continue
		}
		resolved, _ := p.Resolve(in, p.now)
		wait, ok := p.Wait(resolved.Action, p.now)
		busy, _ := p.Wait(rules.Step, p.now)
		switch {
		case !ok:
			return never
		case p.Me.Kit.Forbids(resolved.Action):
			p.decline(p.whyForbidden(resolved.Action))
			continue
		case wait > busy+earlyPress && resolved.Action != rules.Attack:
			p.decline("not ready")
			continue
		case wait > 0 || at > p.now:
			return max(p.now+wait, at)
		}
		before := p.Me.Body
		after, refusal := p.Predict(resolved, p.now)
		swap := resolved.Action == rules.Step && p.swapper.swaps(p, resolved.Dir)
		held := p.pad.Held()
		p.pad.Done(after.Cell != before.Cell)
		if !swap && !p.worthSending(resolved, refusal == rules.Blocked && after.Facing == before.Facing, held) {
			// Nothing would change, so nothing is sent; a held key tries again.
			if next, _, ok := p.pad.Next(); ok && next == in {
				return p.now + p.pad.Step/4
			}
			continue
		}
		in.Swap = swap
		p.Do(in, p.now)
	}
	return never
}

// decline drops the next intent, and says why.
func (p *play) decline(why string) {
	p.sparks.float(client.SpotOf(p.Me.Body.Cell), why, art.Plain(art.Grey), p.now)
	p.pad.Done(false)
}
