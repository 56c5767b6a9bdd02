// Package client plays cango without a screen: it connects, keeps a replica of
// its room, predicts MyPlayer, and comes back by itself after a dropped link.
package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// Options is how to reach a server.
type Options struct {
	// Dial returns a connection that is ready for yamux.
	Dial func(context.Context) (net.Conn, error)
	// Name is the name that the player would like for a new character.
	Name     string
	Password string
	// CacheDir keeps maps between runs, if it is not empty.
	CacheDir string
	// Reconnect makes the client dial again after a dropped link.
	Reconnect bool
	// TerminalRoundTrip returns the round trip from this client to the player's eyes, if
	// they are elsewhere, as over SSH.
	TerminalRoundTrip func() time.Duration
	// Record is where to write a recording, if it is not nil. Play never waits for it.
	Record io.Writer
	// HasEditor says that the owner opens one when Editor is set.
	HasEditor bool
}

// Client is a player's end of the game. One goroutine owns it, and must keep
// passing what comes from News to Take.
type Client struct {
	*Replica
	Welcome *proto.S_Welcome
	// Refused is why the server turned down the last Enter.
	Refused string
	// Reconnecting is true while the link is down.
	Reconnecting bool
	// LostBecause is the reason that the server gave for that, if any.
	LostBecause string
	RoundTrip   time.Duration
	// Said and Answered count the lines given to Say, and those the server has dealt with.
	Said, Answered int
	// Party is the other members of MyPlayer's.
	Party []*proto.PartyMember
	// List is what there is to watch, as last asked for.
	List *proto.S_List
	// Editor is set while the server has the player building. The owner clears it to leave.
	Editor *proto.S_Editor
	// Err is why the client has ended, once it has.
	Err error

	options Options
	// heldAt is the time, in a Playback.
	heldAt rules.Millis
	// password is one that was given after the hello.
	password string
	start    time.Time
	conn     *connection
	news     chan News
	cancel   context.CancelFunc
	stopped  chan struct{}
	// entering is what was asked for, to be asked again on a new connection.
	entering *proto.C_Enter
	// watching is the same for a client that watches instead.
	watching *proto.C_Watch
	view     *proto.Viewport
	// saved is the options that were last given to SaveOptions.
	saved *proto.Options
	// What the room was last told of the viewport and the round trip.
	toldView      *proto.Viewport
	toldRoundTrip time.Duration
	// workshop is nil until it is asked for, and pieceBytes is as the server last gave it.
	workshop   *Workshop
	pieceBytes int
	unsent     *unsent
}

// Connect dials a server and says hello.
func Connect(ctx context.Context, o Options) (*Client, error) {
	return connect(ctx, context.WithoutCancel(ctx), o)
}

// connect returns a client whose link is cut when life ends.
func connect(ctx, life context.Context, o Options) (*Client, error) {
	conn, err := open(ctx, o)
	if err != nil {
		return nil, err
	}
	c := &Client{
		Welcome: cleanWelcome(conn.welcome), options: o, start: time.Now(), conn: conn,
		news: make(chan News), stopped: make(chan struct{}), unsent: &unsent{work: map[string][]byte{}},
	}
	c.Replica = NewReplica(func(m *proto.C_Play) { c.conn.send(c.conn.play, m) })
	if o.Record != nil {
		c.recorder = startRecorder(o.Record, c.Now)
	}
	ctx, c.cancel = context.WithCancel(life)
	go c.keepConnected(ctx, conn)
	return c, nil
}

// Now returns the time on the replica's clock.
func (c *Client) Now() rules.Millis {
	if c.heldAt != 0 {
		return c.heldAt
	}
	return rules.Millis(time.Since(c.start).Milliseconds()) + 1
}

// News returns what comes from the server, in order. It is closed after the
// news that sets Err, or by Close.
func (c *Client) News() <-chan News { return c.news }

// Take applies one piece of news.
func (c *Client) Take(n News) {
	c.record(n)
	switch {
	case n.frame != nil:
		c.Apply(n.frame, n.roomMap, c.Now())
		c.recorder.release(n.frame.GetMe().GetAck())
		c.Reconnecting = c.Reconnecting && !c.Present
	case n.chat.GetAck():
		c.Answered++
	case n.chat.GetParty() != nil:
		c.takeParty(n.chat.GetParty().GetMembers())
	case n.chat.GetEditor() != nil:
		c.takeEditor(n.chat.GetEditor())
	case n.chat != nil:
		n.chat.From, n.chat.To, n.chat.Text = text(n.chat.GetFrom()), text(n.chat.GetTo()), text(n.chat.GetText())
		c.Events = append(c.Events, Event{Kind: Heard, Chat: n.chat})
	case n.control != nil:
		c.takeControl(n.control)
	case n.roundTrip != 0:
		c.takeRoundTrip(n.roundTrip)
	case n.lost != nil:
		goodbye, _ := errors.AsType[Goodbye](n.lost)
		c.LostBecause, c.Halted, c.Editor = goodbye.Reason, "", nil
		c.Reconnecting, c.Present, c.Answered = true, false, c.Said
	case n.conn != nil:
		c.resume(n.conn)
	case n.ended != nil:
		c.Err, c.Present = n.ended, false
	}
	c.inform(n.frame.GetEnter() != nil)
}

func (c *Client) takeControl(m *proto.S_Control) {
	if welcome := m.GetWelcome(); welcome != nil {
		c.Welcome = cleanWelcome(welcome)
	}
	if list := m.GetList(); list != nil {
		c.List = cleanList(list)
	}
	if refused := m.GetRefused(); refused != nil {
		c.Refused, c.entering = text(refused.GetReason()), nil
		if c.Me != nil {
			c.Err = errors.New(c.Refused)
		}
	}
}

func (c *Client) takeRoundTrip(measured time.Duration) {
	if c.RoundTrip = measured; c.options.TerminalRoundTrip != nil {
		further := c.options.TerminalRoundTrip()
		c.RoundTrip, c.Backdate = measured+further, rules.Millis(further.Milliseconds())
	}
}

// resume carries on over a new connection.
func (c *Client) resume(conn *connection) {
	c.conn, c.Welcome, c.unread, c.Party = conn, cleanWelcome(conn.welcome), 0, nil
	c.sendOptions()
	if (c.entering != nil || c.watching != nil) && c.Welcome.GetNeedsPassword() {
		c.Err = errors.New("the server now asks for its invite password; connect again to give it")
	} else if c.watching != nil {
		c.Reconnecting = false
		c.sendWatch()
	} else if c.Reconnecting = c.entering != nil; c.Reconnecting {
		if c.Me != nil {
			c.entering.ResumeToken = c.Me.resumeToken
		}
		c.sendEnter()
	}
}

// roundTripSlack is a change in the round trip too small to tell the room of.
const roundTripSlack = 15 * time.Millisecond

// inform tells the room what has changed about this client, and a new room everything.
func (c *Client) inform(entered bool) {
	if c.Present && (entered || c.view != c.toldView || (c.RoundTrip-c.toldRoundTrip).Abs() > roundTripSlack) {
		c.toldView, c.toldRoundTrip = c.view, c.RoundTrip
		c.Tell(&proto.C_Play{View: c.view, RoundTripMs: uint32(c.RoundTrip.Milliseconds()) + 1})
	}
}

// SetPatience says how much longer than usual the server may keep back the steps of strangers.
func (c *Client) SetPatience(d time.Duration) {
	if c.Present && c.conn != nil && c.watching == nil && d != c.Me.patience {
		c.Me.patience = d
		c.Tell(&proto.C_Play{PatienceMs: new(uint32(d.Milliseconds()))})
	}
}

// SetView says how many cells the player sees on each side.
func (c *Client) SetView(x, y int) {
	if c.view.GetX() != uint32(x) || c.view.GetY() != uint32(y) {
		c.view = &proto.Viewport{X: uint32(x), Y: uint32(y)}
		c.inform(false)
		c.recorder.keep(func(w *replay.Writer, at rules.Millis) { w.View(at, x, y) })
	}
}

// Enter asks to play the named character, or a new one of the given class. The
// answer sets Me or Refused.
func (c *Client) Enter(name, class string) {
	c.Refused, c.entering = "", &proto.C_Enter{Name: text(name), Class: proto.PlayerType(rules.ClassTemplate(class).Subtype())}
	c.sendEnter()
}

func (c *Client) sendEnter() {
	c.entering.View = c.view
	c.conn.send(c.conn.control, &proto.C_Control{Message: &proto.C_Control_Enter{Enter: c.entering}})
}

// GivePassword answers a Welcome that needs one. The server's reply replaces Welcome.
func (c *Client) GivePassword(password string) {
	hello := c.options.hello()
	c.password = password
	hello.Password = password
	c.conn.send(c.conn.control, &proto.C_Control{Message: &proto.C_Control_Hello{Hello: hello}})
}

func (o *Options) hello() *proto.C_Hello {
	hello := &proto.C_Hello{
		Version: proto.Version, Name: text(o.Name), Password: strings.ToValidUTF8(o.Password, ""),
		Features: []proto.Feature{
			proto.Feature_FEATURE_THINGS, proto.Feature_FEATURE_PARTIES, proto.Feature_FEATURE_PERKS,
			proto.Feature_FEATURE_DEPTHS, proto.Feature_FEATURE_WATCHING, proto.Feature_FEATURE_OPTIONS,
		},
	}
	if o.HasEditor {
		hello.Features = append(hello.Features, proto.Feature_FEATURE_BUILDING)
	}
	return hello
}

// ServerHas reports whether the server has a feature. What it lacks should not be offered.
func (c *Client) ServerHas(f proto.Feature) bool { return slices.Contains(c.Welcome.GetFeatures(), f) }

// Delete asks for a character to be removed. The answer replaces Welcome, or sets Refused.
func (c *Client) Delete(name string) {
	c.Refused = ""
	c.conn.send(c.conn.control, &proto.C_Control{Message: &proto.C_Control_Delete{Delete: &proto.C_Delete{Name: name}}})
}

// Say sends a line of chat, or a slash command. It returns false, and sends
// nothing, while the link is down.
func (c *Client) Say(line string) bool {
	if c.Reconnecting || c.Me == nil && c.watching == nil {
		return false
	}
	c.Said++
	c.conn.send(c.conn.chat, &proto.C_Chat{Text: text(line)})
	return true
}

// Close says goodbye, and waits a moment for the server to act on it.
func (c *Client) Close() {
	if c.Err == nil {
		c.conn.sayGoodbye()
	}
	c.Drop()
}

// Drop cuts the link without a goodbye, so that the character can resume.
func (c *Client) Drop() {
	c.Err = cmp.Or(c.Err, net.ErrClosed)
	c.cancel()
	<-c.stopped
	c.recorder.finish()
}
