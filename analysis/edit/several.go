package edit

import "workflowls/analysis/syntax"

// WithinAll is Within for several changes, whose spans are ranges of the scalar's Text, in order and without overlap.
func WithinAll(doc *syntax.Document, n *syntax.Node, changes []Edit) (edits []Edit) {
	if len(changes) == 0 {
		return nil
	}
	// Whether a plain scalar needs quotes depends on all the changes together.
	if n.Style == syntax.Plain {
		all := syntax.Span{Start: changes[0].Start, End: changes[len(changes)-1].End}
		changed := Apply(n.Text, changes)
		return Within(doc, n, all, changed[all.Start:len(changed)-(len(n.Text)-all.End)])
	}
	for _, change := range changes {
		edits = append(edits, Within(doc, n, change.Span, change.Text)...)
	}
	return edits
}
