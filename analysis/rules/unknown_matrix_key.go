package rules

import "workflowls/analysis/workflow"

var _ = register(&Rule{
	Code:     "unknown-matrix-key",
	Severity: Warning,
	Summary:  "The job's matrix has no such key.",
	Doc: "The expression gives null in every job. Where the expression is ready for that, with a fallback or a test, and no " +
		"key is close, the finding is only information. In a computed matrix, only a near miss is reported.",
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
			if _, isSlip := p.Slip(ref.Name, p.Names(ref)); !isSlip && !ref.Open && expectsAbsence(ref) && !p.neverMet(ref.Site) {
				d.As(Information)
			}
		}
	},
})
