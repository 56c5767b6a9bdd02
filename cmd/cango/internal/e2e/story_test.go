package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

const (
	// sweep is the reach of the knight's attack under quickRules.
	sweep = 8
	// maxTurns is several times as many as any goal takes.
	maxTurns = 600
)

// quickRules writes a host's rules in which nothing takes long but the way, and returns their file and the story's last words.
func quickRules(t *testing.T, world []byte) (file, epilogue string) {
	tuning, err := rules.Load(world, nil)
	check(t, err)
	text := fmt.Sprintf(`
[player]
speed = 20.0
jump_ms = 50
swing_ms = 50
teleport_cells = %d
teleport_cooldown_ms = 0
regen_percent = 0

[class.knight]
hp = 100000
attack = { shape = "ring", reach = %d, cooldown_ms = 0 }
`, teleportCells, sweep)
	for id := range tuning.Monsters {
		text += fmt.Sprintf("[monster.%s]\nhp = 1\ndamage = 1\nroam = 0\nrespawn_ms = 1000\n", id)
	}
	file = filepath.Join(t.TempDir(), "quick.toml")
	check(t, os.WriteFile(file, []byte(text), 0o600))
	return file, tuning.Story.Epilogue
}

func TestABotPlaysTheWholeStory(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	file, epilogue := quickRules(t, maps.Builtin().Rules())
	h := &hero{robot: spawn(t, t.TempDir(), "--rules", file).robot("ann")}
	h.playUntil(epilogue)
}

func TestRelease1sClientPlaysTheWholeStory(t *testing.T) {
	t.Parallel()
	file, epilogue := quickRules(t, maps.Builtin().Rules())
	way := newTap(t, spawn(t, t.TempDir(), "--rules", file).tcp)
	h := &hero{robot: oldRobot(t, way.addr, "ann"), tap: way, world: maps.Builtin()}
	h.playUntil(epilogue)
}

// hero is a plain script: it goes where the marker points, walks into what is there,
// strikes whatever is near, takes the first answer, and presses the keys that a goal names.
type hero struct {
	*robot
	// tap and world stand in for goal_cell and map, which release 1's bot lacks. They are nil for today's.
	tap   *tap
	world *maps.World

	room  string
	chart chart
	// doors is where the maps have them, since release 1 is shown a shut one as an NPC.
	doors map[grid.Cell]bool
	// marked is where the marker last pointed, and last is the last command.
	marked grid.Cell
	last   string
	// log is the last commands, for a failure to show.
	log []string
}

func (h *hero) playUntil(epilogue string) {
	check(h.t, h.playWhile(func() bool { return h.Me.Goal != epilogue }))
}

func (h *hero) playWhile(more func() bool) error {
	for more() {
		goal := h.Me.Goal
		for turn := 0; h.Me.Goal == goal && more(); turn++ {
			command := h.think()
			refused := h.try(command)
			h.log = append(h.log[max(len(h.log)-30, 0):], fmt.Sprintf("for %v, %s: on %d,%d %s %v", h.marked, command, h.Me.X, h.Me.Y, refused, h.Chat))
			if turn == maxTurns || h.Me.State == "dead" {
				return fmt.Errorf("%q cannot be done: %+v\n%s", goal, h.Report, strings.Join(h.log, "\n"))
			}
			h.learn(command, refused)
		}
	}
	return nil
}

// think returns the next command.
func (h *hero) think() string {
	if h.room != h.Room && h.tap != nil {
		h.readMap()
	}
	goal := strings.ToLower(h.Me.Goal)
	thirsty := strings.Contains(goal, "press r")
	mark, marked := h.marker()
	prey, hunting := h.nearestMonster()
	switch {
	case h.Offer != nil && h.Refused == "unavailable":
		return "choose 2"
	case h.Offer != nil:
		return "choose 1"
	case strings.Contains(h.heard(), "/choose 1: "):
		return "say /choose 1"
	case strings.HasPrefix(h.last, "say "):
		return "look"
	case h.room != h.Room:
		return "map"
	case thirsty && h.Me.HP < h.Me.MaxHP:
		return "use potion"
	case !marked && strings.Contains(goal, "press e"):
		return "skill"
	case !marked && strings.Contains(goal, "press f"):
		return map[bool]string{false: "teleport", true: "turn " + grid.Dirs()[rand.IntN(4)].String()}[h.last == "teleport"]
	case hunting && !thirsty && h.last != "attack" && prey.Within(h.stance().cell, sweep, sweep):
		return "attack"
	case !marked || mark == h.stance().cell:
		mark, marked = prey, hunting && prey.Distance(h.stance().cell) > 1
	}
	if !marked {
		return "wait 50"
	}
	return h.stepToward(mark)
}

func (h *hero) stepToward(mark grid.Cell) string {
	h.survey(mark)
	route := h.chart.route(h.stance(), mark)
	if route == nil {
		clear(h.chart.walled)
		clear(h.chart.forbidden)
		return "wait 50"
	}
	steps := slices.IndexFunc(append(route, leg{}), func(l leg) bool { return l.verb != "move" || h.chart.shut[l.to.cell] })
	switch first := route[0]; {
	case steps > 0 && h.tap == nil:
		return fmt.Sprint("goto ", route[steps-1].to.cell.X, route[steps-1].to.cell.Y)
	case first.verb == "move" || first.verb == "turn":
		return first.verb + " " + first.to.facing.String()
	}
	return route[0].verb
}

// learn takes in the answer to a command.
func (h *hero) learn(command, refused string) {
	if !strings.HasPrefix(command, "choose") { // an attack that faces someone is a talk, and must not be tried again at once
		h.last = command
	}
	ahead := h.stance().cell.Step(h.stance().facing, 1)
	switch {
	case command == "map":
		h.enter(h.Map)
		for _, e := range *h.Exits {
			h.chart.exits[grid.Cell{X: e.X, Y: e.Y}] = true
		}
	case refused != "blocked":
	case command == "jump" || command == "teleport":
		h.chart.forbidden[command] = true
	case h.isShut(ahead):
		h.chart.walled[ahead] = true
	}
}

func (h *hero) enter(rows []string) {
	h.room, h.doors = h.Room, map[grid.Cell]bool{}
	h.chart = chart{rows: rows, exits: map[grid.Cell]bool{}, walled: map[grid.Cell]bool{}, forbidden: map[string]bool{}}
}

// readMap is the map command, for release 1's bot.
func (h *hero) readMap() {
	m := h.world.Map(h.Room)
	var rows []string
	for y := range m.Grid.Height() {
		row := []byte(strings.Repeat("#", m.Grid.Width()))
		for x := range row {
			if t := m.Grid.At(grid.Cell{X: x, Y: y}); t.Walkable() {
				row[x] = '.'
			} else if t.Crossable() {
				row[x] = '~'
			}
		}
		rows = append(rows, string(row))
	}
	h.enter(rows)
	for _, t := range wiring.Of(m).Things {
		h.chart.exits[t.Cell], h.doors[t.Cell] = t.Kind == wiring.Portal, t.Kind == wiring.Door
		if t.Hidden {
			h.chart.rows[t.Cell.Y] = rows[t.Cell.Y][:t.Cell.X] + "#" + rows[t.Cell.Y][t.Cell.X+1:]
		}
	}
}

// survey puts what is in view on the chart. A new mark means that something has changed, so doors are worth another try.
func (h *hero) survey(mark grid.Cell) {
	if mark != h.marked {
		clear(h.chart.walled)
	}
	h.marked, h.chart.taken, h.chart.shut = mark, map[grid.Cell]bool{}, map[grid.Cell]bool{}
	for _, o := range h.Objects {
		for c := range rules.Footprint(grid.Cell{X: o.X, Y: o.Y}, max(o.Size, 1)) {
			if h.isShut(c) {
				h.chart.shut[c] = true
			} else if o.MaxHP > 0 || slices.Contains([]string{"npc", "lever", "chest", "crate", "sign"}, o.Kind) {
				h.chart.taken[c] = true
			}
		}
	}
}

func (h *hero) isShut(c grid.Cell) bool {
	for _, o := range h.Objects {
		if o.X == c.X && o.Y == c.Y && (o.Kind == "door" && !o.On || o.Kind == "npc" && h.doors[c]) {
			return true
		}
	}
	return false
}

func (h *hero) marker() (mark grid.Cell, marked bool) {
	if h.tap != nil {
		cell := h.tap.sheet.Load().GetGoalCell()
		return wire.DecodeCell(cell), cell != nil
	}
	if cell := h.Me.GoalCell; cell != nil {
		return grid.Cell{X: cell[0], Y: cell[1]}, true
	}
	return mark, false
}

func (h *hero) nearestMonster() (nearest grid.Cell, found bool) {
	here := h.stance().cell
	for _, o := range h.Objects {
		if c := (grid.Cell{X: o.X, Y: o.Y}); o.HP > 0 && (!found || here.Distance(c) < here.Distance(nearest)) {
			nearest, found = c, true
		}
	}
	return nearest, found
}

func (h *hero) stance() stance {
	dirs := grid.Dirs()
	return stance{grid.Cell{X: h.Me.X, Y: h.Me.Y}, dirs[slices.IndexFunc(dirs[:], func(d grid.Dir) bool { return d.String() == h.Me.Dir })]}
}
