package edit

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// Remove deletes an item from a collection that has others, unless an alias needs an anchor in it.
// A comment on a line that the item has to itself goes with it; all others stay.
func Remove(doc *syntax.Document, item *syntax.Node) []Edit {
	if item == nil || item.Parent == nil || item.Parent.Copied || len(item.Parent.Items) < 2 {
		return nil
	}
	parent, span := item.Parent, syntax.Span{Start: item.Entry().Start, End: entryEnd(doc, item)}
	for _, anchor := range doc.Anchors {
		if anchor.Overlaps(span) && slices.ContainsFunc(anchor.Aliases, func(alias syntax.Span) bool { return !alias.Overlaps(span) }) {
			return nil
		}
	}
	const blanks = " \t"
	if parent.Style == syntax.Flow {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(doc.Text[span.End:], blanks), ","); ok {
			span.End = len(doc.Text) - len(rest)
		} else if item != parent.Items[len(parent.Items)-1] {
			return nil // its comma is on another line
		}
	} else if parent.IsList() {
		before, ok := strings.CutSuffix(strings.TrimRight(doc.Text[:span.Start], blanks+"\r\n"), "-")
		if span.Start = len(before); !ok {
			return nil
		}
		if _, commented := doc.Comment(doc.Lines.Line(span.Start)); commented && doc.Lines.Line(span.Start) < doc.Lines.Line(item.Entry().Start) {
			return nil // that dash may be the comment's
		}
	}
	first, last := doc.Lines.Around(span.Start), doc.Lines.Around(span.End)
	lead := strings.TrimPrefix(doc.Text[first.Start:span.Start], syntax.BOM)
	rest := strings.TrimLeft(doc.Text[span.End:last.End], blanks)
	switch endsLine := rest == "" || rest[0] == '#'; {
	case endsLine && strings.Trim(lead, blanks) == "" && last.End < len(doc.Text):
		span = syntax.Span{Start: span.Start - len(lead), End: doc.Lines.Start(doc.Lines.Line(lastLineEnd(doc, item)) + 1)}
	case endsLine && strings.Trim(lead, blanks) == "":
		span = syntax.Span{Start: doc.Lines.Span(doc.Lines.Line(span.Start) - 1).End, End: len(doc.Text)}
	case parent.Style == syntax.Block: // it follows a dash, and what comes next moves up
		span.End = len(doc.Text) - len(strings.TrimLeft(doc.Text[last.End:], blanks+"\r\n"))
	case !endsLine && doc.Text[span.End-1] == ',':
		span.End = last.End - len(rest)
	default:
		before := strings.TrimRight(lead, blanks)
		if doc.Text[span.End-1] != ',' {
			before = strings.TrimSuffix(before, ",")
		}
		if before != "" {
			span.Start -= len(lead) - len(before)
		}
	}
	return Replace(span, "")
}
