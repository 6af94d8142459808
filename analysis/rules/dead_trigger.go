package rules

import (
	"strings"

	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "dead-trigger",
	Severity: Warning,
	Summary:  "A trigger can never start the workflow.",
	Doc: "`schedule` needs at least one `cron` entry, and `workflow_run` the names of the workflows to follow. " +
		"The events of classic projects are gone, and `pull_request_comment` never existed as a trigger.",
	Bad:  "on: schedule",
	Good: "on:\n  schedule:\n    - cron: 17 4 * * 1",
	Check: func(p *Pass) {
		for _, trigger := range p.Triggers {
			config := trigger.Config
			switch event := schema.Events.Field(trigger.Name); {
			case event == nil || config != nil && !p.Intact(config):
			case event.Hidden:
				p.Report(trigger.Key.Content(), "`%s` starts no runs. %s", trigger.Name, strings.TrimSuffix(event.Doc, "."))
			case trigger.Name == "schedule" && (config == nil || config.IsList() && len(config.Items) == 0):
				p.Report(trigger.Key.Content(), "`schedule` has no entries; give it a list of `cron` lines")
			case trigger.Name == "workflow_run" && len(config.Get("workflows").List()) == 0:
				p.Report(trigger.Key.Content(), "`workflow_run` follows no workflow; name at least one under `workflows`")
			}
		}
	},
})
