package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = vulnerability(&Rule{
	Code:     "lookalike-action",
	Severity: Warning,
	Summary:  "An action's name is one slip away from a popular one.",
	Doc: "If nobody owns the misspelled name, the job fails. Anyone can register it, and their code then runs with the job's token and secrets.\n\n" +
		"If you do mean that action, silence the rule on the line.",
	Bad:  "- uses: action/checkout@v6",
	Good: "- uses: actions/checkout@v6",
	Check: func(p *Pass) {
		meant := map[[2]string]string{}
		for call := range p.Calls() {
			if call.Uses.Form != workflow.Remote {
				continue
			}
			key := [2]string{call.Uses.Owner, call.Uses.Repo}
			popular, known := meant[key]
			if !known {
				popular = p.popularNear(call)
				meant[key] = popular
			}
			if name := call.Uses.Repository(); popular != "" && strings.HasPrefix(call.UsesNode.Text, name) {
				at := syntax.Span{End: len(name)}
				p.Report(call.UsesNode.Source(at), "%s is not the popular action, and runs the code of whoever has that name; did you mean %q?", name, popular).
					Offer("Change to "+popular, edit.Within(p.Document, call.UsesNode, at, popular))
			}
		}
	},
})

func (p *Pass) popularNear(call *workflow.Call) string {
	name, all := call.Uses.Repository(), p.Snapshot.Actions.Popular()
	if slices.ContainsFunc(all, func(popular string) bool { return len(popular) == len(name) && strings.EqualFold(popular, name) }) {
		return ""
	}
	popular, ok := Closest(name, all, 1)
	// An action that exists, from the same owner, is a sibling.
	if owner, _, _ := strings.Cut(popular, "/"); !ok || strings.EqualFold(owner, call.Uses.Owner) && call.Target.Interface != nil {
		return ""
	}
	return popular
}
