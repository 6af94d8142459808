package outline

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// Fold is a range of 0-based lines, of which the first stays in view.
type Fold struct {
	First, Last int
	Comment     bool

	depth int
}

// Folds returns what can be folded, in order. With a limit above 0, the most deeply nested ranges give way.
func Folds(v *workspace.View, limit int) []Fold {
	folds := commentFolds(v)
	previous := -1
	var visit func(n *syntax.Node, depth int)
	visit = func(n *syntax.Node, depth int) {
		for _, item := range n.Items {
			span := item.Entry()
			span.End = span.Start + len(strings.TrimRight(span.In(v.Text), " \t\r\n"))
			first, last := v.Lines.Line(span.Start), v.Lines.Line(span.End)
			if first == last {
				continue
			}
			// A line starts one fold: that of a step, and not that of its first key.
			if first > previous {
				folds, previous = append(folds, Fold{First: first, Last: last, depth: depth}), first
			}
			if !item.Copied {
				visit(item, depth+1)
			}
		}
	}
	if v.Root != nil {
		visit(v.Root, 0)
	}
	if 0 < limit && limit < len(folds) {
		slices.SortStableFunc(folds, func(a, b Fold) int { return a.depth - b.depth })
		folds = folds[:limit]
	}
	slices.SortFunc(folds, func(a, b Fold) int { return a.First - b.First })
	return folds
}

func commentFolds(v *workspace.View) (folds []Fold) {
	isComment := func(line int) bool {
		text := strings.TrimLeft(strings.TrimPrefix(v.Lines.Span(line).In(v.Text), syntax.BOM), " \t")
		if !strings.HasPrefix(text, "#") {
			return false
		}
		comment, ok := v.Comment(line)
		return ok && comment.Len() == len(text)
	}
	for line := 0; v.Root != nil && line < v.Lines.Count(); line++ {
		first := line
		for line < v.Lines.Count() && isComment(line) {
			line++
		}
		if line-first > 1 {
			folds = append(folds, Fold{First: first, Last: line - 1, Comment: true, depth: syntax.MaxDepth})
		}
	}
	return folds
}
