package game

import (
	"slices"
	"strings"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/tui/internal/art"
)

// completion is the words that Tab goes round, and the line on either side of them.
type completion struct {
	before, after string
	options       []string
	at            int
	// space follows the word at the end of the line, ready for the next.
	space string
}

func (c *completion) fill(f *art.Field) {
	word := ""
	if len(c.options) > 0 {
		word = c.options[c.at]
	}
	f.Set(c.before+word+c.space, c.after)
}

// complete finishes the word before the cursor, or moves on to another way of doing so.
func (c *chat) complete(p *play, backward bool) {
	switch n := len(c.completion.options); {
	case n > 1 && backward:
		c.completion.at = (c.completion.at + n - 1) % n
	case n > 1:
		c.completion.at = (c.completion.at + 1) % n
	default:
		c.completion = p.completions(c.field.Split())
	}
	if len(c.completion.options) > 0 {
		c.completion.fill(c.field)
	}
}

func (p *play) completions(before, after string) completion {
	start := strings.LastIndexByte(before, ' ') + 1
	c, word := completion{before: before[:start], after: after}, names.Key(before[start:])
	if after == "" {
		c.space = " "
	}
	switch {
	case start == 0 && strings.HasPrefix(word, "/"):
		c.options = p.commandNames("/")
	case c.before == "/help ":
		c.options = p.commandNames("")
	default:
		c.options = p.knownNames()
	}
	c.options = slices.DeleteFunc(c.options, func(option string) bool { return !strings.HasPrefix(names.Key(option), word) })
	return c
}

func (p *play) commandNames(prefix string) (all []string) {
	for _, command := range p.Welcome.GetCommands() {
		all = append(all, prefix+command.GetName())
	}
	slices.Sort(all)
	return all
}

// knownNames returns those of the party, then of the players in view from the nearest, then of those heard lately.
func (p *play) knownNames() (known []string) {
	listed := map[string]bool{p.Me.Name: true, "": true}
	add := func(name string) {
		if !listed[name] {
			known, listed[name] = append(known, name), true
		}
	}
	for _, m := range p.Party {
		add(m.GetName())
	}
	me, players := p.Me.Body.Cell, slices.DeleteFunc(slices.Clone(p.Objects()), func(o *client.Object) bool { return !isPlayer(o) })
	slices.SortStableFunc(players, func(a, b *client.Object) int { return me.Distance(a.Cell) - me.Distance(b.Cell) })
	for _, o := range players {
		add(o.Name)
	}
	for _, name := range p.chat.heard {
		add(name)
	}
	return known
}
