package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "old-runtime",
	Severity: Hint,
	Summary:  "An action was written for a version of Node that runners no longer have.",
	Doc:      "The runner starts it on Node 24 instead, and logs a warning. It keeps working unless its code cannot run there.",
	Bad:      "- uses: actions/checkout@v4",
	Good:     "- uses: actions/checkout@v7",
	Check: func(p *Pass) {
		if p.Snapshot.Actions.EnterpriseServer() {
			return
		}
		if using := p.Root.Get("runs").Get("using"); p.IsAction && isOldRuntime(strings.ToLower(using.String())) {
			p.Report(using.Content(), "runners no longer have %s, and run this action on %s", using.Text, schema.CurrentRuntime).
				Offer("Change to "+schema.CurrentRuntime, edit.Set(p.Document, using, schema.CurrentRuntime)).Outdated = true
		}
		for _, step := range p.Steps {
			if step.Uses.Form != workflow.Remote || step.Target.Interface == nil || !isOldRuntime(step.Target.Using) ||
				p.Snapshot.Actions.Lookup(step.Uses).Nearest || endOf(p, step.Uses) != nil {
				continue
			}
			d := p.Report(step.UsesNode.Content(), "this version was written for %s, and now runs on %s", step.Target.Using, schema.CurrentRuntime)
			if major := schema.CurrentMajor(step.Uses.Repository()); major != "" && major != step.Uses.Ref {
				d.Message += "; " + major + " is current"
				d.Offer("Change to "+major, changeRef(p, &step.Call, major))
			}
		}
	},
})

func isOldRuntime(using string) bool { return slices.Contains(schema.OldRuntimes, using) }
