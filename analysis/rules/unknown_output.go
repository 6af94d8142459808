package rules

import "workflowls/analysis/workflow"

var _ = register(&Rule{
	Code:     "unknown-output",
	Severity: Warning,
	Summary:  "A step or a job has no output of this name.",
	Doc: "The expression gives an empty value. A step's outputs are learned from what its script writes to `$GITHUB_OUTPUT`, or from " +
		"its action. A script that starts other programs, and an action's code, may set more; there, only a near miss is reported.",
	Bad:  "- id: meta\n  run: echo \"version=1.2\" >> \"$GITHUB_OUTPUT\"\n- run: echo ${{ steps.meta.outputs.verison }}",
	Good: "- id: meta\n  run: echo \"version=1.2\" >> \"$GITHUB_OUTPUT\"\n- run: echo ${{ steps.meta.outputs.version }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.JobOutput) {
			p.ReportUnknown(ref, "the job %q has no output %q", ref.Of.Of.Name, ref.Name)
		}
		for ref := range p.Unresolved(workflow.StepOutput) {
			p.ReportUnknown(ref, "the step %q sets no output %q", ref.Of.Of.Name, ref.Name)
		}
	},
})
