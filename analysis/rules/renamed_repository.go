package rules

import "workflowls/analysis/edit"

var _ = register(&Rule{
	Code:     "renamed-repository",
	Severity: Warning,
	Summary:  "The repository of an action or a called workflow has a new name or owner.",
	Doc: "GitHub redirects browsers and Git from the old name, but documents that Actions does not follow. " +
		"Whoever takes the old name next also decides what runs. Write the present name.",
	Check: func(p *Pass) {
		for call, state := range p.repositoryStates() {
			if name := repositorySpan(call); state.RenamedTo != "" {
				p.Report(call.UsesNode.Source(name), "%s has moved to %s, and GitHub does not promise that runs follow", call.Uses.Repository(), state.RenamedTo).
					Offer("Change to "+state.RenamedTo, edit.Within(p.Document, call.UsesNode, name, state.RenamedTo))
			}
		}
	},
})
