package rules

import (
	"workflowls/analysis/edit"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-wait",
	Severity: Error,
	Summary:  "A `wait` or `wait-all` step waits for nothing.",
	Doc:      "`wait-all` takes no value, or `true`; GitHub refuses `false`. An empty `wait` is a warning, and a `wait-all` before any background step a hint.",
	Bad:      "- run: make serve\n  background: true\n- wait-all: false",
	Good:     "- run: make serve\n  background: true\n- wait-all:",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			started := false
			for _, step := range job.Steps {
				started = started || step.Background
				switch all, named := step.Node.Get("wait-all"), step.Node.Get("wait"); {
				case p.Site(named).Shape != nil && named.IsList() && len(named.Items) == 0:
					p.Report(named.Span, "`wait` names no step").As(Warning)
				case p.Site(all).Shape == nil:
				case all.Kind == schema.Bool && !all.IsTrue():
					p.Report(all.Span, "`wait-all` cannot be false; to not wait, remove the step").Offer("Change to true", edit.Value(all, "true"))
				case !started && p.Intact(job.Node):
					p.Report(all.Key.Span, "no earlier step runs in the background, so there is nothing to wait for").As(Hint).Unused = true
				}
			}
		}
	},
})
