package rules

import (
	"slices"

	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "runner-conflict",
	Severity: Warning,
	Summary:  "No runner has all these labels.",
	Doc:      "A list under `runs-on` asks for one runner that has every label in it. To run the job on several systems, use a matrix.",
	Bad:      "runs-on: [ubuntu-latest, windows-latest]",
	Good:     "strategy:\n  matrix:\n    os: [ubuntu-latest, windows-latest]\nruns-on: ${{ matrix.os }}",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			if runsOn := job.Node.Get("runs-on"); runsOn.IsScalar() && p.Site(runsOn).Template == nil {
				continue
			}
			for choice := range p.runnerChoices(job) {
				checkLabelsAgree(p, choice)
			}
		}
	},
})

func checkLabelsAgree(p *Pass, choice *runnerChoice) {
	if len(choice.labels) < 2 {
		return
	}
	isOwn := func(text string) bool { return !schema.FindLabel(text).IsHosted() }
	hosted := !choice.open && !slices.ContainsFunc(choice.labels, isOwn)
	var earlier []*schema.Label
	for _, text := range choice.labels {
		label := schema.FindLabel(text)
		if label == nil || slices.Contains(earlier, label) || p.Config().OwnsLabel(text) {
			continue
		}
		for _, other := range earlier {
			// On a runner of one's own, a label named after an image says nothing of the processor.
			differ := func(a, b string) bool { return a != b && a != "" && b != "" }
			if hosted || differ(label.OS, other.OS) || differ(label.Arch, other.Arch) && !label.IsHosted() && !other.IsHosted() {
				p.Report(p.originOf(text, choice.node, choice.Cells).span(), "no runner is both %s and %s%s; a list asks for one runner with all its labels",
					other.Name, label.Name, p.inJobs(choice.job, choice.Legs))
				return
			}
		}
		earlier = append(earlier, label)
	}
}
