package maps

import (
	"fmt"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

// maxLines are said at once, and maxItems given or taken.
const maxLines, maxItems = 20, 100

// effectFields lists the keys of the effects that a T holds.
func effectFields[T any](of func(*T) *wiring.Effects) []field[T] {
	return []field[T]{
		{"says", func(p *parser, v *tomltree.Value, t *T) { of(t).Says = p.names(v, limits.SpeechRunes) }},
		{"gives", func(p *parser, v *tomltree.Value, t *T) { of(t).Gives = append(of(t).Gives, p.items(v, false)...) }},
		{"takes", func(p *parser, v *tomltree.Value, t *T) { of(t).Takes = p.items(v, true) }},
		{"gold", func(p *parser, v *tomltree.Value, t *T) { of(t).Gold = p.integer(v, -limits.Amount, limits.Amount) }},
		{"xp", func(p *parser, v *tomltree.Value, t *T) { of(t).XP = p.integer(v, 0, limits.Amount) }},
		{"sets", func(p *parser, v *tomltree.Value, t *T) { of(t).Sets = p.terms(v, wiring.ParseSetting) }},
		{"portal", func(p *parser, v *tomltree.Value, t *T) { of(t).Portal = p.name(v, limits.RoomRunes) }},
		{"at", func(p *parser, v *tomltree.Value, t *T) { of(t).At = p.arrival(v) }},
		{"once", func(p *parser, v *tomltree.Value, _ *T) { p.boolean(v) }},
	}
}

// finishEffects does what needs all the keys of their table. id tells them from the room's others.
func (p *parser) finishEffects(table *tomltree.Value, e *wiring.Effects, id string) {
	if once := table.Field("once"); once != nil && once.Text == "true" && id != "" {
		e.Once = p.m.Name + ":" + id
	}
	if portal := table.Field("portal"); portal != nil {
		p.mention(mention{written: portal, effects: e, at: table.Field("at")})
	} else if at := table.Field("at"); at != nil {
		p.badKey(at, "bad-value", `at goes only with portal; add portal = "...", or remove at`)
	}
	p.limit(table.Field("says"), maxLines)
}

func (p *parser) limit(list *tomltree.Value, most int) {
	if list != nil && len(list.Items) > most {
		p.badValue(list, fmt.Sprintf("%s has %d entries, and can have %d; split it up", list.Key, len(list.Items), most))
	}
}

func (p *parser) mention(m mention) {
	m.glyph = p.glyph
	p.m.source.mentions = append(p.m.source.mentions, m)
}

// terms reads one term, or a list of them.
func (p *parser) terms(v *tomltree.Value, parse func(string) (wiring.Term, error)) (terms []wiring.Term) {
	for _, item := range v.OneOrMore() {
		if !p.expect(item, tomltree.String, `text in "quotes", or a list of such`) {
			continue
		}
		t, err := parse(item.Text)
		if err != nil {
			p.badValue(item, fmt.Sprintf("%s cannot be %s: %v", v.Key, quote(item.Text), err))
			continue
		}
		terms = append(terms, t)
	}
	return terms
}

func (p *parser) condition(v *tomltree.Value) wiring.Condition {
	terms := p.terms(v, wiring.ParseTerm)
	if written := v.OneOrMore(); len(written) == len(terms) {
		for i, t := range terms {
			p.mention(mention{written: written[i], term: t})
		}
	}
	return terms
}

// signal reads the name of a signal of the room.
func (p *parser) signal(v *tomltree.Value) string {
	if !p.expect(v, tomltree.String, `the name of one signal, in "quotes"`) {
		return ""
	}
	if strings.HasPrefix(v.Text, "me.") {
		p.badValue(v, fmt.Sprintf("%s takes a signal of the room, which is the same for everyone; let an [[on]] set the flag when that comes on", v.Key))
	} else if err := wiring.CheckName(v.Text); err != nil {
		p.badValue(v, fmt.Sprintf("%s cannot be %s: %v", v.Key, quote(v.Text), err))
	}
	return v.Text
}

func (p *parser) item(v *tomltree.Value, taken bool) string {
	id := p.name(v, wiring.MaxNameRunes)
	if id != "" {
		p.mention(mention{written: v, term: wiring.Term{Subject: wiring.Has, Name: id}, taken: taken})
	}
	return id
}

func (p *parser) items(v *tomltree.Value, taken bool) (ids []string) {
	if p.expect(v, tomltree.Array, `a list of items in brackets: ["potion"]`) {
		p.limit(v, maxItems)
		for _, item := range v.Items {
			ids = append(ids, p.item(item, taken))
		}
	}
	return ids
}

// speech reads one line of text, or a list of them.
func (p *parser) speech(v *tomltree.Value) (lines []string) {
	p.limit(v, maxLines)
	for _, item := range v.OneOrMore() {
		lines = append(lines, p.name(item, limits.SpeechRunes))
	}
	return lines
}
