package maps

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
)

func checkVault(m *Map, tuning *rules.Rules) (*generate.Vault, []Finding) {
	c := vaultCheck{lone(m, nil, tuning), vaultOf(m)}
	// Each stage takes for granted what those before it have seen to.
	for _, stage := range []func(){c.checkSize, c.checkThings, c.checkNames, c.checkRole, c.checkFooting, c.checkTrials} {
		stage()
		if len(c.findings) > 0 {
			return nil, capped(c.findings, "findings")
		}
	}
	return c.vault, nil
}

// vaultCheck is the check of a vault that has no syntax error.
type vaultCheck struct {
	*inspection
	vault *generate.Vault
}

func (c vaultCheck) refuse(at grid.Cell, format string, args ...any) {
	c.add(c.m.source.locate(at), "vault", fmt.Sprintf(format, args...))
}

func (c vaultCheck) checkSize() {
	if g := c.m.Grid; g.Width() > generate.MaxWidth || g.Height() > generate.MaxHeight {
		c.add(c.m.source.locate(grid.Cell{}), "too-large",
			fmt.Sprintf("it is %d by %d cells, and can be at most %d by %d; make it smaller", g.Width(), g.Height(), generate.MaxWidth, generate.MaxHeight))
	}
}

func (c vaultCheck) checkThings() {
	role := c.vault.Role
	for t := range c.vault.Possible() {
		switch {
		case t.Portal != "":
			c.refuse(t.Cell, "the %s at %v leads to another room, and nothing but a stair leads off a floor; remove its portal", t.Kind, t.Cell)
		case t.Stair != "" && role != generate.Boss:
			c.refuse(t.Cell, `only a boss's hall has stairs; remove the one at %v, or write vault = "boss"`, t.Cell)
		case (t.Kind == wiring.Crate || t.Laden) && (role == generate.Way || role == generate.Key || role == generate.Boss):
			c.refuse(t.Cell, `the crate at %v could be wedged on the way to the stairs; remove it, or write vault = "side"`, t.Cell)
		}
	}
	if len(c.findings) == 0 && len(c.vault.Destinations()) > 0 {
		c.refuse(grid.Cell{}, "a choice or an [[on]] leads to another room, and nothing but a stair leads off a floor; remove its portal")
	}
}

// checkNames leaves the signals of a boss's hall to its trial, since the boss that is put there may set them.
func (c vaultCheck) checkNames() {
	c.checkLegend()
	c.checkMentions()
	if c.vault.Role == generate.Boss {
		c.findings = slices.DeleteFunc(c.findings, func(f Finding) bool { return f.Code == "unset-signal" })
	}
	switch boss := c.vault.Boss; {
	case boss != "" && c.vault.Role != generate.Boss:
		c.add(c.m.source.front.locate(c.m.source.front.root.Field("boss").KeyOffset), "vault", `boss goes only with vault = "boss"; add that, or remove it`)
	case boss != "":
		entryCheck{c.inspection, 0}.name(c.m.source.front.root.Field("boss"), boss, "monster", slices.Sorted(maps.Keys(c.rules.Monsters)))
	}
}

// promises holds, for each role that has one, the thing that it must have.
var promises = map[string]struct {
	is   func(wiring.Thing) bool
	what string
}{
	wiring.ShopStair: {func(t wiring.Thing) bool { return len(t.Sells) > 0 }, `an NPC with sells = ["potion"]`},
	wiring.RestStair: {func(t wiring.Thing) bool { return t.Heals }, "an NPC with heals = true"},
	generate.Boss:    {func(t wiring.Thing) bool { return t.Kind == wiring.Monster && t.Signal == "won" }, `a monster with sets = "won"`},
}

func (c vaultCheck) checkRole() {
	v, ways := c.vault, len(c.vault.WaysIn())
	stairs := slices.DeleteFunc(slices.Clone(v.Things), func(t wiring.Thing) bool { return t.Stair == "" })
	wanted := map[string]int{generate.Way: 2, generate.Boss: 1}[v.Role]
	switch promise, made := promises[v.Role]; {
	case ways == 0:
		c.refuse(grid.Cell{}, "it has no way in; draw floor or a door on its border")
	case wanted != 0 && ways != wanted:
		c.refuse(v.WaysIn()[0], "the ways in on its border number %d, and vault = %q needs %d; open or wall up some", ways, v.Role, wanted)
	case made && !slices.ContainsFunc(v.Things, promise.is):
		c.refuse(grid.Cell{}, "vault = %q needs %s; draw one", v.Role, promise.what)
	case v.Role == generate.Boss && (len(stairs) != 2 || stairs[0].When == nil || stairs[0].Cell.Distance(stairs[1].Cell) < 2):
		c.refuse(grid.Cell{}, `a boss's hall needs two stairs that do not touch; draw two of ">" = { stair = "plain", when = "won" }`)
	}
}

// checkFooting reports a monster that something waits for, and that a knight cannot walk up to.
func (c vaultCheck) checkFooting() {
	v, reached := c.vault, reach.NewSet(c.m.Grid)
	open := func(at grid.Cell) bool { return v.Grid.Walkable(at) && !v.At(at).Kind.Fixed() }
	for _, way := range v.WaysIn() {
		for range reach.Flood(way, open, reached) {
			continue
		}
	}
	for t := range v.Possible() {
		if t.Kind == wiring.Monster && t.Signal != "" && !reached.Has(t.Cell) {
			c.refuse(t.Cell, "the monster at %v sets a signal, and a knight cannot walk up to it; draw floor or a bridge to it", t.Cell)
		}
	}
}

// cellInText matches a cell as a finding writes it.
var cellInText = regexp.MustCompile(`\b\d+,\d+\b`)

// checkTrials reports what the ordinary check finds once the vault is joined up, in the vault's own cells.
func (c vaultCheck) checkTrials() {
	for _, text := range generate.Trials(c.vault, c.rules) {
		for _, f := range checkGenerated(text, c.rules).Findings {
			cell := grid.Cell{X: f.Cell.X - generate.TrialMargin, Y: f.Cell.Y - generate.TrialMargin}
			switch {
			case !f.OnGrid:
				c.add(lineAt(1, 1), f.Code, f.Text)
			case c.m.Grid.Contains(cell):
				c.add(c.m.source.locate(cell), f.Code, cellInText.ReplaceAllStringFunc(f.Text, outOfTrial))
			case c.vault.Role == generate.Key:
				c.refuse(grid.Cell{}, `a lone player cannot get the floor's key; put a chest = [%q] where they can open it`, rules.FloorKey)
			case f.Code != "unreachable":
				c.refuse(c.vault.WaysIn()[0], "a lone player cannot get from each way in to the other; open a way between them")
			}
		}
		if len(c.findings) > 0 {
			c.findings = slices.Compact(c.findings)
			return
		}
	}
}

func outOfTrial(cell string) string {
	left, right, _ := strings.Cut(cell, ",")
	x, _ := strconv.Atoi(left) // they are digits
	y, _ := strconv.Atoi(right)
	return grid.Cell{X: x - generate.TrialMargin, Y: y - generate.TrialMargin}.String()
}
