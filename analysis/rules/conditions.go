package rules

import (
	"iter"
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// Conditions yields each `if` that is one valid expression.
func (p *Pass) Conditions() iter.Seq2[*workflow.Template, *expr.Node] {
	return func(yield func(*workflow.Template, *expr.Node) bool) {
		for _, site := range p.With(schema.ConditionRole) {
			if tree := site.Template.Tree(); tree != nil && !yield(site.Template, tree) {
				return
			}
		}
	}
}

// neverMet reports whether a site is a condition that is false in every job, once missing names are taken as null.
func (p *Pass) neverMet(site *workflow.Site) bool {
	if site.Role() != schema.ConditionRole {
		return false
	}
	if never, ok := p.unmet[site]; ok {
		return never
	}
	never := !slices.ContainsFunc(p.Cases(site.Legs(), func(e *workflow.Evaluator) expr.Value {
		e.Assume = func(ref *workflow.Ref) (expr.Value, bool) { return expr.Null, ref.Symbol == nil && !ref.Open }
		return e.Condition(site.Node)
	}), func(c workflow.Case) bool { return c.Value.MayBe(true) })
	if p.unmet == nil {
		p.unmet = map[*workflow.Site]bool{}
	}
	p.unmet[site] = never
	return never
}

// deadCode returns the severity for a branch that is never taken. A generator's template is meant to have some.
func (p *Pass) deadCode() Severity {
	if p.generated() {
		return Information
	}
	return Warning
}

// asTest reports whether only the truth of a part of an expression matters, and not its value.
func asTest(t *workflow.Template, n *expr.Node) bool {
	switch parent := n.Parent; {
	case parent == nil:
		return t.Whole && t.Role() == schema.ConditionRole
	case parent.Op == expr.Not, parent.Op == expr.And && parent.Args[len(parent.Args)-1] != n:
		return true
	case parent.Op == expr.And, parent.Op == expr.Or:
		return asTest(t, parent)
	}
	return false
}

// againstLiteral splits an equality into a literal and the other side; ok is false unless there is one of each.
func againstLiteral(n *expr.Node) (subject, literal *expr.Node, ok bool) {
	if !n.IsEquality() {
		return nil, nil, false
	}
	subject, literal = n.Args[0], n.Args[1]
	if subject.Op == expr.Literal {
		subject, literal = literal, subject
	}
	return subject, literal, literal.Op == expr.Literal && subject.Op != expr.Literal
}

// switchedOff reports whether a condition is turned off on purpose: by a `false` in it, or by an `env` value.
func switchedOff(p *Pass, tree *expr.Node) bool {
	for n := range tree.All() {
		if ref := p.RefOf(n); ref != nil && ref.Holds == workflow.EnvVariable && p.Value(n).IsKnown() ||
			n.Op == expr.Literal && !n.Value.MayBe(true) && (n.Parent == nil || n.Parent.Op == expr.And) {
			return true
		}
	}
	return false
}
