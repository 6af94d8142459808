package rules

import (
	"workflowls/analysis/plan/cron"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "cron-timing",
	Severity: Warning,
	Summary:  "A schedule never fires, or more often than GitHub allows.",
	Doc: "GitHub starts a scheduled workflow every five minutes at most. The usual cause is a `*` for the minute, which means every minute of the hour.\n\n" +
		"A date that does not exist, such as 31 April, never comes.",
	Bad:  "on:\n  schedule:\n    - cron: '* 4 * * *'",
	Good: "on:\n  schedule:\n    - cron: '0 4 * * *'",
	Check: func(p *Pass) {
		for site, text := range p.Texts(schema.CronRole) {
			switch schedule, err := cron.Parse(text); {
			case err != nil:
			case schedule.Never():
				p.Report(site.Content(), "this schedule never fires: none of its months has that day")
			case schedule.ShortestGap() < schema.MinScheduleGap:
				p.Report(site.Content(), "GitHub runs a schedule every 5 minutes at most, and this one asks for more: %s", schedule.English())
			}
		}
	},
})
