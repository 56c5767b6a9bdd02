package editor

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// checks is what the map checker last said. It lags a little behind the draft.
type checks struct {
	worker   *worker
	siblings siblings
	// asked is the revision that was last given to the worker, if any has been.
	asked *int

	known bool
	// findings has the errors first, and the cells as the draft counts them.
	findings []maps.Finding
	terrain  *grid.Grid
	cells    map[rune][]grid.Cell
	far      wires
	// verdicts counts those that have come.
	verdicts int
	// visited is the finding that was last gone to. While there is none, fresh is true.
	visited int
	fresh   bool
}

// check has the draft checked soon, if it has changed.
func (e *Editor) check() {
	c := &e.checks
	if c.asked != nil && *c.asked == e.draft.Revision() {
		return
	}
	c.asked = new(e.draft.Revision())
	text, world := e.draft.Snapshot(), e.world
	c.worker.do(func() {
		if e.ctx.Err() == nil {
			e.send(judge(e.options.File, text(), c.siblings.load(true), world))
		}
	})
}

// verdict is the result of one check.
type verdict struct {
	maps.Report
	// cells has where each thing is drawn, and far what it may be wired to beyond the map.
	cells map[rune][]grid.Cell
	far   wires
}

// judge checks a map among the others of its folder, and the world.toml that they share.
func judge(file string, text []byte, others []*maps.Map, world worldFile) verdict {
	v := verdict{
		Report: maps.Checker{WorldRules: world.text}.CheckText(file, text, others),
		cells:  map[rune][]grid.Cell{}, far: farParts(roomName(file), others, world.rules),
	}
	if world.err != nil {
		v.Findings = append(v.Findings, maps.Finding{File: world.path, Line: 1, Code: "rules", Text: world.err.Error()})
	}
	if v.Map == nil {
		return v
	}
	for _, t := range wiring.Of(v.Map).Things {
		v.cells[t.Glyph] = append(v.cells[t.Glyph], t.Cell)
	}
	if whole, err := maps.NewWorld(append(others, v.Map)...); err == nil && world.text != nil && !worldfiles.IsVault(file) {
		// The map's own report has only a summary of what is wrong with the rules.
		v.Findings = slices.DeleteFunc(v.Findings, func(f maps.Finding) bool { return f.Code == "rules" })
		reports, _ := maps.Checker{}.CheckWorld(whole.WithRules(world.text)) // only a host's rules make it fail
		for _, r := range reports {
			v.Findings = append(v.Findings, slices.DeleteFunc(r.Findings, func(f maps.Finding) bool { return !inWorldFile(f) })...)
		}
	}
	return v
}

func inWorldFile(f maps.Finding) bool { return filepath.Base(f.File) == worldfiles.RulesName }

func (c *checks) take(report verdict, d *draft.Draft) {
	var errors, warnings []maps.Finding
	for _, f := range report.Findings {
		// The draft has rows that the parser passes over, so lines are what both agree on.
		if y, ok := d.RowAt(f.Line - 1); ok && !inWorldFile(f) && f.Code != "rules" && (f.OnGrid || !f.Warning) {
			f.Cell, f.OnGrid = grid.Cell{X: f.Column - 1, Y: y}, true
		}
		if f.Warning {
			warnings = append(warnings, f)
		} else {
			errors = append(errors, f)
		}
	}
	if all := slices.Concat(errors, warnings); !slices.Equal(all, c.findings) {
		c.findings, c.visited, c.fresh = all, 0, true
	}
	c.cells, c.far, c.verdicts = report.cells, report.far, c.verdicts+1
	if c.known, c.terrain = true, nil; report.Map != nil {
		c.terrain = report.Map.Grid
	}
}

// ground returns the terrain under a thing.
func (c *checks) ground(cell grid.Cell) grid.Terrain {
	if c.terrain == nil || !c.terrain.Walkable(cell) {
		return grid.Floor
	}
	return c.terrain.At(cell)
}

// current returns the finding that was last gone to, or else the first.
func (c *checks) current() (maps.Finding, bool) {
	if len(c.findings) == 0 {
		return maps.Finding{}, false
	}
	return c.findings[c.visited], true
}

func (c *checks) summary() (string, screen.Color) {
	if !c.known {
		return "", 0
	}
	errors := slices.IndexFunc(c.findings, func(f maps.Finding) bool { return f.Warning })
	if errors < 0 {
		errors = len(c.findings)
	}
	var parts []string
	if errors > 0 {
		parts = append(parts, count(errors, "error"))
	}
	if warnings := len(c.findings) - errors; warnings > 0 {
		parts = append(parts, count(warnings, "warning"))
	}
	if len(parts) == 0 {
		return "no problems", art.Green
	}
	_, colour := severity(c.findings[0])
	return strings.Join(parts, ", ") + " (Ctrl+N)", colour
}

func (e *Editor) nextFinding() {
	switch c := &e.checks; {
	case !c.known:
		e.say("The map is still being checked.")
	case len(c.findings) == 0:
		e.say("The checks have found nothing to mend.")
	case c.fresh:
		e.visit(0)
	default:
		e.visit((c.visited + 1) % len(c.findings))
	}
}

// visit goes to a finding, and says what it is.
func (e *Editor) visit(i int) {
	c := &e.checks
	if i >= len(c.findings) {
		return // clicked in a list that has since grown shorter
	}
	e.putDown()
	f := c.findings[i]
	c.visited, c.fresh, e.notice = i, false, noticeOf(f)
	if f.OnGrid {
		e.jumpTo(f.Cell)
	} else if !f.Warning && !inWorldFile(f) {
		e.notice.text += " Ctrl+D edits that line."
	}
}

// severity returns the sign and the colour that mark a finding.
func severity(f maps.Finding) (rune, screen.Color) {
	if f.Warning {
		return '?', art.Ember
	}
	return '!', art.Red
}

func where(f maps.Finding) string {
	if f.OnGrid {
		return f.Cell.String()
	}
	if inWorldFile(f) {
		return fmt.Sprint(worldfiles.RulesName, ":", f.Line)
	}
	return fmt.Sprint("line ", f.Line)
}

func noticeOf(f maps.Finding) notice {
	kind := "Error"
	if f.Warning {
		kind = "Warning"
	}
	_, colour := severity(f)
	return notice{fmt.Sprintf("%s at %s: %s.", kind, where(f), strings.TrimSuffix(f.Text, ".")), colour}
}
