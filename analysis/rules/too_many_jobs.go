package rules

import (
	"workflowls/analysis/matrix"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "too-many-jobs",
	Severity: Warning,
	Summary:  "A matrix makes more than 256 jobs.",
	Doc: "GitHub then starts none of them. The count is taken after `exclude` and `include`, and holds for each job, so " +
		"splitting the job in two helps. A matrix that is too tangled to count is reported too, as its jobs go unchecked.",
	Bad:  "strategy:\n  matrix:\n    a: [1, 2, 3, 4, 5, 6, 7]\n    b: [1, 2, 3, 4, 5, 6, 7]\n    c: [1, 2, 3, 4, 5, 6]",
	Good: "strategy:\n  matrix:\n    a: [1, 2, 3, 4, 5, 6, 7]\n    b: [1, 2, 3, 4, 5, 6, 7]\n    c: [1, 2, 3, 4, 5]",
	Check: func(p *Pass) {
		for _, m := range p.Matrices() {
			if m.TooHard {
				p.Report(m.Node.Key.Span, "this matrix is not checked against GitHub's limit of %d jobs: counting them is over the limit of %d steps",
					schema.MaxMatrixJobs, matrix.MaxSteps)
			} else if m.Count > schema.MaxMatrixJobs {
				p.Report(m.Node.Key.Span, "this matrix makes %s, and GitHub's limit is %d", m.Size(), schema.MaxMatrixJobs)
			}
		}
	},
})
