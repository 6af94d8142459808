package rules

import "workflowls/analysis/edit"

var _ = register(&Rule{
	Code:     "missing-permissions",
	Severity: Warning,
	Audit:    true,
	Summary:  "A job's token has the repository's default permissions.",
	Doc: "In older repositories and organizations, the default is to write everything. Say what the token may do, at the top of the workflow or in each job.\n\n" +
		"A workflow that can only be called gets its permissions from the caller, and is not reported.",
	Bad:  "jobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make test",
	Good: "permissions:\n  contents: read\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make test",
	Check: func(p *Pass) {
		if p.IsAction || len(p.Errors) > 0 || p.Root.Get("permissions") != nil || len(p.Triggers) == 1 && p.Trigger("workflow_call") != nil {
			return
		}
		var ids []string
		for _, job := range p.Jobs {
			if job.Node.Get("permissions") == nil {
				ids = append(ids, job.ID)
			}
		}
		if jobs := p.Root.Get("jobs"); ids != nil {
			p.Report(jobs.Key.Span, "the token of %s has the repository's default permissions, which may be to write everything; set permissions", some(ids, "and")).
				Offer("Let the token only read the contents", edit.AddBefore(p.Document, jobs, []string{"permissions"}, edit.Pair{Key: "contents", Value: "read"}))
		}
	},
})
