package rules

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "script-expression",
	Severity: Warning,
	Audit:    true,
	Summary:  "Text that the file does not fix is pasted into a script.",
	Doc: "Whoever sets the input, tag, variable or output can run code in the step, and an honest value with a quote in it breaks the script. " +
		"Put the value in `env`, and read the variable.\n\nNumbers, booleans, commit ids and values that the file lists are not reported.",
	Bad:  "- run: ./release \"${{ github.ref_name }}\"",
	Good: "- run: ./release \"${GITHUB_REF_NAME}\"",
	Check: func(p *Pass) {
		injected := map[*workflow.Expression]bool{}
		for _, f := range p.tainted() {
			injected[f.Hole] = injected[f.Hole] || f.Event != ""
		}
		for _, step := range p.Steps {
			for _, code := range taint.CodeOf(step) {
				t := p.Site(code).Template
				if t == nil {
					continue
				}
				var holes []*workflow.Expression
				for i := range t.Exprs {
					if hole := &t.Exprs[i]; hole.Err == nil && !injected[hole] && p.isFreeText(hole.Tree) {
						holes = append(holes, hole)
					}
				}
				move := moveToEnv(p, step, holes)
				for _, hole := range holes {
					d := p.Report(t.Source(hole.Span), "this is pasted into the script as code, and the file does not fix its value; pass it through env")
					if slices.Contains(move.holes, hole) {
						d.Offer(move.Title, move.Edits)
					}
				}
			}
		}
	},
})

// isFreeText reports whether an expression can give text that neither the file nor GitHub has chosen.
func (p *Pass) isFreeText(n *expr.Node) bool {
	e := p.Evaluator()
	e.Assume = func(ref *workflow.Ref) (expr.Value, bool) {
		if slices.ContainsFunc(schema.InertFields, ref.Is) {
			return expr.String("inert"), true
		}
		return expr.Null, false
	}
	return !n.Calls("hashFiles") && slices.ContainsFunc(e.Expr(n).Alternatives(), func(v expr.Value) bool {
		return !v.IsKnown() && v.Kinds().Has(schema.String|schema.Collection)
	})
}
