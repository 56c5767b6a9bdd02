package maps

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A toy is a small random world. It has types of its own, so that the search of it shares nothing with the check.
type toy struct {
	rooms  []*toyRoom
	quests []*piece
}

type toyRoom struct {
	name               string
	noJump, noTeleport bool
	// rows holds the terrain, and cells what stands on it.
	rows             [][]byte
	start            spot
	cells            [3][17]*piece
	pieces, triggers []*piece
}

type spot struct{ x, y int8 }

// piece is a thing, a choice, an [[on]] or a quest.
type piece struct {
	kind  string
	glyph rune
	spot  spot
	// id tells it from the others of its room, or among those that happen once, from the others of its world.
	id uint8
	// fact is the signal that it works, or the key that it needs.
	fact       string
	when, sets []string
	gives      string
	takes      bool
	// ticks is how long a lever holds, or 0.
	ticks                              int8
	byCrate, stays, laden, once, byLot bool
	// room is where a portal leads, or where a quest is. beside is the portal to arrive by, or nil.
	room    int8
	beside  *piece
	choices []*piece
}

// A toy's player takes a step in each tick of 100 ms.
const (
	toyJumpTicks, toyCooldownTicks, toyTeleportCells = 3, 6, 3

	toyRules = `player = { speed = 10.0, jump_ms = 300, teleport_cooldown_ms = 600, teleport_cells = 3 }
item.iron = { name = "Iron Key", kind = "key" }
item.bone = { name = "Bone Key", kind = "key" }
item.coin = { name = "Coin", kind = "token" }
`
)

type toyMaker struct {
	*rand.Rand
	toy
	onces uint8
}

func (m *toyMaker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *toyMaker) pick(among ...string) string { return among[m.IntN(len(among))] }

func randomToy(seed uint64) *toy {
	m := &toyMaker{Rand: rand.New(rand.NewPCG(seed, 1))}
	for i := range 1 + m.IntN(3) {
		m.rooms = append(m.rooms, m.drawRoom(fmt.Sprint("r", i)))
	}
	for i := range m.rooms[1:] {
		m.link(m.IntN(i+1), i+1)
	}
	if i := m.IntN(len(m.rooms)); m.oneIn(6) {
		m.link(i, m.IntN(len(m.rooms)))
	}
	for _, r := range m.rooms {
		for range 2 + m.IntN(3) {
			m.furnish(r)
		}
	}
	for range max(m.IntN(5)-2, 0) {
		m.addQuest()
	}
	m.addConditions()
	return &m.toy
}

// drawRoom draws a row of chambers, with a door or water between each two.
func (m *toyMaker) drawRoom(name string) *toyRoom {
	r := &toyRoom{name: name, noJump: m.oneIn(2), noTeleport: m.oneIn(2), rows: make([][]byte, []int{1, 2, 2, 2, 3}[m.IntN(5)])}
	for chambers := 1 + m.IntN(3); chambers > 0; chambers-- {
		width, gap, moat := 2+m.IntN(4), m.IntN(len(r.rows)), m.oneIn(8)
		for y := range r.rows {
			r.rows[y] = append(r.rows[y], strings.Repeat(".", width)...)
			switch {
			case chambers == 1:
			case moat:
				r.rows[y] = append(r.rows[y], '~')
			case y == gap:
				r.put(&piece{kind: "door"}, spot{int8(len(r.rows[y])), int8(y)})
				r.rows[y] = append(r.rows[y], '.')
			default:
				r.rows[y] = append(r.rows[y], '#')
			}
		}
	}
	r.rows[0][0] = '@'
	return r
}

func (r *toyRoom) at(s spot) *piece {
	if s.y < 0 || int(s.y) >= len(r.cells) || s.x < 0 || int(s.x) >= len(r.cells[0]) {
		return nil
	}
	return r.cells[s.y][s.x]
}

func (r *toyRoom) put(p *piece, at spot) {
	p.id, p.glyph, p.spot = uint8(len(r.pieces)), 'A'+rune(len(r.pieces)), at
	r.cells[at.y][at.x], r.pieces = p, append(r.pieces, p)
}

// place puts a piece on free floor, more often near the start, and reports whether it found any.
func (m *toyMaker) place(r *toyRoom, p *piece) bool {
	for range 20 {
		x := m.IntN(len(r.rows[0]))
		if p.kind != "portal" {
			x = min(x, m.IntN(len(r.rows[0])))
		}
		if at := (spot{int8(x), int8(m.IntN(len(r.rows)))}); r.rows[at.y][at.x] == '.' && r.at(at) == nil {
			r.put(p, at)
			return true
		}
	}
	return false
}

func (m *toyMaker) link(from, to int) {
	there, back := &piece{kind: "portal", room: int8(to)}, &piece{kind: "portal", room: int8(from)}
	if m.place(m.rooms[from], there) && !m.oneIn(12) && m.place(m.rooms[to], back) && !m.oneIn(4) {
		there.beside, back.beside = back, there
	}
}

func (r *toyRoom) count(is func(*piece) bool) int {
	return len(slices.DeleteFunc(slices.Clone(r.pieces), func(p *piece) bool { return !is(p) }))
}

func (p *piece) bringsCrate() bool { return p.kind == "crate" || p.laden }

func (m *toyMaker) furnish(r *toyRoom) {
	p := &piece{kind: m.pick("lever", "lever", "lever", "lever", "plate", "plate", "plate", "crate", "chest", "chest", "npc", "monster", "item", "on")}
	roomForCrate, signal := r.count((*piece).bringsCrate) < maxToyCrates, m.pick("a", "b", "c")
	switch p.kind {
	case "lever":
		p.fact, p.ticks = signal, []int8{0, 0, 0, 3, 3, 4, 5}[m.IntN(7)]
	case "plate":
		p.fact, p.byCrate, p.stays, p.laden = signal, m.oneIn(5), m.oneIn(4), roomForCrate && m.oneIn(8)
		if roomForCrate && !p.laden && m.oneIn(4) {
			m.place(r, &piece{kind: "crate"})
		}
	case "crate":
		if !roomForCrate {
			return
		}
	case "monster":
		p.fact = signal
	case "item":
		p.gives = m.pick("iron", "bone")
	case "chest":
		m.addEffects(p, true)
	case "npc":
		for range 1 + m.IntN(2) {
			p.choices = append(p.choices, m.addEffects(new(piece), m.oneIn(3)))
		}
	case "on":
		r.triggers = append(r.triggers, m.addEffects(p, m.oneIn(3)))
		p.room = nowhere
		return
	}
	p.byLot = m.oneIn(12)
	m.place(r, p)
}

const nowhere = -1

func (m *toyMaker) addEffects(p *piece, once bool) *piece {
	p.room, p.once, p.takes = nowhere, once, m.oneIn(10)
	if m.oneIn(2) {
		p.gives = m.pick("iron", "bone", "coin")
	} else {
		p.sets = []string{m.pick("a", "b", "c", "me.f", "me.g")}
	}
	if m.oneIn(5) {
		p.sets = append(p.sets, "not "+m.pick("a", "b", "me.f", "me.g"))
	}
	if m.oneIn(20) {
		p.room = int8(m.IntN(len(m.rooms)))
	}
	return p
}

func (m *toyMaker) addQuest() {
	q := m.addEffects(&piece{kind: "until"}, false)
	q.room = int8(m.IntN(len(m.rooms)))
	if pieces := m.rooms[q.room].pieces; len(pieces) > 0 {
		if p := pieces[m.IntN(len(pieces))]; p.kind == "npc" || p.kind == "monster" {
			q.kind = p.kind
		}
	}
	m.quests = append(m.quests, q)
}

// acts returns all that can have a condition or effects in a room.
func (t *toy) acts(room int) []*piece {
	r := t.rooms[room]
	all := slices.Concat(r.pieces, r.triggers)
	for _, p := range r.pieces {
		all = append(all, p.choices...)
	}
	for _, q := range t.quests {
		if int(q.room) == room {
			all = append(all, q)
		}
	}
	return all
}

// addConditions asks only for what something brings about, since the rest is found without following the world.
func (m *toyMaker) addConditions() {
	signals, personal := make([][]string, len(m.rooms)), []string{}
	for i := range m.rooms {
		for _, p := range m.acts(i) {
			for _, fact := range append([]string{p.fact, "has " + p.gives}, p.sets...) {
				switch {
				case len(fact) == 1:
					signals[i] = append(signals[i], fact)
				case strings.HasPrefix(fact, "me."), strings.HasPrefix(fact, "has ") && p.gives != "":
					personal = append(personal, fact)
				}
			}
			if p.once {
				p.id, m.onces = m.onces, m.onces+1
			}
		}
	}
	for i := range m.rooms {
		either := slices.Concat(signals[i], personal)
		for _, p := range m.acts(i) {
			switch {
			case p.kind == "door" && m.oneIn(3) && slices.Contains(personal, "has iron"):
				p.fact = "iron"
			case p.kind == "door" && m.oneIn(3) && slices.Contains(personal, "has bone"):
				p.fact, p.when = "bone", m.condition(signals[i][:len(signals[i])*m.IntN(2)])
			case p.kind == "door" && !m.oneIn(5):
				p.when = m.condition(m.rooms[i].signalsBefore(p))
			case p.kind == "door", p.kind == "monster" && p.glyph != 0 && m.oneIn(3):
				p.when = m.condition(signals[i])
			case p.kind == "until":
				p.when = append(m.condition(either), "level 1")
			case p.kind == "on", slices.Contains([]string{"portal", "chest", ""}, p.kind) && m.oneIn(3):
				p.when = m.condition(either)
			}
		}
	}
}

// signalsBefore returns those that are worked on the start's side of a door.
func (r *toyRoom) signalsBefore(door *piece) (signals []string) {
	for _, p := range r.pieces {
		if len(p.fact) == 1 && p.spot.x < door.spot.x {
			signals = append(signals, p.fact)
		}
	}
	return signals
}

func (m *toyMaker) condition(facts []string) (terms []string) {
	for n := 1 + m.IntN(4)/3; n > 0 && len(facts) > 0; n-- {
		terms = append(terms, m.pick("", "", "", "not ")+m.pick(facts...))
	}
	return terms
}

// files writes the toy as a builder would.
func (t *toy) files() map[string]string {
	files := map[string]string{"world.toml": toyRules}
	for i, q := range t.quests {
		end := map[string]string{"npc": `talk = "Ann"`, "monster": `kill = "rat"`, "until": "until = " + tomlList(q.when)}[q.kind]
		files["world.toml"] += fmt.Sprintf("[[story.quest]]\nid = 'q%d'\ngoal = 'Go'\nroom = 'r%d'\n%s\n%s\n", i, q.room, end, strings.Join(q.effects(), "\n"))
	}
	for _, r := range t.rooms {
		files[r.name+".map"] = r.text()
	}
	return files
}

func tomlList(items []string) string {
	return strings.ReplaceAll(fmt.Sprintf("%q", items), `" "`, `", "`)
}

func (r *toyRoom) text() string {
	forbid := slices.DeleteFunc([]string{"jump", "teleport"}, func(move string) bool {
		return move == "jump" && !r.noJump || move == "teleport" && !r.noTeleport
	})
	lines := []string{"+++", "forbid = " + tomlList(forbid)}
	rows := make([][]rune, len(r.rows))
	for y := range rows {
		rows[y] = []rune(string(r.rows[y]))
	}
	for _, p := range r.pieces {
		lines, rows[p.spot.y][p.spot.x] = append(lines, fmt.Sprintf("legend.%c = %s", p.glyph, p.table())), p.glyph
		if lot := p.glyph + 'a' - 'A'; p.byLot { // the search is of the world in which it is drawn
			lines, rows[p.spot.y][p.spot.x] = append(lines, fmt.Sprintf("legend.%c.one_of = ['%c', '.']", lot, p.glyph)), lot
		}
		if p.kind == "npc" {
			lines = append(lines, fmt.Sprintf("talk.%c.choices = [%s]", p.glyph, tables(p.choices)))
		}
	}
	lines = append(lines, "on = ["+tables(r.triggers)+"]", "+++")
	for _, row := range rows {
		lines = append(lines, string(row))
	}
	return strings.Join(lines, "\n") + "\n"
}

func tables(pieces []*piece) string {
	var all []string
	for _, p := range pieces {
		all = append(all, p.table())
	}
	return strings.Join(all, ", ")
}

// tomlKeys collects the keys of a table.
type tomlKeys []string

func (k *tomlKeys) add(wanted bool, key string) {
	if wanted {
		*k = append(*k, key)
	}
}

func (p *piece) effects() (keys tomlKeys) {
	keys.add(p.gives != "", fmt.Sprintf("gives = [%q]", p.gives))
	keys.add(p.takes, `takes = ["coin"]`)
	keys.add(p.sets != nil, "sets = "+tomlList(p.sets))
	keys.add(p.once, "once = true")
	return keys
}

func (p *piece) table() string {
	keys := tomlKeys{map[string]string{
		"door": "door = 'Door'", "lever": "lever = '" + p.fact + "'", "plate": "plate = '" + p.fact + "'", "crate": "crate = true",
		"monster": "monster = 'rat', sets = '" + p.fact + "'", "npc": fmt.Sprintf("npc = 'Ann', talk = '%c'", p.glyph), "item": "item = '" + p.gives + "'",
		"portal": fmt.Sprintf("portal = 'r%d'", p.room), "chest": "chest = []", "on": "xp = 0", "": "say = 'Yes'",
	}[p.kind]}
	if p.kind == "chest" || p.kind == "on" || p.kind == "" {
		keys = append(keys, p.effects()...)
		keys.add(p.room != nowhere, fmt.Sprintf("portal = 'r%d'", p.room))
	}
	if p.beside != nil {
		keys = append(keys, fmt.Sprintf("at = '%c'", p.beside.glyph))
	}
	keys.add(p.when != nil, "when = "+tomlList(p.when))
	keys.add(p.kind == "door" && p.fact != "", "key = '"+p.fact+"'")
	keys.add(p.ticks > 0, fmt.Sprintf("for = '%d00ms'", p.ticks))
	keys.add(p.byCrate, "by = 'crate'")
	keys.add(p.stays, "stays = true")
	keys.add(p.laden, "crate = true")
	return "{ " + strings.Join(keys, ", ") + " }"
}
