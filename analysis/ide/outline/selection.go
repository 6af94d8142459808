package outline

import (
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// Selections returns the spans through which a selection grows from offset. Each lies within the next.
func Selections(v *workspace.View, offset int) (spans []syntax.Span) {
	inner := syntax.Span{Start: offset, End: offset}
	grow := func(span syntax.Span) {
		if span != inner && span.Contains(inner.Start) && span.Contains(inner.End) {
			spans, inner = append(spans, span), span
		}
	}
	n := v.At(offset)
	if n.IsScalar() && !n.Copied {
		for _, span := range partsOfScalar(v, n, n.Index(offset)) {
			grow(n.Source(span))
		}
	}
	for ; n != nil; n = n.Parent {
		grow(n.Written())
		if n.Value != nil {
			grow(n.Value.Entry())
		}
		grow(n.Entry())
	}
	grow(syntax.Span{End: len(v.Text)})
	if spans == nil {
		return []syntax.Span{inner}
	}
	return spans
}

// partsOfScalar returns ranges of a scalar's text around an index, the smallest first.
func partsOfScalar(v *workspace.View, n *syntax.Node, index int) (spans []syntax.Span) {
	if t := v.Site(n).Template; t != nil {
		for _, e := range t.Exprs {
			if !e.Contains(index) {
				continue
			}
			for part := e.Tree.At(index); part != nil; part = part.Parent {
				spans = append(spans, part.NameSpan, part.Span, part.Outer)
			}
			spans = append(spans, e.Span)
		}
	}
	rest, _, _ := strings.Cut(n.Text[index:], "\n")
	line := syntax.Span{Start: strings.LastIndexByte(n.Text[:index], '\n') + 1, End: index + len(rest)}
	line.Start = line.End - len(strings.TrimLeft(line.In(n.Text), " \t"))
	return append(spans, line, syntax.Span{End: len(strings.TrimRight(n.Text, "\n"))})
}
