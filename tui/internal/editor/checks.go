package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

const nothingToMend = "The checks have found nothing to mend."

// checks is what the map checker last said. It lags a little behind the draft.
type checks struct {
	worker *worker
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
	if e.name == "" || !e.shelf.whole() || c.asked != nil && *c.asked == e.draft.Revision() {
		return
	}
	c.asked, e.overview.surveyed = new(e.draft.Revision()), false
	name, own, files, tuning := e.name, e.asFile(), e.present(), e.world.rules
	files[name] = own
	c.worker.do("document", func() {
		if e.ctx.Err() == nil {
			e.send(judge(name, files, tuning))
		}
	})
}

func (c *checks) take(report verdict, d *draft.Draft) {
	found := slices.Clone(report.Findings)
	for i, f := range found {
		// The draft has rows that the parser passes over, so lines are what both agree on.
		if y, ok := d.RowAt(f.Line - 1); ok && !inWorldFile(f) && f.Code != "rules" && (f.OnGrid || !f.Warning) {
			found[i].Cell, found[i].OnGrid = grid.Cell{X: f.Column - 1, Y: y}, true
		}
	}
	if all := errorsFirst(found); !slices.Equal(all, c.findings) {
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

func errorsFirst(findings []maps.Finding) []maps.Finding {
	var errors, warnings []maps.Finding
	for _, f := range findings {
		if f.Warning {
			warnings = append(warnings, f)
		} else {
			errors = append(errors, f)
		}
	}
	return append(errors, warnings...)
}

// summaryOf counts findings that have the errors first.
func summaryOf(findings []maps.Finding) notice {
	errors := slices.IndexFunc(findings, func(f maps.Finding) bool { return f.Warning })
	if errors < 0 {
		errors = len(findings)
	}
	var parts []string
	if errors > 0 {
		parts = append(parts, count(errors, "error"))
	}
	if warnings := len(findings) - errors; warnings > 0 {
		parts = append(parts, count(warnings, "warning"))
	}
	if len(parts) == 0 {
		return notice{"no problems", art.Green}
	}
	_, colour := severity(findings[0])
	return notice{strings.Join(parts, ", ") + " (Ctrl+N)", colour}
}

func (e *Editor) nextFinding() {
	switch c := &e.checks; {
	case !c.known:
		e.say("The map is still being checked.")
	case len(c.findings) == 0 && e.errorsElsewhere() > 0:
		e.say("This file has nothing to mend, but another has. F2 lists them.")
	case len(c.findings) == 0:
		e.say(nothingToMend)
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
