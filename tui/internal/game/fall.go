package game

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/tui/internal/art"
)

// fallRibbon tells of MyPlayer's fall, or else of the nearest friend's, if there is one.
func (p *play) fallRibbon() ribbon {
	r := ribbon{text: "You are down. A friend can raise you.", short: "You are down.", style: direRibbon, fall: p.Me.Fall}
	if r.fall == nil {
		f := p.nearestFallen()
		if f == nil || p.Me.Body.Doing == rules.Dead {
			return ribbon{}
		}
		r.text, r.short = f.GetName()+" is down. Stand beside them.", "Stand beside "+f.GetName()
		if f.object != nil {
			r.fall = f.object.Fall
		}
		if r.fall != nil && r.fall.RaisedAt != 0 {
			r.text, r.short = f.GetName()+" is getting up. Stay close.", "Raising "+f.GetName()
		}
	} else if r.fall.RaisedAt != 0 {
		r.text, r.short = "You are being raised. Try to look light.", "Being raised"
	}
	if p.onlooker && p.Me.Fall != nil {
		r.text, r.short = p.Me.Name+" is down.", ""
	}
	switch {
	case r.fall == nil:
	case r.fall.RaisedAt > p.now:
		r.changesAt = p.now + r.fall.Raise/raisingBar/2 + 1
	case r.fall.DiesAt > p.now:
		r.changesAt = p.now + untilNextSecond(r.fall.DiesAt-p.now)
	}
	return r
}

func (p *play) nearestFallen() (nearest *friend) {
	me := p.Me.Body.Cell
	for i, f := range p.friends {
		if f.here && f.downed && (nearest == nil || me.Distance(f.cell) < me.Distance(nearest.cell)) {
			nearest = &p.friends[i]
		}
	}
	return nearest
}

// reactToDeath logs a player's, unless they are only downed.
func (p *play) reactToDeath(e client.Event) {
	o, mine := e.Object, e.Object.ID == p.Me.ID
	if mine {
		p.overlay, p.log.back = nil, 0 // which would hide the news
	}
	switch {
	case mine && p.Me.Fall != nil, o.Fall != nil:
		if !slices.Contains(p.fallen, o.ID) {
			p.fallen = append(p.fallen, o.ID)
		}
	case mine:
		p.logMyDeath()
	case e.By != nil && isPlayer(o):
		p.log.add("", o.Name+" was slain by "+e.By.Name+".", art.Red)
	}
}

// followFalls logs the deaths of those who were downed, for which no event comes.
func (p *play) followFalls() {
	p.fallen = slices.DeleteFunc(p.fallen, func(id grid.ID) bool {
		switch o, mine := p.Object(id), id == p.Me.ID; {
		case mine && p.Me.Fall != nil, o != nil && o.Fall != nil:
			return false
		case mine && p.Me.Body.Doing == rules.Dead:
			p.log.back = 0
			p.logMyDeath()
		case o != nil && o.State == rules.Dead:
			p.log.add("", o.Name+" has died.", art.Red)
		}
		return true
	})
}

func (p *play) logMyDeath() {
	p.log.add("", p.person("You were", " was")+" slain by "+p.Me.KilledBy+".", art.Red)
}
