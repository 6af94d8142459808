package rules

import (
	"fmt"

	"workflowls/analysis/edit"
	"workflowls/analysis/plan/cron"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-cron",
	Severity: Error,
	Summary:  "GitHub cannot read this schedule.",
	Doc: "A schedule has five fields: minute, hour, day of the month, month and day of the week. There are no forms such as `@daily`.\n\n" +
		"Weekday 7, and the `?`, `L`, `W` and `#` of other schedulers, are warnings: GitHub's editor refuses them, and the service is reported to.",
	Bad:  "on:\n  schedule:\n    - cron: 0 24 * * *",
	Good: "on:\n  schedule:\n    - cron: 0 0 * * *",
	Check: func(p *Pass) {
		for site, text := range p.Texts(schema.CronRole) {
			_, err := cron.Parse(text)
			if err == nil || site.Template != nil {
				continue
			}
			d := p.Report(site.Source(err.Span), "%s", err.Message)
			if err.Foreign {
				d.As(Warning)
			}
			if err.Better != "" {
				d.Offer(fmt.Sprintf("Change to %q", err.Better), edit.Set(p.Document, site.Node, err.Better))
			}
		}
	},
})
