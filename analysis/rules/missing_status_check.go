package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "missing-status-check",
	Severity: Warning,
	Summary:  "A condition looks for a failure, but is only evaluated after a success.",
	Doc: "Unless a condition calls `always`, `cancelled`, `failure` or `success`, GitHub adds `success() &&` in front. " +
		"So the job or step is skipped in exactly the case that it tests for.",
	Bad:  "- id: test\n  run: make test\n- run: make report\n  if: steps.test.outcome == 'failure'",
	Good: "- id: test\n  run: make test\n- run: make report\n  if: failure() && steps.test.outcome == 'failure'",
	Check: func(p *Pass) {
		for t, tree := range p.Conditions() {
			if t.Name() != "if" || !mentionsResult(t.Text) || tree.ChecksStatus() {
				continue
			}
			test := unreachableTest(p, t, tree)
			if test == nil {
				continue
			}
			guard, body := "!cancelled()", tree.Outer.In(t.Text)
			if strings.Contains(test.In(t.Text), "cancelled") {
				guard = "always()"
			}
			if tree.Op == expr.Or && tree.Outer == tree.Span {
				body = "(" + body + ")"
			}
			p.Report(t.Source(test.Span), "this is never true here: without a status function, the condition is only evaluated after a success; add %s", guard).
				Offer("Add "+guard, edit.Within(p.Document, t.Node, tree.Outer, guard+" && "+body))
		}
	},
})

func mentionsResult(text string) bool {
	return strings.Contains(text, "result") || strings.Contains(text, "outcome") || strings.Contains(text, "conclusion") || strings.Contains(text, "status")
}

// unreachableTest returns an operand of the condition that could be true, but not while all before has succeeded.
func unreachableTest(p *Pass, t *workflow.Template, n *expr.Node) *expr.Node {
	if n.Op == expr.And || n.Op == expr.Or {
		for _, operand := range n.Args {
			if test := unreachableTest(p, t, operand); test != nil {
				return test
			}
		}
		return nil
	}
	succeeded := p.Evaluator()
	succeeded.Assume = func(ref *workflow.Ref) (expr.Value, bool) { return afterSuccess(t, ref) }
	if !succeeded.Expr(n).MayBe(true) && p.Value(n).MayBe(true) {
		return n
	}
	return nil
}

// afterSuccess gives the results that `success()` implies.
func afterSuccess(t *workflow.Template, ref *workflow.Ref) (expr.Value, bool) {
	switch {
	case t.Step == nil && ref.Is("needs.*.result") && ref.Many:
		return expr.Array(expr.String("success")), true
	case t.Step == nil && ref.Is("needs.*.result") && !ref.Of.Hidden, t.Step != nil && t.Job.ID != "" && ref.Is("job.status"):
		return expr.String("success"), true
	case t.Step == nil || ref.Many || ref.Of == nil || ref.Of.Hidden || ref.Of.Symbol.Step == nil:
	case ref.Is("steps.*.conclusion"), ref.Is("steps.*.outcome") && ref.Of.Symbol.Step.Node.Get("continue-on-error") == nil:
		if ref.Of.Symbol.Step.Node.Get("if") == nil && !ref.Of.Symbol.Step.Background {
			return expr.String("success"), true
		}
		return expr.OneOfStrings("success", "skipped"), !ref.Of.Symbol.Step.Background
	}
	return expr.Null, false
}
