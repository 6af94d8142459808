// Package hints works out the short notes that editors show inside the text.
package hints

import (
	"slices"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// Hint is a note at an offset. Its texts are plain.
type Hint struct {
	At             int
	Label, Tooltip string
}

// In returns the hints within a span, in text order.
func In(view *workspace.View, span syntax.Span) []Hint {
	var all []Hint
	for _, job := range view.Jobs {
		if job.Matrix != nil && job.Node.Entry().Touches(span) {
			all = append(all, matrixHints(view.File, job)...)
		}
	}
	for call := range remoteCalls(view, span) {
		all = append(all, versionHints(view, call)...)
	}
	all = slices.DeleteFunc(all, func(h Hint) bool { return !span.Contains(h.At) })
	slices.SortStableFunc(all, func(a, b Hint) int { return a.At - b.At })
	return all
}

// after returns the place for a hint on a node: behind it if it takes one line, else behind its first line's value.
// A node inside an alias has none, as the text is its anchor's.
func after(doc *syntax.Document, n *syntax.Node) (at int, ok bool) {
	if n.Copied && n.Alias() == "" {
		return 0, false
	}
	entry := n.Entry()
	line := doc.Lines.Around(entry.Start)
	if entry.End <= line.End {
		return entry.End, true
	}
	if comment, ok := doc.Comment(doc.Lines.Line(entry.Start)); ok {
		line.End = comment.Start
	}
	for line.End > entry.Start && (doc.Text[line.End-1] == ' ' || doc.Text[line.End-1] == '\t') {
		line.End--
	}
	return line.End, true
}
