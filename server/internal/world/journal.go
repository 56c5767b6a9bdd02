package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
)

// Page is one line of quests, as the journal shows it.
type Page struct {
	Line, Title string
	// Goal is what to do next and Room the title of the place, unless the line is over or waits.
	Goal, Room        string
	Done              int
	Followed, Waiting bool
}

// Journal returns the lines that have begun for p.
func (r *Room) Journal(p *Player) (pages []Page) {
	followed := r.followed(p)
	for i, q := range p.quests {
		page := Page{Line: r.Story.lines[i].name, Title: r.lineTitle(i), Done: r.progress(p, i), Waiting: q != nil && !p.begun[i]}
		if p.begun[i] {
			page.Goal, page.Room, page.Followed = r.goalText(p, q), r.titleOf(q.Room), q == followed
		}
		if p.begun[i] || page.Done > 0 {
			pages = append(pages, page)
		}
	}
	return pages
}

// followed returns the quest that p's goal is about, or nil: that of the line which it chose, or else of the first.
func (r *Room) followed(p *Player) (first *rules.Quest) {
	for i, q := range p.quests {
		if p.begun[i] && q.Line == p.character.Following {
			return q
		} else if p.begun[i] {
			first = cmp.Or(first, q)
		}
	}
	return first
}

// Follow has p's goal follow a line of quests, if there is such a line.
func (r *Room) Follow(p *Player, name string) {
	if slices.ContainsFunc(r.Story.lines, func(l line) bool { return l.name == name }) {
		p.character.Following, p.markStale = name, true
		r.resendSheet(p)
	}
}

func (r *Room) goalText(p *Player, q *rules.Quest) string {
	if q.Count > 1 && q.Until == nil {
		return fmt.Sprintf("%s (%d/%d)", q.Goal, countIn(p.character.Tallies, q.ID), q.Count)
	}
	return q.Goal
}
