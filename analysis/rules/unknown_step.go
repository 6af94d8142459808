package rules

import "workflowls/analysis/workflow"

var _ = register(&Rule{
	Code:     "unknown-step",
	Severity: Warning,
	Summary:  "No step with this id has finished at this point.",
	Doc: "`steps` holds only the earlier steps of the same job that have an `id`; any other name gives null. A background " +
		"step counts from the `wait` that covers it. The target of `wait` or `cancel` must be an earlier background step, or GitHub refuses the file.",
	Bad:  "- id: build\n  run: make\n- run: echo ${{ steps.biuld.outcome }}",
	Good: "- id: build\n  run: make\n- run: echo ${{ steps.build.outcome }}",
	Check: func(p *Pass) {
		for _, ref := range p.unresolved {
			switch here := ref.Site.Step; {
			case ref.Holds != workflow.StepID || !p.Intact(ref.Site.Job.Node) && !ref.Hidden:
			case ref.Expr == nil:
				p.Suggest(p.Report(ref.Span, "no earlier step with `background: true` has the id %q", ref.Name), ref.Name, p.Names(ref)).As(Error)
			case !ref.Hidden:
				p.ReportUnknown(ref, "no step of this job has the id %q", ref.Name)
			case ref.Symbol.Step == here:
				p.Report(ref.Span, "a step cannot read its own results, so this is null")
			case ref.Symbol.Step.Index > here.Index:
				p.Report(ref.Span, "the step %q runs later, so this is null", ref.Name).See(p.Path, ref.Symbol.Defs[0].Span, "the step")
			default:
				p.Report(ref.Span, "the step %q may still be running; its results arrive at a `wait` for it, or after its `parallel` group", ref.Name)
			}
		}
	},
})
