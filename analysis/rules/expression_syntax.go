package rules

import (
	"fmt"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "expression-syntax",
	Severity: Error,
	Summary:  "An expression cannot be parsed.",
	Doc: "GitHub refuses the file. It looks for `${{` in every string, also in a script's comments; to write those characters " +
		"as text, use `${{ '${{' }}`. Strings take single quotes, and there is no arithmetic.",
	Bad:  "- run: make\n  if: github.ref_name == \"main\"",
	Good: "- run: make\n  if: github.ref_name == 'main'",
	Check: func(p *Pass) {
		for _, t := range p.Templates {
			if text, folded := t.Folded(); folded && t.Role() == schema.ConditionRole {
				checkFoldedCondition(p, t, text)
			}
			for _, e := range t.Exprs {
				if e.Err == nil {
					continue
				}
				d := p.Report(t.Source(e.Err.Span), "%s", e.Err.Message)
				if n := e.Tree.At(e.Err.Start); n != nil && n.Op == expr.Call && n.Function == nil && n.NameSpan == e.Err.Span {
					p.Suggest(d, n.Name, functionNames())
				} else if e.Err.Replacement != "" {
					d.Repair(fmt.Sprintf("Change to %s", e.Err.Replacement), edit.Within(p.Document, t.Node, e.Err.Span, e.Err.Replacement))
				}
			}
		}
	},
})

func functionNames() (names []string) {
	for _, f := range schema.Functions {
		names = append(names, f.Name)
	}
	return names
}

// checkFoldedCondition checks `if: ${{ 'text' }}`, whose text GitHub parses once more.
func checkFoldedCondition(p *Pass, t *workflow.Template, text string) {
	tree, err := expr.Parse(text)
	contexts := workflow.Contexts(t.Site)
	for n := range tree.All() {
		if s, _ := contexts.Find(n.Name); err != nil || n.Op == expr.Context && s == nil {
			p.Report(t.Head(), "GitHub reads the text of a lone string in a condition as an expression, and %q is not one", clip(text))
			return
		}
	}
}
