package rules

import "workflowls/schema"

var _ = register(&Rule{
	Code:     "privileged-trigger",
	Severity: Warning,
	Audit:    true,
	Summary:  "A fork's pull request starts this workflow with the repository's secrets.",
	Doc: "Under `pull_request_target` and `workflow_run`, one slip with the pull request's text, files or artifacts gives an outsider the secrets and a token that can write. " +
		"Use `pull_request` where that is enough. Otherwise, review the workflow and silence the rule on the line.",
	Bad:  "on: pull_request_target",
	Good: "on: pull_request",
	Check: func(p *Pass) {
		for _, event := range schema.PrivilegedEvents {
			if trigger := p.Trigger(event); trigger != nil {
				p.Report(trigger.Key.Span, "%s runs with secrets and a token that can write, also for a fork; keep all that comes from the pull request as data", event)
			}
		}
	},
})
