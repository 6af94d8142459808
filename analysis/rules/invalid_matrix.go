package rules

import (
	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-matrix",
	Severity: Error,
	Summary:  "GitHub cannot expand this matrix.",
	Doc: "A matrix needs an axis or an `include` entry, each axis needs a value, and no entry may be empty. `exclude` is applied " +
		"before `include`, so it can name only axes.\n\n" +
		"In a matrix with expressions, most of this is a warning: GitHub accepts the file, and the job fails. " +
		"An expression must give a real list or mapping, so JSON text needs `fromJSON`.",
	Bad:  "strategy:\n  matrix:\n    node: [22, 24]\n    exclude:\n      - nod: 22",
	Good: "strategy:\n  matrix:\n    node: [22, 24]\n    exclude:\n      - node: 22",
	Check: func(p *Pass) {
		for job, m := range p.Matrices() {
			late := len(m.Faults) > 0 && p.holdsExpression(job.Node.Get("strategy"))
			for _, fault := range m.Faults {
				d := p.Report(p.mark(fault.Node), "%s", fault.Message)
				if late && (fault.Stray != nil || !fault.IsList() || len(fault.Items) > 0) {
					d.As(Warning)
				}
				if t := p.Site(fault.Node).Template; fault.Stray != nil && fault.Name() == fault.Stray.Key {
					explainStrayKey(p, d, job, fault)
				} else if tree := t.Tree(); tree != nil && p.Value(tree).Kinds().Has(schema.String) {
					d.Offer("Convert it with fromJSON()", edit.Within(p.Document, fault.Node, tree.Outer, "fromJSON("+tree.In(t.Text)+")"))
				}
			}
		}
	},
})

func explainStrayKey(p *Pass, d *Diagnostic, job *workflow.Job, fault workflow.MatrixFault) {
	d.Span = fault.Key.Content()
	if job.MatrixKeys.Find(fault.Name()) != nil {
		d.Message += "; only include sets it, and include is applied after exclude"
		return
	}
	if p.comparisons > maxComparisons {
		return
	}
	var axes []string
	for _, axis := range job.Matrix.Axes {
		axes = append(axes, axis.Key)
	}
	p.Suggest(d, fault.Name(), absent(axes, fault.Parent))
}
