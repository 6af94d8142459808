package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "persisted-credentials",
	Severity: Warning,
	Audit:    true,
	Summary:  "A checkout leaves its token on disk for the rest of the job.",
	Doc: "Every later step, and every dependency that it runs, can read the token. Set `persist-credentials: false`.\n\n" +
		"A job that runs `git push`, or that says `persist-credentials: true`, is not reported.",
	Bad:  "- uses: actions/checkout@v6",
	Good: "- uses: actions/checkout@v6\n  with:\n    persist-credentials: false",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			if slices.ContainsFunc(job.Steps, pushes) {
				continue
			}
			for _, step := range job.Steps {
				if step.Uses.Is("actions/checkout") && step.Input("persist-credentials") == nil {
					p.Report(step.UsesNode.Span, "this leaves the token on disk for all later steps; set persist-credentials: false").
						Offer("Do not keep the token", forgetToken(p, step))
				}
			}
		}
	},
})

func pushes(step *workflow.Step) bool {
	return len(step.Runs) > 0 && slices.ContainsFunc(step.Runs[0].Calls, func(call script.Call) bool {
		return call.Args[0].Text == "git" && slices.ContainsFunc(call.Args, func(w script.Word) bool { return w.Text == "push" })
	})
}

func (p *Pass) persistsToken(checkout *workflow.Step) bool {
	given := checkout.Input("persist-credentials")
	return given == nil || slices.ContainsFunc(p.Evaluator().Node(given).Choices(), func(v expr.Value) bool { return strings.EqualFold(v.Text(), "true") })
}

func forgetToken(p *Pass, checkout *workflow.Step) []edit.Edit {
	if given := checkout.Input("persist-credentials"); given != nil {
		return edit.Value(given, "false")
	}
	return edit.Add(p.Document, checkout.Node, []string{"with"}, edit.Pair{Key: "persist-credentials", Value: "false"})
}
