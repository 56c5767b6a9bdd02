package bench

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/proto"
)

// talkEvery so many turns, a member gives a slash command. That is within the limit on chat.
const talkEvery = 12

// whims are the slash commands, and how often each is drawn. NAME is any member, and FRIEND one of its party.
var whims = []struct {
	lots int
	line string
}{
	{50, "/give NAME ITEM"}, {12, "/invite NAME"}, {20, "/join FRIEND"}, {6, "/leave"}, {8, "/p Over here"}, {4, "/call"},
	{1, "/depths"}, {1, "/daily"}, {2, "/giveup"}, {1, "/stuck"}, {2, "/top daily"}, {1, "/private"}, {20, "/edit"},
}

// member is a player in either soak, with the habits that do not touch its gold.
type member struct {
	*club
	identity
	random *rand.Rand
	// bag is as it was last seen upstairs, and sheet is the last anywhere.
	bag   keepsakes
	sheet *proto.Sheet
	// saves counts the times that it has saved its options.
	saves int
	// skill is the number of the last command, if that is a further skill.
	skill uint32
	// finder is for the map of that grid.
	finder *grid.Finder
	grid   *grid.Grid
}

func (c *club) enrol(kind string) *member {
	n := len(c.members)
	c.members = append(c.members, &member{club: c, identity: newIdentity(kind, n), random: seeded(n)})
	return c.members[n]
}

// enter saves new options, and asks to play. It reports whether the server had kept the last.
func (m *member) enter(c *client.Client, class string) (kept bool) {
	if kept = c.Welcome.GetOptions().GetValues()["soak"] == strconv.Itoa(m.saves); kept {
		m.add(&m.done.Options, 1)
	}
	m.saves++
	c.SaveOptions(map[string]string{"soak": strconv.Itoa(m.saves)})
	c.Enter(m.name, class)
	return kept || m.saves == 1
}

// heed counts what the last news has brought, and takes up an invitation or an editor.
func (m *member) heed(c *client.Client) {
	for _, e := range c.Events {
		switch text := e.Text + e.Chat.GetText() + strings.Join(e.Talk.GetLines(), ""); {
		case strings.Contains(text, " invites you "):
			c.Say("/accept")
		case strings.HasPrefix(text, "You are in a party with "):
			m.add(&m.done.Parties, 1)
		case strings.HasPrefix(text, "You hurry to "):
			m.add(&m.done.Meetings, 1)
		case strings.Contains(text, " has sent you ") && !strings.Contains(text, " It waits "):
			m.add(&m.done.Gifts, 1)
		case strings.Contains(text, oracleWords):
			m.add(&m.done.Answers, 1)
		}
	}
	if c.Editor != nil {
		go m.build(c.Workshop(), c.Editor.GetFile()) // it ends with the link
		c.Editor = nil
	}
	if !c.Present {
		m.skill = 0
		return
	}
	if m.skill != 0 && c.Me.Acked >= m.skill {
		if c.Me.Acked == m.skill && c.Me.Refusal == rules.Done {
			m.add(&m.done.Skills, 1)
		}
		m.skill = 0
	}
	if c.Me.Sheet != nil && c.Me.Sheet != m.sheet {
		m.read(c.Me.Sheet)
	}
}

func (m *member) read(sheet *proto.Sheet) {
	was, run := m.sheet.GetRun(), sheet.GetRun()
	switch {
	case (was == nil) == (run == nil):
		m.add(&m.done.Floors, max(int(run.GetDepth())-int(was.GetDepth()), 0))
		m.add(&m.done.Boons, max(len(run.GetBoons())-len(was.GetBoons()), 0))
		m.add(&m.done.Talents, max(len(sheet.GetTalents())-len(m.sheet.GetTalents()), 0))
	case run.GetDaily():
		m.add(&m.done.DailyRuns, 1)
	case run != nil:
		m.add(&m.done.Runs, 1)
	}
	if m.sheet = sheet; run != nil {
		return
	}
	m.bag = keepsakes{}
	for _, item := range sheet.GetItems() {
		if kind, found := strings.CutPrefix(item.GetItemId(), keepsake); found {
			m.bag[number([]byte(kind))] = int(item.GetCount())
		}
	}
}

// indulge takes a turn. In the Depths it plays too, and then reports so.
func (m *member) indulge(c *client.Client) (below bool) {
	sheet := c.Me.Sheet
	if offer := sheet.GetTalentOffer(); offer != nil {
		c.PickTalent(1 + m.random.IntN(len(offer.GetOptions())))
	} else if offer := sheet.GetOffer(); offer != nil {
		c.Choose(1 + m.random.IntN(len(offer.GetOptions())))
	}
	if c.Answered == c.Said && m.random.IntN(talkEvery) == 0 {
		c.Say(m.whim(c))
	}
	if below = sheet.GetRun() != nil; below {
		m.delve(&fighter{Client: c})
	}
	return below
}

func (m *member) whim(c *client.Client) string {
	var hat []string
	for _, w := range whims {
		for range w.lots {
			hat = append(hat, w.line)
		}
	}
	return m.fill(c, hat[m.random.IntN(len(hat))])
}

// fill makes a command of a whim's line.
func (m *member) fill(c *client.Client, line string) string {
	if time.Now().After(m.closing) && (c.Me.Sheet.GetRun() != nil || line == "/depths" || line == "/daily") {
		return "/giveup"
	}
	anyone := m.members[m.random.IntN(len(m.members))].name
	friend := anyone
	if len(c.Party) > 0 {
		friend = c.Party[m.random.IntN(len(c.Party))].GetName()
	}
	return strings.NewReplacer("NAME", anyone, "FRIEND", friend, "ITEM", fmt.Sprint(keepsake, m.random.IntN(keepsakeKinds))).Replace(line)
}

// surface takes a turn at ending a run, and reports whether there is one. It gives no more gifts.
func (m *member) surface(c *client.Client) (below bool) {
	if below = c.Me.Sheet.GetRun() != nil; below {
		m.delve(&fighter{Client: c})
		if c.Answered == c.Said && m.random.IntN(talkEvery) == 0 {
			c.Say("/giveup")
		}
	}
	return below
}

// delve fights what is in reach, and otherwise follows the marker.
func (m *member) delve(f *fighter) {
	if m.cast(f.Client) {
		return
	}
	f.act(func() rules.Intent {
		if m.grid != f.Map.Grid {
			m.grid, m.finder = f.Map.Grid, grid.NewFinder(f.Map.Grid)
		}
		here := f.Me.Body.Cell
		goal, marked := f.GoalCell()
		path, _ := m.finder.Path(here, goal, func(c grid.Cell) bool {
			if f.Board().CanGo(c) || f.isPrey(f.CreatureAt(c)) {
				return true
			}
			door := f.DoorAt(c)
			return door != nil && door.Template != rules.Gate
		}, 0)
		switch {
		case marked && here == goal:
			return rules.Intent{Action: rules.Turn}
		case marked && len(path) > 0:
			return rules.Intent{Action: rules.Step, Dir: here.Toward(path[0])}
		}
		return f.approach(m.random)
	})
}

// cast uses a further skill now and then, and reports whether it has.
func (m *member) cast(c *client.Client) bool {
	a := rules.Skill2 + rules.Action(m.random.IntN(2))
	if wait, ok := c.Wait(a, c.Now()); !ok || wait > 0 || c.Me.Kit.Forbids(a) || m.random.IntN(4) != 0 {
		return false
	}
	c.Do(rules.Intent{Action: a}, c.Now())
	m.skill = c.Me.Sent
	return true
}

// build saves a room with one cell changed. A refusal is no fault: others build too.
func (m *member) build(w *client.Workshop, file string) {
	defer w.Leave()
	ctx := context.Background()
	text, revision, err := w.Read(ctx, file)
	i := bytes.LastIndexAny(text, ".,")
	if err != nil || i < 0 {
		return
	}
	text[i] ^= '.' ^ ','
	if w.Keep(ctx, file, text) == nil && w.Write(ctx, []workshop.Change{{Name: file, Revision: revision, Data: text}}) == nil {
		m.add(&m.done.Edits, 1)
	}
}
