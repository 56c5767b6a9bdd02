package game

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// password is the screen that a private server shows before the title.
type password struct {
	client *client.Client
	field  *art.Field
	// asked is the welcome that the last try answered, and nil before the first.
	asked *proto.S_Welcome
	box   art.Box
}

func newPassword(c *client.Client) *password {
	return &password{client: c, field: art.NewField("", wire.MaxChat)}
}

// waiting is true from Enter until the server answers.
func (p *password) waiting() bool { return p.asked == p.client.Welcome }

func (p *password) update(msg tea.Msg) {
	if press, ok := msg.(tea.KeyPressMsg); !ok || !input.IsEnter(press.Key()) {
		p.field.Update(msg)
	} else if p.field.Value() != "" {
		p.asked = p.client.Welcome
		p.client.GivePassword(p.field.Value())
		p.field = art.NewField("", wire.MaxChat)
	}
}

func (p *password) draw(b *screen.Buffer) {
	w, h := b.Size()
	body := "Type the invite password.\n\n" + art.Tinted(art.Gold, "▸ "+strings.Repeat("•", min(len([]rune(p.field.Value())), 24)))
	if p.asked != nil && !p.waiting() {
		body += "\n\n" + art.Tinted(art.Red, "That is not the password.")
	}
	p.box.Dialog(b, screen.Rect{W: w, H: h}, "A private server", body, art.Ember)
	art.Hints(b, 1, h-1, w-2, "Enter", "send", "Ctrl+C", "quit")
}
