package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const (
	// maxEntrants fight in one round.
	maxEntrants = 8
	// victoryTime is how long the winner of a match is shown.
	victoryTime = 6000
	// startGap is the least that entrants start from each other and from an exit, where the map allows.
	startGap = 5
)

// starts are where entrants begin, from the middle of the floor. Two opposite are out of a
// bow's range, and in sight of each other in the usual window.
var starts = [maxEntrants]grid.Cell{{X: -6}, {X: 6}, {Y: -6}, {Y: 6}, {X: -5, Y: -5}, {X: 5, Y: 5}, {X: 5, Y: -5}, {X: -5, Y: 5}}

// Stage is how far a match has got. Its values are those of the protocol.
type Stage string

// The stages.
const (
	Waiting   Stage = "waiting"
	Countdown Stage = "countdown"
	Fight     Stage = "fight"
	Over      Stage = "over"
)

// Match is the rounds of a room. The last one standing wins a round.
type Match struct {
	Stage Stage
	// EndsAt is when the stage does, or 0.
	EndsAt rules.Millis
	// Round counts from 1, and Wins of them win the match.
	Round, Wins int
	Entrants    []*Entrant
	Winner      string
}

// Entrant is a player's part in a match.
type Entrant struct {
	*Player
	Wins int
}

// Standing reports whether e is still in the round.
func (e *Entrant) Standing() bool { return e.OnBoard && e.State != rules.Dead }

// Match returns the room's, to be looked at only, or nil if it has no rounds.
func (r *Room) Match() *Match {
	if !r.hasRounds() {
		return nil
	}
	return &r.match
}

func (r *Room) hasRounds() bool { return r.wiring.Rounds && r.Map.PvP }

// duelling reports whether p may hit other players, and be hit by them.
func (r *Room) duelling(p *Player) bool {
	if !r.hasRounds() {
		return r.Map.PvP
	}
	return r.match.Stage == Fight && slices.ContainsFunc(r.match.Entrants, func(e *Entrant) bool { return e.Player == p })
}

func (r *Room) updateMatch() {
	m := &r.match
	standing := slices.DeleteFunc(slices.Clone(m.Entrants), func(e *Entrant) bool { return !e.Standing() })
	switch due := r.now >= m.EndsAt; {
	case m.Stage == Fight && (len(standing) < 2 || due):
		r.endRound(standing)
	case m.Stage == Fight, m.Stage == Over && !due:
	case len(r.contenders()) < 2 && m.Stage != Waiting:
		*m = Match{}
		r.stage(Waiting, 0, "")
	case len(r.contenders()) < 2:
	case m.Stage != Countdown:
		*m = Match{}
		r.lineUp("")
	case due:
		r.stage(Fight, r.Rules.Rounds.Limit, "Fight!")
	}
}

// stage begins one, and tells everyone. All are whole again for any but a fight.
func (r *Room) stage(s Stage, span rules.Millis, news string) {
	r.match.Stage, r.match.EndsAt = s, r.now+span
	for _, p := range r.players {
		if s != Fight {
			r.restore(p)
		}
		if news != "" {
			r.proclaim(p, news)
		}
		r.resendSheet(p)
	}
	if s == Countdown || s == Fight { // twice, so that nobody steals up on another meanwhile
		r.placeEntrants()
	}
}

// placeEntrants puts each on their start, or as near to it as the map allows.
func (r *Room) placeEntrants() {
	middle, shunned := r.survey()
	for i, e := range r.match.Entrants {
		if !e.OnBoard || e.Leaving {
			continue
		}
		fits := func(c grid.Cell) bool {
			return (c == e.Cell || r.standable(c)) && r.things[c] == nil &&
				!slices.ContainsFunc(shunned, func(other grid.Cell) bool { return c.Distance(other) < startGap })
		}
		if c, found := r.nearest(grid.Cell{X: middle.X + starts[i].X, Y: middle.Y + starts[i].Y}, fits); found && c != e.Cell {
			r.move(&e.Object, c)
			e.Body.Cell, e.ownCell, e.trail = c, c, nil
			e.Warps++
		}
		shunned = append(shunned, e.Cell)
	}
}

// survey returns the mean of the cells that a player can be on, and the cells of the portals.
func (r *Room) survey() (middle grid.Cell, exits []grid.Cell) {
	var sumX, sumY, n int64
	for y := range r.board.Height() {
		for x := range r.board.Width() {
			if c := (grid.Cell{X: x, Y: y}); r.portals[c] != nil {
				exits = append(exits, c)
			} else if r.Free.Has(c) {
				sumX, sumY, n = sumX+int64(x), sumY+int64(y), n+1
			}
		}
	}
	return grid.Cell{X: int(sumX / max(n, 1)), Y: int(sumY / max(n, 1))}, exits
}

func (r *Room) restore(p *Player) {
	if p.State == rules.Dead {
		r.rise(p)
	}
	p.HP, p.ailments, p.Statuses, p.threats, p.fightUntil = p.MaxHP, nil, 0, nil, 0
	p.Body.Ready, p.Body.Spans = rules.Body{}.Ready, rules.Body{}.Spans
	r.reissue(&p.Object)
}

// lineUp begins a round, with whoever has come since the last.
func (r *Room) lineUp(news string) {
	m := &r.match
	m.Entrants = slices.DeleteFunc(m.Entrants, func(e *Entrant) bool { return !e.OnBoard })
	for _, p := range r.contenders() {
		if len(m.Entrants) < maxEntrants && !slices.ContainsFunc(m.Entrants, func(e *Entrant) bool { return e.Player == p }) {
			m.Entrants = append(m.Entrants, &Entrant{Player: p})
		}
	}
	m.Round, m.Wins = m.Round+1, r.Rules.Rounds.Wins
	r.stage(Countdown, r.Rules.Rounds.Countdown, fmt.Sprintf("%sRound %d", news, m.Round))
	r.clearHazards(func(*hazard) bool { return true })
}

// endRound gives it to the least hurt of those who stand, unless that is a tie.
func (r *Room) endRound(standing []*Entrant) {
	m := &r.match
	slices.SortStableFunc(standing, func(a, b *Entrant) int { return b.HP*100/b.MaxHP - a.HP*100/a.MaxHP })
	if len(standing) == 0 || len(standing) > 1 && standing[0].HP*100/standing[0].MaxHP == standing[1].HP*100/standing[1].MaxHP {
		m.Winner = ""
		r.lineUp("A draw. ")
		return
	}
	winner := standing[0]
	winner.Wins, m.Winner = winner.Wins+1, winner.Name
	slices.SortStableFunc(m.Entrants, func(a, b *Entrant) int { return b.Wins - a.Wins })
	if winner.Wins >= r.Rules.Rounds.Wins {
		r.stage(Over, victoryTime, winner.Name+" wins the match!")
	} else {
		r.lineUp(winner.Name + " takes it. ")
	}
}
