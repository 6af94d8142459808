package rules

import (
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "context-not-allowed",
	Severity: Error,
	Summary:  "An expression, a context or a function is not available at this key.",
	Doc: "GitHub refuses the file. Each key allows only what is known when it is evaluated: a job's `if` is decided before its " +
		"matrix and its runner exist, and no condition may read `secrets`. Some keys, such as `uses` and a step's `shell`, take " +
		"no expression at all. In `action.yml`, `secrets`, `vars` and `needs` exist nowhere, and even a description is scanned for `${{ }}`.",
	Bad:  "- run: make upload\n  if: secrets.TOKEN != ''",
	Good: "- run: make upload\n  env:\n    TOKEN: ${{ secrets.TOKEN }}\n  if: env.TOKEN != ''",
	Check: func(p *Pass) {
		for _, t := range p.Templates {
			if _, folded := t.Folded(); t.Contexts == 0 && !folded {
				reportNoExpressions(p, t)
			}
		}
		for _, ref := range p.unresolved {
			if ref.Expr != nil && ref.Of == nil && ref.Hidden {
				p.Report(ref.Span, "the context `%s` is not available here; %s", ref.Symbol.Name, contextAdvice(p, ref))
			}
		}
		for t, call := range p.Each(expr.Call) {
			switch needs := call.Function.Needs; {
			case needs == schema.HashFiles && !t.Contexts.Has(needs):
				p.Report(t.Source(call.NameSpan), "hashFiles() works only in the keys of a step")
			case !t.Contexts.Has(needs):
				p.Report(t.Source(call.NameSpan), "%s() works only in a condition; elsewhere, read `job.status`", call.Name)
			case needs == schema.Status && len(call.Args) > 0 && t.Step != nil:
				p.Report(t.Source(call.Span), "in a step, %s() takes no arguments", call.Name)
			}
		}
	},
})

func reportNoExpressions(p *Pass, t *workflow.Template) {
	for _, e := range t.Exprs {
		if e.Err != nil || p.IsAction && isConstant(e.Tree) {
			continue
		}
		place := placeName(t.Site)
		if t.Value != nil {
			place = "this key"
		}
		p.Report(t.Source(e.Span), "%s cannot hold an expression", place)
	}
}

func contextAdvice(p *Pass, ref *workflow.Ref) string {
	inCondition := ref.Site.Role() == schema.ConditionRole
	switch name := ref.Symbol.Name; {
	case p.IsAction && (name == "secrets" || name == "vars" || name == "needs"):
		return "an action has to take the value as an input"
	case name == "secrets" && inCondition && ref.Site.Step != nil:
		return "put the secret in `env` and test that"
	case name == "matrix" && inCondition:
		return "a job's condition is decided before the matrix is expanded, so use `exclude` or a condition on the steps"
	}
	return "this key can read " + list(ref.Site.Contexts.Names(), "and")
}

// isConstant reports whether an expression reads nothing of the run.
func isConstant(tree *expr.Node) bool {
	for n := range tree.All() {
		if n.Op == expr.Context || n.Function != nil && n.Function.Needs != 0 {
			return false
		}
	}
	return true
}
