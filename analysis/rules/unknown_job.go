package rules

import (
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unknown-job",
	Severity: Error,
	Summary:  "`needs` names a job that does not exist, or an expression reads a job that is not needed.",
	Doc: "GitHub refuses a `needs` entry that is no job of this file. The `needs` context holds only the jobs that are listed " +
		"directly; reading any other gives null, which is a warning.",
	Bad:  "jobs:\n  lint: {runs-on: ubuntu-latest, steps: [{run: make}]}\n  ship: {needs: lnit, runs-on: ubuntu-latest, steps: [{run: make}]}",
	Good: "jobs:\n  lint: {runs-on: ubuntu-latest, steps: [{run: make}]}\n  ship: {needs: lint, runs-on: ubuntu-latest, steps: [{run: make}]}",
	Check: func(p *Pass) {
		for _, ref := range p.unresolved {
			switch job := ref.Site.Job; {
			case ref.Holds != workflow.JobID:
			case ref.Expr == nil:
				others := slices.DeleteFunc(p.Names(ref), func(id string) bool { return id == job.ID })
				p.Suggest(p.Report(ref.Span, "this workflow has no job %q", ref.Name), ref.Name, others)
			case !ref.Hidden:
				p.ReportUnknown(ref, "this workflow has no job %q", ref.Name).As(Warning)
			case p.Intact(job.Node):
				d := p.Report(ref.Span, "%q is not under this job's `needs`, so this is null", ref.Name).As(Warning)
				d.Offer("Add "+ref.Symbol.Name+" to `needs`", addNeed(p, job, ref.Symbol.Job))
			}
		}
	},
})

func addNeed(p *Pass, job, need *workflow.Job) []edit.Edit {
	if p.comparisons += 10 * len(p.Jobs); p.comparisons > maxComparisons || need == job || need.Ancestors()[job] {
		return nil
	}
	if needs := job.Node.Get("needs"); needs != nil {
		return edit.Append(p.Document, needs, need.ID)
	}
	return edit.AddBefore(p.Document, job.Node.Items[0], nil, edit.Pair{Key: "needs", Value: need.ID})
}
