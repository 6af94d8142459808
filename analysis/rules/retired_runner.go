package rules

import (
	"fmt"

	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "retired-runner",
	Severity: Warning,
	Summary:  "GitHub has retired this runner image, or is about to.",
	Doc: "No runner picks the job up. A retirement that is still ahead is a hint.\n\n" +
		"If the label belongs to a runner of your own, add `self-hosted` to the job's labels, or list it under `runner-labels` in `.github/workflowls.yml`.",
	Bad:  "runs-on: ubuntu-20.04",
	Good: "runs-on: ubuntu-24.04",
	Check: func(p *Pass) {
		if p.Snapshot.Actions.EnterpriseServer() {
			return
		}
		for found := range p.loneLabels(func(text string) bool {
			label := schema.FindLabel(text)
			return label != nil && label.Retired != "" && label.Deprecated <= p.Today
		}) {
			label := schema.FindLabel(found.text)
			d := p.Report(found.span(), "%s was retired (%s), so no runner picks the job up%s; use %s", label.Name, label.Retired, found.jobs, label.Successor)
			if !label.IsRetired(p.Today) {
				d.As(Hint).Message = fmt.Sprintf("%s is deprecated, and stops working on %s%s; move to %s", label.Name, label.Retired, found.jobs, label.Successor)
			}
			d.Offer("Change to "+label.Successor, p.respell(found.origin, label.Successor)).Outdated = true
		}
	},
})
