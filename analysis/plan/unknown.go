package plan

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
)

// unknowns lists what the expressions in and below a node read that is not known, as they spell it.
func unknowns(e *workflow.Evaluator, root *syntax.Node) string {
	const most = 4
	var names []string
	var search func(t *workflow.Template, n *expr.Node)
	search = func(t *workflow.Template, n *expr.Node) {
		switch {
		case len(names) > most, e.Expr(n).IsKnown():
		case isPath(n), n.Calls("hashFiles"):
			if name := plain.Clip(n.In(t.Text), 70); !slices.Contains(names, name) {
				names = append(names, name)
			}
		default:
			for _, arg := range n.Args {
				search(t, arg)
			}
		}
	}
	for queue := []*syntax.Node{root}; len(queue) > 0 && root != nil; {
		n := queue[0]
		if queue = append(queue[1:], n.Items...); e.Site(n).Template != nil {
			for _, x := range e.Site(n).Template.Exprs {
				if x.Err == nil {
					search(e.Site(n).Template, x.Tree)
				}
			}
		}
	}
	if len(names) > most {
		names[most] = "more"
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// isPath reports whether an expression is a context, or accesses on one.
func isPath(n *expr.Node) bool {
	for n.Op == expr.Property || n.Op == expr.Index || n.Op == expr.Star {
		n = n.Args[0]
	}
	return n.Op == expr.Context
}
