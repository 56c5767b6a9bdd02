package world

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// summon brings some of a kind of monster to serve another. They give no reward, and summon none themselves.
func (r *Room) summon(master *monster, id string, count int) {
	master.summoner = true
	serving := 0
	for _, m := range r.monsters {
		if m.den.master == master && m.State != rules.Dead {
			serving++
		}
	}
	for n := min(count, rules.MaxSummons-serving); n > 0 && master.den.master == nil; n-- {
		entry := &wiring.Entry{Kind: wiring.Monster, Name: id, Level: master.Level}
		r.summoned = append(r.summoned, &den{Thing: wiring.Thing{Cell: master.centre(), Entry: entry}, kind: r.Rules.Monsters[id], master: master})
	}
}

// spawnSummoned places those that have been called, once nothing is going through the monsters.
func (r *Room) spawnSummoned() {
	for _, d := range r.summoned[:min(len(r.summoned), rules.MaxSummons*2)] {
		if d.kind != nil {
			r.spawn(d)
		}
	}
	r.summoned = nil
}
