package maps

import (
	"cmp"
	"fmt"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

const (
	// maxChoices may be written, though conditions must leave no more than a digit key each.
	maxChoices = 50
)

var talkFields = []field[wiring.Talk]{
	{"says", func(p *parser, v *tomltree.Value, t *wiring.Talk) {
		p.limit(v, maxLines)
		t.Says = p.names(v, limits.SpeechRunes)
	}},
	{"choices", func(p *parser, v *tomltree.Value, _ *wiring.Talk) {
		p.expect(v, tomltree.Array, `a list in brackets: [{ say = "Yes" }, { say = "No" }]`)
		p.limit(v, maxChoices)
	}},
}

var choiceFields = append([]field[wiring.Choice]{
	{"say", func(p *parser, v *tomltree.Value, c *wiring.Choice) { c.Say = p.name(v, limits.ChoiceRunes) }},
	{"when", func(p *parser, v *tomltree.Value, c *wiring.Choice) { c.When = p.condition(v) }},
	{"goto", func(p *parser, v *tomltree.Value, c *wiring.Choice) { c.Goto = p.talkName(v) }},
	{"company", func(p *parser, v *tomltree.Value, c *wiring.Choice) { c.Company = p.boolean(v) }},
}, effectFields(func(c *wiring.Choice) *wiring.Effects { return &c.Effects })...)

var triggerFields = append([]field[wiring.Trigger]{
	{"when", func(p *parser, v *tomltree.Value, t *wiring.Trigger) { t.When = p.condition(v) }},
}, effectFields(func(t *wiring.Trigger) *wiring.Effects { return &t.Effects })...)

func (p *parser) readTalks(table *tomltree.Value) {
	if !p.expect(table, tomltree.Table, "tables: a [talk.NAME] line for each, then its says and choices") {
		return
	}
	p.room.Talks = map[string]*wiring.Talk{}
	for _, v := range table.Items {
		if v.Kind != tomltree.Table {
			p.badKey(v, "bad-value", quote(v.Key)+" must be under a line that names its talk, such as [talk.hermit]")
			return
		}
		t := new(wiring.Talk)
		p.room.Talks[v.Key] = t
		readTable(p, talkFields, v, t)
		if v.Field("choices") != nil {
			t.Choices = p.readChoices(v.Field("choices"), v.Key)
		}
	}
}

func (p *parser) readChoices(list *tomltree.Value, talk string) (choices []*wiring.Choice) {
	alike := map[string]int{}
	for _, v := range list.Items {
		if !p.expect(v, tomltree.Table, `a list of tables: [{ say = "Yes" }, { say = "No" }]`) {
			break
		}
		if v.Field("say") == nil { // its other keys may well be slips for that
			p.badValue(v, `a choice needs the player's words: say = "Yes"`)
			continue
		}
		c := new(wiring.Choice)
		readTable(p, choiceFields, v, c)
		alike[c.Say]++
		p.finishEffects(v, &c.Effects, fmt.Sprint(talk, " ", c.Say, " ", alike[c.Say]))
		choices = append(choices, c)
	}
	return choices
}

// talkName reads the name of a [talk.NAME], which may come later in the file.
func (p *parser) talkName(v *tomltree.Value) string {
	if !p.expect(v, tomltree.String, `the name of a [talk.NAME], in "quotes"`) {
		return ""
	}
	talks := cmp.Or(p.m.source.front.root.Field("talk"), new(tomltree.Value))
	if talks.Field(v.Text) == nil && !p.full() {
		var known []string
		for _, t := range talks.Items {
			known = append(known, t.Key)
		}
		hint := fmt.Sprintf("add a [talk.%s] after the legend", tomltree.Key(v.Text))
		if meant, near := suggest.Nearest(v.Text, known); near {
			hint = fmt.Sprintf("did you mean %q?", meant)
		} else if wiring.CheckName(v.Text) != nil {
			hint = v.Key + ` takes the name of a [talk.NAME], and words go in says = ["..."]`
		}
		p.badValue(v, fmt.Sprintf("there is no talk %s; %s", quote(v.Text), hint))
	}
	return v.Text
}

func (p *parser) readTriggers(list *tomltree.Value) {
	const description = "under a line with two brackets on each side: [[on]]"
	if !p.expect(list, tomltree.Array, description) {
		return
	}
	alike := map[string]int{}
	for _, v := range list.Items {
		if p.expect(v, tomltree.Table, description) {
			t := new(wiring.Trigger)
			readTable(p, triggerFields, v, t)
			id := fmt.Sprint("on ", t.When)
			alike[id]++
			p.finishEffects(v, &t.Effects, fmt.Sprint(id, " ", alike[id]))
			p.room.Triggers = append(p.room.Triggers, t)
		}
	}
}
