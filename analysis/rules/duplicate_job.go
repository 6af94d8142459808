package rules

import (
	"slices"
	"strings"
	"sync"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "duplicate-job",
	Severity: Warning,
	Summary:  "A matrix runs the same job twice.",
	Doc: "GitHub never merges equal jobs, so a repeated value or `include` entry costs runner time, and often stands where " +
		"another value was meant. To repeat a job on purpose, add an axis such as `attempt: [1, 2]`.",
	Bad:  "strategy:\n  matrix:\n    node: [22, 24, 22]",
	Good: "strategy:\n  matrix:\n    node: [22, 24, 26]",
	Check: func(p *Pass) {
		byIndex := sync.OnceValue(p.readsJobIndex)
		for job, m := range p.Matrices() {
			var firsts map[string]*syntax.Node
			check := func(value expr.Value, n *syntax.Node, what string, in func(*matrix.Leg) bool) {
				if !value.IsKnown() {
					return
				}
				key := canonical(value)
				if first := firsts[key]; first == nil {
					firsts[key] = n
				} else if legs := legsWhere(m.Legs, in); !byIndex()[job] && (len(legs) > 0 || m.Legs == nil) {
					reportDuplicateJob(p, job, legs, n, first, what)
				}
			}
			for _, axis := range m.Axes {
				if firsts = map[string]*syntax.Node{}; axis.Node.IsList() && (!m.Computed || !p.holdsExpression(axis.Node)) {
					for _, cell := range axis.Cells {
						check(cell.Value, cell.Node, "value", func(leg *matrix.Leg) bool { return leg.Cell(axis.Key) == cell })
					}
				}
			}
			firsts = map[string]*syntax.Node{}
			for _, leg := range m.Legs {
				if leg.Added != nil {
					check(leg.Value(), leg.Added.Node, "entry", func(other *matrix.Leg) bool { return other == leg })
				}
			}
		}
	},
})

func reportDuplicateJob(p *Pass, job *workflow.Job, legs []*matrix.Leg, n, first *syntax.Node, what string) {
	d := p.Report(p.mark(n), "this %s repeats the one on line %d, so the same job runs twice%s", what, p.Lines.Line(first.Written().Start)+1, p.inJobs(job, legs))
	// Removing 3.10 beside 3.1 would mend the wrong thing.
	if d.See(p.Path, p.mark(first), "the first one"); n != first && n.Text == first.Text {
		d.Offer("Remove the repeated "+what, edit.Remove(p.Document, n))
	}
}

// canonical spells a known value so that the order and case of keys make no difference.
func canonical(v expr.Value) string {
	if len(v.Keys()) == 0 {
		return v.String()
	}
	pairs := make([]string, len(v.Keys()))
	for i, key := range v.Keys() {
		pairs[i] = strings.ToLower(key) + ": " + canonical(v.Items()[i])
	}
	slices.Sort(pairs)
	return "{" + strings.Join(pairs, ", ") + "}"
}
