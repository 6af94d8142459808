// Package edit makes changes to YAML text that keep its comments, quoting, indentation and line ends.
// Its functions return no edits where a change cannot be made safely.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// Edit replaces a span of a file with text.
type Edit struct {
	syntax.Span
	Text string
}

// Replace returns the one edit that puts text, as it stands, in the place of span.
func Replace(span syntax.Span, text string) []Edit { return []Edit{{span, text}} }

// Insert returns the one edit that adds text, as it stands, at an offset.
func Insert(at int, text string) []Edit { return Replace(syntax.Span{Start: at, End: at}, text) }

// Apply returns text with the edits made. They must not overlap; insertions at one offset keep their order.
func Apply(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(text[at:e.Start])
		out.WriteString(e.Text)
		at = e.End
	}
	return out.String() + text[at:]
}
