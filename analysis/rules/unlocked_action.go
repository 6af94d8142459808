package rules

import "workflowls/analysis/workflow"

var _ = register(&Rule{
	Code:     "unlocked-action",
	Severity: Warning,
	Summary:  "The lockfile lists this workflow, but not this action.",
	Doc:      "A workflow that `.github/workflows/actions.lock` lists must have all its actions there, at the refs that it uses. Generate the lockfile again.",
	Bad: "-- .github/workflows/ci.yml --\non: push\njobs:\n  build: {runs-on: ubuntu-latest, steps: [{uses: actions/checkout@v7}]}\n" +
		"-- .github/workflows/actions.lock --\nworkflows:\n  .github/workflows/ci.yml: [actions/checkout@v6]",
	Good: "-- .github/workflows/ci.yml --\non: push\njobs:\n  build: {runs-on: ubuntu-latest, steps: [{uses: actions/checkout@v7}]}\n" +
		"-- .github/workflows/actions.lock --\nworkflows:\n  .github/workflows/ci.yml: [actions/checkout@v7]",
	Check: func(p *Pass) {
		lock := p.Lockfile()
		if lock == nil || !lock.Intact {
			return
		}
		self := p.Rel(p.Path)
		for _, step := range p.Steps {
			if step.Uses.Form == workflow.Remote && lock.Lists(self) && !lock.Locks(self, step.Uses) {
				p.Report(step.UsesNode.Content(), "actions.lock lists this workflow without %s@%s; generate it again", step.Uses.Repository(), step.Uses.Ref)
			}
		}
	},
})
