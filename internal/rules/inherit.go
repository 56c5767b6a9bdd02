package rules

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

// This file reads the values that are more than their TOML: conditions, monsters
// that are like others, and a story that extends another.

// terms reads one term, or a list of them.
func (l *loader) terms(v *tomltree.Value, into reflect.Value, at origin, parse func(string) (wiring.Term, error)) (terms []wiring.Term) {
	for _, item := range v.OneOrMore() {
		t, err := parse(item.Text)
		if item.Kind != tomltree.String {
			l.refuse(v, into, at, `must be text in "quotes", or a list of such`)
		} else if err != nil {
			l.refuse(v, into, at, fmt.Sprintf("cannot be %.60q: %v", item.Text, err))
		}
		terms = append(terms, t)
	}
	return terms
}

// decodeMonsters reads each monster after the one that it is like, wherever that is in the file.
func (l *loader) decodeMonsters(table *tomltree.Value, all *map[string]*MonsterKind, at origin) {
	if table.Kind != tomltree.Table {
		l.decodePlain(table, reflect.ValueOf(all).Elem(), at)
		return
	}
	done := map[*tomltree.Value]bool{}
	var read func(v *tomltree.Value)
	read = func(v *tomltree.Value) {
		if _, begun := done[v]; v == nil || begun {
			return
		}
		done[v] = false
		if like := v.Field("like"); like != nil && like.Kind == tomltree.String {
			read(table.Field(like.Text))
			switch model, written := (*all)[like.Text], table.Field(like.Text); {
			case written != nil && !done[written]:
				l.faults.add(l.at(like, at.child(v.Key)), "is like itself, by way of like; name another monster")
			case model == nil:
				l.faults.add(l.at(like, at.child(v.Key)), fmt.Sprintf("is like %.60q, which is no monster; %s", like.Text, suggest.Hint(like.Text, slices.Sorted(maps.Keys(*all)))))
			default:
				(*all)[v.Key] = model.double()
			}
		}
		l.decodeEntries(&tomltree.Value{Items: []*tomltree.Value{v}}, reflect.ValueOf(all).Elem(), at)
		done[v] = true
	}
	for _, v := range table.Items {
		read(v)
	}
}

// double returns a monster that fights as m does. It has no type, so that clients go by its own name and glyph.
func (m *MonsterKind) double() *MonsterKind {
	twin := *m
	twin.Type = 0
	return &twin
}

// decodeStory lets the quests of a story that extends change those that have their ids, and puts in the rest.
func (l *loader) decodeStory(table *tomltree.Value, story *Story, at origin) {
	beneath := story.Quests
	l.decodePlain(table, reflect.ValueOf(story).Elem(), at)
	if table.Field("epilogue") != nil {
		story.EpilogueFile = l.file
	}
	extend, written := table.Field("extend"), table.Field("quest")
	extends := extend != nil && story.Extend || l.doubts(&story.Extend)
	if !extends || written == nil || written.Kind != tomltree.Array {
		return
	}
	given := story.Quests
	byID, behind := map[string]*Quest{}, map[string][]*Quest{}
	for i := range beneath {
		byID[beneath[i].ID] = &beneath[i]
	}
	var last []*Quest
	for i := range given {
		switch q := &given[i]; {
		case byID[q.ID] != nil && q.ID != "":
			l.decode(written.Items[i], reflect.ValueOf(byID[q.ID]), at.child("quest"))
		case q.After == "":
			byID[q.ID], last = q, append(last, q)
		case byID[q.After] == nil:
			l.faults.add(l.origins[&q.After], "must be the id of a quest above it, or of one that the story extends")
			byID[q.ID], last = q, append(last, q)
		default:
			q.Line = cmp.Or(q.Line, byID[q.After].Line)
			byID[q.ID], behind[q.After] = q, append(behind[q.After], q)
		}
	}
	story.Quests = make([]Quest, 0, len(beneath)+len(given))
	var put func(q *Quest)
	put = func(q *Quest) {
		story.Quests = append(story.Quests, *q)
		l.moveOrigins(q, &story.Quests[len(story.Quests)-1])
		following := behind[q.ID]
		delete(behind, q.ID)
		for _, next := range following {
			put(next)
		}
	}
	for i := range beneath {
		put(&beneath[i])
	}
	for _, q := range last {
		put(q)
	}
}

// moveOrigins keeps the lines of a quest that has been copied.
func (l *loader) moveOrigins(from, to *Quest) {
	l.origins[to] = l.origins[from]
	old, moved := reflect.ValueOf(from).Elem(), reflect.ValueOf(to).Elem()
	for i := range old.NumField() {
		l.origins[moved.Field(i).Addr().Interface()] = l.origins[old.Field(i).Addr().Interface()]
	}
}
