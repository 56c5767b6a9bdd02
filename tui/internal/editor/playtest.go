package editor

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/game"
)

// tester is the name of the character that a playtest makes.
const tester = "Tester"

// playtest is the real game, on a server of its own, inside the editor.
type playtest struct {
	game   *game.Game
	client *client.Client
	stop   func() error
}

// gameMsg is a playtest's own message. It says whose, since it can arrive after that has ended.
type gameMsg struct {
	from *playtest
	msg  tea.Msg
}

func (e *Editor) startPlaytest() { e.refresh(e.play) }

func (e *Editor) play() {
	err := e.connect()
	if mistakes, ok := errors.AsType[*maps.ParseError](err); ok {
		e.checks.take(verdict{e.name, maps.Report{Findings: mistakes.Findings}, e.checks.cells, e.checks.far}, e.draft)
		e.checks.asked = nil // so that the other findings come back
		e.visit(0)
		e.notice.text = "Cannot play yet. " + e.notice.text
	} else if err != nil {
		e.complain(fmt.Errorf("cannot play: %w", err))
	}
}

// explainNoPlay answers Ctrl+P in world.toml, which has no cell to play from.
func (e *Editor) explainNoPlay() {
	found := errorsFirst(worldFindings(nil, e.draft.Bytes(), nil, inWorldFile))
	if _, err := rules.Load(e.draft.Bytes(), nil); err == nil || len(found) == 0 {
		e.say("Choose a room to play from. Esc lists them.")
		return
	}
	e.notice = noticeOf(found[0])
	e.notice.text = "Cannot play yet. " + e.notice.text
}

func (e *Editor) connect() error {
	if e.options.Playtest == nil {
		return errors.New("this editor was given no server")
	}
	world, err := e.playWorld()
	if err != nil {
		return err
	}
	dial, stop, err := e.options.Playtest(world)
	if err != nil {
		return err
	}
	c, err := client.Connect(e.ctx, client.Options{Dial: dial, Name: tester})
	if err != nil {
		return errors.Join(err, stop())
	}
	p := &playtest{game.New(c, game.Options{Name: tester, Class: e.kit.class(), Playtest: true, Preferences: e.options.Preferences}), c, stop}
	p.game.Start(func(msg tea.Msg) { e.send(gameMsg{p, msg}) })
	p.game.Update(e.window)
	e.playtest = p
	return nil
}

// playWorld returns the draft with the maps and the world.toml beside it, with players starting at the cursor.
func (e *Editor) playWorld() (*maps.World, error) {
	m, err := maps.Parse(checkedAs(e.name), bytes.NewReader(e.draft.Bytes()))
	if err != nil {
		return nil, err
	}
	if len(e.kit) > 0 {
		text, err := mended(e.draft.Bytes(), func(d *draft.Draft) error { return e.kit.bestow(d, e.world.rules) })
		if err == nil {
			m, err = maps.Parse(checkedAs(e.name), bytes.NewReader(text))
		}
		if err != nil {
			return nil, err
		}
	}
	if err := e.shelf[worldfiles.RulesName].err; err != nil {
		return nil, err
	}
	if _, err := rules.Load(e.world.text, nil); err != nil {
		return nil, &maps.ParseError{Findings: worldFindings(nil, e.world.text, nil, inWorldFile)}
	}
	m.Start, m.Scatter, m.First = nearestFloor(m.Grid, e.cursor), false, true
	rooms := []*maps.Map{m}
	for _, sibling := range e.present().roomsBeside(checkedAs(e.name), false) {
		room := *sibling
		room.First = false
		rooms = append(rooms, &room)
	}
	world, err := maps.NewWorld(rooms...)
	if err != nil {
		return nil, err
	}
	return world.WithRules(e.world.text).WithVaults(e.present().vaults()), nil
}

// nearestFloor returns the walkable cell that is nearest to c, through walls if need be.
func nearestFloor(g *grid.Grid, c grid.Cell) grid.Cell {
	best, least := c, math.MaxInt
	for y := range g.Height() {
		for x := 0; x < g.Width() && max(y-c.Y, c.Y-y) < least; x++ {
			if at := (grid.Cell{X: x, Y: y}); at.Distance(c) < least && g.Walkable(at) {
				best, least = at, at.Distance(c)
			}
		}
	}
	return best
}

func (e *Editor) updatePlaytest(msg tea.Msg) tea.Cmd {
	p := e.playtest
	if own, ok := msg.(gameMsg); ok && own.from == p {
		msg = own.msg
	}
	k, _ := msg.(tea.KeyPressMsg)
	_, left := msg.(tea.QuitMsg)
	if name := keyName(k); left || name == "ctrl+p" && !k.IsRepeat || name == "ctrl+q" {
		e.playtest = nil
		e.say("Back from the playtest.")
		e.complain(p.end())
		if name == "ctrl+q" {
			e.quit()
		}
		return e.handle(nil)
	}
	if cmd := p.game.Update(msg); cmd != nil {
		return func() tea.Msg { return gameMsg{p, cmd()} } // so that quitting ends only the game
	}
	return nil
}

// end stops the game and its server, and returns what went wrong in either.
func (p *playtest) end() error {
	err := p.client.Err
	p.client.Drop()
	return errors.Join(err, p.stop())
}
