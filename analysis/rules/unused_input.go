package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unused-input",
	Severity: Information,
	Summary:  "Nothing reads an input.",
	Doc: "Whoever sets the input expects an effect, and gets none. This covers workflows and composite actions; " +
		"the code of other actions reads their inputs out of sight.",
	Bad:  "on:\n  workflow_dispatch:\n    inputs:\n      level: {type: string}",
	Good: "on:\n  workflow_dispatch:\n    inputs:\n      level: {type: string}\nrun-name: Level ${{ inputs.level }}",
	Check: func(p *Pass) {
		if len(p.Inputs.All) == 0 || !p.seesAllReads() || p.IsAction && p.Root.Get("runs").Get("steps") == nil {
			return
		}
		for _, input := range p.Inputs.All {
			def := input.Defs[0]
			if !input.Read && def.Node.Find("deprecationMessage") == nil && (def.Event() != "workflow_dispatch" || !readsPayload(p, input)) {
				p.Report(def.Span, "nothing reads the input %q", input.Name).Unused = true
			}
		}
	},
})

// seesAllReads reports whether no broken line or expression could hide the use of a name.
func (p *Pass) seesAllReads() bool {
	return len(p.Errors) == 0 && !slices.ContainsFunc(p.Templates, func(t *workflow.Template) bool { return t.HasError(nil) })
}

// readsPayload reports whether a script or a called workflow may take a manual run's input from the event.
func readsPayload(p *Pass, input *workflow.Symbol) bool {
	for _, ref := range p.Refs {
		if ref.Is("github.event_path") || ref.Is("github.event") && !ref.Expr.Accessed() {
			return true
		}
	}
	for _, job := range p.Jobs {
		if callee := p.Callee(&job.Call); callee != nil && strings.Contains(callee.Text, "event.inputs."+input.Name) {
			return true
		}
	}
	return strings.Contains(p.Text, "GITHUB_EVENT_PATH") || strings.Contains(p.Text, "payload.inputs")
}
