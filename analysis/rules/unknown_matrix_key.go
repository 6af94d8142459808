package rules

import (
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-matrix-key",
	Severity: Warning,
	Summary:  "The job's matrix has no such key.",
	Doc: "The expression gives null in every job. Where the expression is ready for that, with a fallback or a test, or only " +
		"hands it to a variable, and no key is close, the finding is only information. In a computed matrix, only a near miss is reported.",
	Bad:  "strategy:\n  matrix:\n    python: ['3.13', '3.14']\nsteps:\n  - run: tox -e ${{ matrix.pyhton }}",
	Good: "strategy:\n  matrix:\n    python: ['3.13', '3.14']\nsteps:\n  - run: tox -e ${{ matrix.python }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.MatrixKey) {
			var d *Diagnostic
			if ref.Site.Job.Matrix == nil {
				d = p.ReportUnknown(ref, "this job has no matrix, so %s is null", ref.Path())
			} else {
				d = p.ReportUnknown(ref, "`%s` has no key %q", ref.Of.Path(), ref.Name)
			}
			if _, isSlip := p.Slip(ref.Name, p.Names(ref)); !isSlip && !ref.Open && isOptional(p, ref) {
				d.As(Information)
			}
		}
	},
})

// isOptional reports whether a key is read as a hook that some future job of the matrix may use.
func isOptional(p *Pass, ref *workflow.Ref) bool {
	t := ref.Site.Template
	if hole := t.ExpressionAt(ref.Expr.Start).In(t.Text); t.Role() == schema.ScriptRole && len(t.Exprs) <= schema.MaxExpressions &&
		(strings.Contains(t.Text, `-n "`+hole) || strings.Contains(t.Text, `-z "`+hole)) {
		return true
	}
	return t.Whole && t.Job.Matrix != nil && p.Site(t.Parent).Role() == schema.EnvRole || expectsAbsence(ref) && !p.neverMet(ref.Site)
}
