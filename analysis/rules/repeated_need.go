package rules

import (
	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "repeated-need",
	Severity: Hint,
	Summary:  "`needs` lists a job twice.",
	Doc:      "The second entry adds nothing; another job may have been meant.",
	Bad:      "jobs:\n  lint: {runs-on: ubuntu-latest, steps: [{run: make}]}\n  ship: {needs: [lint, lint], runs-on: ubuntu-latest, steps: [{run: make}]}",
	Good:     "jobs:\n  lint: {runs-on: ubuntu-latest, steps: [{run: make}]}\n  ship: {needs: [lint], runs-on: ubuntu-latest, steps: [{run: make}]}",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			needs := job.Node.Get("needs")
			if !needs.IsList() || len(needs.Items) == len(job.Needs) {
				continue
			}
			seen := map[*workflow.Job]bool{}
			for _, entry := range needs.Items {
				need := p.Job(entry.Text)
				if need != nil && seen[need] {
					p.Report(entry.Content(), "%q is already in this list", entry.Text).Repair("Remove it", edit.Remove(p.Document, entry)).Unused = true
				}
				seen[need] = true
			}
		}
	},
})
