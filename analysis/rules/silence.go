package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

// Silence returns the edits that put an `ignore` comment on a finding, or add its code to one that is there.
// They never change a value. There are none for broken text, or where a comment has no place.
func Silence(doc *syntax.Document, d *Diagnostic) []edit.Edit {
	if d.Code == yamlSyntax.Code || d.Code == overLimit.Code {
		return nil
	}
	line := doc.Lines.Around(d.Start)
	n := doc.At(line.End)
	if n.IsBlockScalar() {
		line = doc.Lines.Around(n.Start) // a comment after `|` covers the text below
	}
	inScalar := n.IsScalar() && !n.IsBlockScalar() && n.Start < line.End && line.End < n.End
	above := line
	if inScalar {
		above = doc.Lines.Around(lineOpener(doc, n).Entry().Start)
	}
	for _, comment := range ignoreComments(doc) {
		last := comment.codes[len(comment.codes)-1]
		if comment.covers.Contains(d.Start) && comment.covers.Start >= above.Start && !doc.At(last.Start).IsBlockScalar() ||
			line.Contains(last.Start) && !inScalar {
			if last.Len() == 0 {
				return edit.Insert(last.End, d.Code)
			}
			return edit.Insert(last.End, ", "+d.Code)
		}
	}

	comment, text := IgnoreMarker+d.Code+"]", strings.TrimPrefix(above.In(doc.Text), syntax.BOM)
	content := strings.TrimLeft(text, " \t")
	start := above.End - len(content)
	// A comment that is there keeps the end of its line: Dependabot looks for a pin's version at that place.
	if _, taken := doc.Comment(doc.Lines.Line(line.Start)); inScalar || taken {
		if n := doc.At(start); n != nil && (n.Value != nil && n.Written().Start == start && n.Value.Entry().Contains(d.Start) || n.IsList() && n.Style == syntax.Block && content[0] == '-') {
			return edit.Insert(start, comment+doc.Lines.Break()+text[:len(text)-len(content)])
		}
	}
	if inScalar || content == "" {
		return nil
	}
	return edit.Insert(line.Start+len(strings.TrimRight(line.In(doc.Text), " \t")), " "+comment)
}

// lineOpener returns the innermost entry around a node that is the first thing on its line, or else the root.
func lineOpener(doc *syntax.Document, n *syntax.Node) *syntax.Node {
	for ; n.Parent != nil; n = n.Parent {
		start := n.Entry().Start
		lead := strings.TrimPrefix(doc.Text[doc.Lines.Around(start).Start:start], syntax.BOM)
		if strings.Trim(lead, " \t-") == "" && (n.Key != nil || strings.Contains(lead, "-")) {
			break
		}
	}
	return n
}
