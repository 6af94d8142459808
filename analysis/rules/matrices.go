package rules

import (
	"iter"
	"slices"

	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// Matrices yields each job with its matrix, unless a broken line may hide a part of that.
func (p *Pass) Matrices() iter.Seq2[*workflow.Job, *workflow.Matrix] {
	return func(yield func(*workflow.Job, *workflow.Matrix) bool) {
		for _, job := range p.Jobs {
			if job.Matrix != nil && p.Intact(job.Node.Get("strategy")) && !yield(job, job.Matrix) {
				return
			}
		}
	}
}

// holdsExpression reports whether there is one in or below a node.
func (p *Pass) holdsExpression(n *syntax.Node) bool {
	return p.Site(n).Template != nil || p.Site(n.Key).Template != nil || slices.ContainsFunc(n.Items, p.holdsExpression)
}

// readsJobIndex returns the jobs that tell their runs apart by position.
func (p *Pass) readsJobIndex() map[*workflow.Job]bool {
	jobs := map[*workflow.Job]bool{}
	for _, ref := range p.Refs {
		if ref.Expr != nil && (ref.Is("strategy.job-index") || ref.Is("strategy") && !ref.Expr.Accessed()) {
			jobs[ref.Site.Job] = true
		}
	}
	return jobs
}

// isPlainMatrixRead reports whether a matrix key is a whole expression outside a condition, so with no test or fallback.
func isPlainMatrixRead(ref *workflow.Ref) bool {
	return ref.Holds == workflow.MatrixKey && ref.Symbol != nil && ref.Expr != nil && ref.Expr.Parent == nil && !ref.Many &&
		ref.Site.Role() != schema.ConditionRole
}

// legsWhere returns the jobs of a matrix that pass a test.
func legsWhere(legs []*matrix.Leg, test func(*matrix.Leg) bool) []*matrix.Leg {
	return slices.DeleteFunc(slices.Clone(legs), func(leg *matrix.Leg) bool { return !test(leg) })
}

// mark returns the span by which a finding shows a node: all of it if it has one line.
func (p *Pass) mark(n *syntax.Node) syntax.Span {
	if span := n.Written(); span.Len() > 0 && p.Lines.Line(span.Start) == p.Lines.Line(span.End) {
		return span
	}
	return n.Head()
}
