package main

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/plain"
)

// report is one file's findings.
type report struct {
	*workspace.View
	name        string // as output shows it
	diagnostics []*rules.Diagnostic
}

// formats is filled by each output format's file as the package loads.
var formats = map[string]func(io.Writer, []report) error{}

func format(name string, write func(io.Writer, []report) error) string {
	formats[name] = write
	return name
}

func unknownFormat(name string, known ...string) error {
	slices.Sort(known)
	return fmt.Errorf("there is no format %q; the formats are %s", name, strings.Join(known, ", "))
}

// related yields the other places of a finding that can be read, each with the lines of its file.
func (r report) related(d *rules.Diagnostic) iter.Seq2[rules.Related, syntax.Lines] {
	return func(yield func(rules.Related, syntax.Lines) bool) {
		for _, related := range d.Related {
			if other, err := r.Open(related.Path); err == nil && !yield(related, other.Lines) {
				return
			}
		}
	}
}

// cite writes a related place as `file:line:`.
func (r report) cite(related rules.Related, lines syntax.Lines) string {
	return fmt.Sprintf("%s:%d:", plain.Printable(r.Rel(related.Path)), lines.Line(related.Start)+1)
}

// place is a span as output counts it: lines and characters from 1, the end being just after the span.
type place struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

// locator returns the function that places the spans of a text.
func locator(lines syntax.Lines) func(syntax.Span) place {
	l := syntax.Locator{Lines: lines, Unit: syntax.Runes}
	return func(span syntax.Span) place {
		line, column := l.Position(span.Start)
		endLine, endColumn := l.Position(span.End)
		return place{line + 1, column + 1, endLine + 1, endColumn + 1}
	}
}
