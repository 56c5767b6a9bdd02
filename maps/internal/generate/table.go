package generate

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// table is the keys of a TOML table, each written out with its value. All but add leave out a value that is zero.
type table []string

func (t table) String() string { return "{ " + strings.Join(t, ", ") + " }" }

func (t *table) add(key, value string) { *t = append(*t, key+" = "+value) }

func (t *table) text(key, value string) {
	if value != "" {
		t.add(key, quote(value))
	}
}

func (t *table) number(key string, n int) {
	if n != 0 {
		t.add(key, strconv.Itoa(n))
	}
}

func (t *table) flag(key string, on bool) {
	if on {
		t.add(key, "true")
	}
}

func (t *table) duration(key string, d time.Duration) {
	if d != 0 {
		t.text(key, d.String())
	}
}

func (t *table) list(key string, texts []string) {
	if len(texts) > 0 {
		t.add(key, list(texts))
	}
}

func (t *table) terms(key string, terms []wiring.Term) {
	var texts []string
	for _, each := range terms {
		texts = append(texts, each.String())
	}
	if len(texts) == 1 {
		t.text(key, texts[0])
	} else {
		t.list(key, texts)
	}
}

func (t *table) effects(e wiring.Effects) {
	t.list("gives", e.Gives)
	t.list("takes", e.Takes)
	t.number("gold", e.Gold)
	t.number("xp", e.XP)
	t.terms("sets", e.Sets)
	t.flag("once", e.Once != "")
	t.list("says", e.Says)
}

func choiceTable(c *wiring.Choice) (t table) {
	t.text("say", c.Say)
	t.terms("when", c.When)
	t.effects(c.Effects)
	t.text("goto", c.Goto)
	t.flag("company", c.Company)
	return t
}

// entryTable writes a line of the legend. options are the glyphs of a one_of.
func entryTable(e *wiring.Entry, options []string) (t table) {
	effects := e.Effects
	switch key := e.Kind.String(); e.Kind {
	case wiring.Monster:
		t.text(key, e.Name)
		t.number("level", e.Level)
		t.text("sets", e.Signal)
	case wiring.NPC, wiring.Item, wiring.Door:
		t.text(key, e.Name)
	case wiring.Portal:
		t.text("stair", e.Stair)
	case wiring.OneOf:
		t.list(key, options)
	case wiring.Lever, wiring.Plate:
		t.text(key, e.Signal)
	case wiring.Chest:
		t.add(key, list(e.Gives))
		effects.Gives = nil
	case wiring.Sign:
		t.add(key, list(e.Says))
		effects.Says = nil
	case wiring.Trap:
		t.number(key, e.Damage)
	default:
		t.flag(key, true)
	}
	t.details(e)
	t.effects(effects)
	return t
}

// details writes the keys that mean the same for every kind of thing that has them.
func (t *table) details(e *wiring.Entry) {
	t.terms("when", e.When)
	t.text("key", e.Key)
	t.duration("for", e.For)
	t.duration("every", e.Every)
	t.duration("delay", e.Delay)
	t.flag("stays", e.Stays)
	t.flag("crate", e.Laden)
	t.flag("company", e.Company)
	t.flag("heals", e.Heals)
	t.list("sells", e.Sells)
	t.text("talk", e.Talk)
	if e.Hidden {
		t.text("looks", "wall")
	}
	if e.ByCrate {
		t.text("by", "crate")
	}
	if e.Terrain != grid.Void {
		t.text("terrain", e.Terrain.String())
	}
	var points []string
	for _, c := range e.Patrol {
		points = append(points, fmt.Sprintf("[%d, %d]", c.X, c.Y))
	}
	if points != nil {
		t.add("patrol", "["+strings.Join(points, ", ")+"]")
	}
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// quote writes a TOML string, which has fewer escapes than one of Go.
func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r == '"' || r == '\\' {
			b.WriteByte('\\')
		}
		if r < ' ' || r == '\x7f' {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
