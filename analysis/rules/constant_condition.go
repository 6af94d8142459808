package rules

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "constant-condition",
	Severity: Warning,
	Summary:  "A condition always goes the same way.",
	Doc: "No job of the matrix meets it, or its logic cannot work: `a == 'x' || 'y'` and `a != 'x' || a != 'y'` are always true, " +
		"and `a == 'x' && a == 'y'` never is. A literal `true` or `false`, the usual way to switch something off, is a hint.",
	Bad:  "- run: make\n  if: github.ref_name == 'main' || 'next'",
	Good: "- run: make\n  if: github.ref_name == 'main' || github.ref_name == 'next'",
	Check: func(p *Pass) {
		for t, tree := range p.Conditions() {
			switch {
			case isConstant(tree):
				if truth := p.Evaluator().Condition(t.Node); truth.IsKnown() {
					d := p.Report(t.Source(tree.Outer), "this condition is always %s", truth)
					if !t.Bare || !isFalseText(tree.Value) { // the string 'false' is true
						d.As(Hint)
					}
				}
			case t.Step != nil && t.Job.Legs() != nil && len(t.Step.Legs) == 0 && !switchedOff(p, tree) && !hasImpossiblePart(p, tree) && !p.sharedText(t):
				p.Report(t.Source(tree.Outer), "no job of the matrix meets this condition").As(p.deadCode())
			}
		}
		for _, op := range []expr.Op{expr.And, expr.Or} {
			for t, n := range p.Each(op) {
				checkLogic(p, t, n)
			}
		}
	},
})

// hasImpossiblePart reports whether one comparison alone is always false, which other rules explain better.
func hasImpossiblePart(p *Pass, tree *expr.Node) bool {
	for n := range tree.All() {
		if (n.Op == expr.Compare && n.Name != "!=" || n.Op == expr.Call) && !p.Value(n).MayBe(true) {
			return true
		}
	}
	return false
}

func checkLogic(p *Pass, t *workflow.Template, n *expr.Node) {
	// Under `||`, inequalities with different texts cover everything; under `&&`, equalities exclude each other.
	clashing, outcome := "!=", "always true"
	if n.Op == expr.And {
		clashing, outcome = "==", "never true"
	}
	var subjects, literals []*expr.Node
	for i, operand := range n.Args {
		if i > 0 && n.Op == expr.Or && operand.IsString() && operand.Value.MayBe(true) && n.Args[i-1].IsEquality() && asTest(t, n) {
			p.Report(t.Source(operand.Span), "a lone string is always true; repeat the comparison for it")
		}
		subject, literal, ok := againstLiteral(operand)
		if !ok || operand.Name != clashing || !literal.Value.Is(schema.String) || len(subjects) > 32 {
			continue
		}
		same := slices.IndexFunc(subjects, func(other *expr.Node) bool { return other.In(t.Text) == subject.In(t.Text) })
		if same >= 0 && !expr.Equal(literals[same].Value, literal.Value).MayBe(true) {
			p.Report(t.Source(n.Span), "this is %s, as %s cannot be both %s and %s", outcome, clip(subject.In(t.Text)), literals[same].Value, literal.Value)
			return
		}
		subjects, literals = append(subjects, subject), append(literals, literal)
	}
}
