package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/plain"
)

const (
	// maxFindings is the most findings for one file. More are seldom read,
	// and mostly follow from the first.
	maxFindings = 50
	// maxFindingRunes bounds a finding, which may quote from the file.
	maxFindingRunes = 400
	// maxPathRunes is as long as a path gets on Linux.
	maxPathRunes = 4096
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
}

// String returns the finding as "file:line:column: error: text", or with
// "warning" in place of "error".
func (f Finding) String() string {
	severity := "error"
	if f.Warning {
		severity = "warning"
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", plain.Text(f.File, maxPathRunes), f.Line, f.Column, severity, f.Text)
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

// report collects the findings for one file.
type report struct {
	file     string
	findings []Finding
}

func (r *report) add(at position, code, text string) {
	if !r.full() {
		r.findings = append(r.findings, Finding{
			File: r.file, Line: at.line, Column: at.column,
			Code: code, Text: plain.Text(text, maxFindingRunes),
		})
	}
}

func (r *report) full() bool { return len(r.findings) > maxFindings }

// sorted returns the findings in the order of the file.
func (r *report) sorted() []Finding {
	slices.SortStableFunc(r.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	if r.full() {
		last := &r.findings[maxFindings]
		last.Code, last.Text = "too-many", "there are more errors; mend those above, then try again"
	}
	return r.findings
}

// quote returns the start of s in quotes, with anything unprintable escaped.
func quote(s string) string { return fmt.Sprintf("%.40q", s) }
