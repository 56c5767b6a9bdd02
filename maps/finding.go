package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/plain"
)

const (
	// maxFindings is the most errors, and the most warnings, for one file. More
	// are seldom read, and mostly follow from the first.
	maxFindings = 50
	// maxFindingRunes bounds a finding, which may quote from the file.
	maxFindingRunes = 400
)

// Finding is something wrong at one place in a map's file.
type Finding struct {
	File string
	// Line and Column count from 1, in characters.
	Line, Column int
	// Code names the kind of finding for programs, such as "unknown-glyph".
	Code string
	// Text gives the cause and the mend, for people.
	Text string
	// Warning marks a finding that does not keep the map from being played.
	Warning bool
	// Cell is the cell that the finding concerns, if OnGrid is set.
	Cell   grid.Cell
	OnGrid bool
}

// String returns the finding as "file:line:column: error: text", or with
// "warning" in place of "error".
func (f Finding) String() string {
	severity := "error"
	if f.Warning {
		severity = "warning"
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", plain.Text(f.File, limits.PathRunes), f.Line, f.Column, severity, f.Text)
}

// ParseError is the error for maps that could be read, but have mistakes in them.
type ParseError struct {
	// Findings is in order of file and position. When a file has very many, a
	// last one with the code "too-many" stands for the rest.
	Findings []Finding
}

// Error returns the findings, one to a line.
func (e *ParseError) Error() string {
	lines := make([]string, len(e.Findings))
	for i, f := range e.Findings {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// ledger collects the findings for one file. Errors and warnings are capped
// apart, so that no number of warnings can hide an error.
type ledger struct {
	file               string
	findings, warnings []Finding
}

// add records an error.
func (l *ledger) add(at position, code, text string) { l.record(at, false, code, text) }

func (l *ledger) warn(at position, code, text string) { l.record(at, true, code, text) }

func (l *ledger) record(at position, warning bool, code, text string) {
	list := &l.findings
	if warning {
		list = &l.warnings
	}
	if len(*list) <= maxFindings {
		*list = append(*list, Finding{
			File: l.file, Line: at.line, Column: at.column, Cell: at.cell, OnGrid: at.onGrid,
			Code: code, Text: plain.Text(text, maxFindingRunes), Warning: warning,
		})
	}
}

func (l *ledger) full() bool { return len(l.findings) > maxFindings }

func (l *ledger) fullOfWarnings() bool { return len(l.warnings) > maxFindings }

// sorted returns the errors and warnings in the order of the file.
func (l *ledger) sorted() []Finding {
	all := slices.Concat(capped(l.findings, "errors"), capped(l.warnings, "warnings"))
	slices.SortStableFunc(all, byPlace)
	return all
}

// capped sorts a list, and if it is full, makes its last finding stand for the rest.
func capped(list []Finding, what string) []Finding {
	list = slices.SortedStableFunc(slices.Values(list), byPlace)
	if len(list) > maxFindings {
		last := &list[maxFindings]
		last.Code, last.Text = "too-many", "there are more "+what+"; mend those above, then try again"
	}
	return list
}

func byPlace(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// quote returns the start of s in quotes, with anything unprintable escaped.
func quote(s string) string { return fmt.Sprintf("%.40q", s) }
