package rules

import (
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
)

var _ = register(&Rule{
	Code:     "deprecated-input",
	Severity: Information,
	Summary:  "An action's author has deprecated this input.",
	Doc:      "Each run shows a warning, and a later version may drop the input. Online, the message quotes the author's advice.",
	Bad:      "- uses: actions/cache@v4\n  with: {path: out, key: k, save-always: true}",
	Good:     "- uses: actions/cache@v4\n  with: {path: out, key: k}",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			if step.Target.Interface == nil {
				continue
			}
			for _, value := range step.Node.Get("with").Entries() {
				param := workflow.FindParam(step.Target.Inputs, value.Name())
				if param == nil || !param.Deprecated || p.Snapshot.Actions.Lookup(step.Uses).Nearest {
					continue
				}
				name, _, _ := strings.Cut(step.UsesNode.Text, "@")
				d := p.Report(value.Key.Content(), "the input %q of %s is deprecated", value.Name(), name)
				if d.Outdated = true; strings.TrimSpace(param.Deprecation) != "" {
					d.Message += ": " + plain.Clip(param.Deprecation, 200)
				}
			}
		}
	},
})
