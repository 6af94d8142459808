package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "call-limit",
	Severity: Error,
	Summary:  "Workflows or composite actions call each other in a circle, or too deeply.",
	Doc: "A run has at most 10 levels of workflows, and 50 different called ones; on Enterprise Server, 4 and 20. " +
		"Composite actions nest 9 deep; as they fail only when the job starts, that is a warning.",
	Bad:  "-- .github/workflows/ci.yml --\non: [push, workflow_call]\njobs:\n  again:\n    uses: ./.github/workflows/ci.yml",
	Good: "on: [push, workflow_call]",
	Check: func(p *Pass) {
		levels, files := schema.MaxCallLevels, schema.MaxCalledWorkflows
		if p.Snapshot.Actions.EnterpriseServer() {
			levels, files = schema.MaxServerCallLevels, schema.MaxServerCalledWorkflows
		}
		workflows, composites := newCallSearch(p, deepestChain), newCallSearch(p, deepestChain)
		for _, job := range p.Jobs {
			before := len(workflows.results)
			checkChain(p, workflows, &job.Call, levels-1, "workflows")
			if before <= files && len(workflows.results) > files {
				p.Report(job.UsesNode.Content(), "with this call, the run uses more than %d different workflows", files)
			}
		}
		room := schema.MaxCompositeLevels
		if p.IsAction {
			room--
		}
		for _, step := range p.Steps {
			if d := checkChain(p, composites, &step.Call, room, "composite actions"); d != nil {
				d.As(Warning)
			}
		}
	},
})

// callChain is the longest run of calls below a file, or one that comes back to a file in it.
type callChain struct {
	paths  []string
	circle bool
}

func chainOf(search *callSearch[callChain], call *workflow.Call) callChain {
	if path := call.Target.Path; call.Target.Exact && path != "" && (path == search.pass.Path || slices.Contains(search.stack, path)) {
		return callChain{[]string{path}, true}
	}
	return search.of(call)
}

func deepestChain(search *callSearch[callChain], callee *workspace.View) (deepest callChain) {
	follow := func(call *workflow.Call) {
		if chain := chainOf(search, call); !deepest.circle && (chain.circle || len(chain.paths) > len(deepest.paths)) {
			deepest = chain
		}
	}
	for _, job := range callee.Jobs {
		if follow(&job.Call); callee.IsAction {
			for _, step := range job.Steps {
				follow(&step.Call)
			}
		}
	}
	return callChain{append([]string{callee.Path}, deepest.paths...), deepest.circle}
}

func checkChain(p *Pass, search *callSearch[callChain], call *workflow.Call, room int, what string) *Diagnostic {
	chain := chainOf(search, call)
	if !chain.circle && len(chain.paths) <= room {
		return nil
	}
	var names []string
	for _, path := range chain.paths[:min(len(chain.paths), room+1)] {
		if workspace.IsAction(path) {
			path = filepath.Dir(path)
		}
		names = append(names, filepath.Base(path))
	}
	if chain.circle {
		return p.Report(call.UsesNode.Content(), "%s cannot call each other in a circle: this leads to %s", what, strings.Join(names, " > "))
	}
	return p.Report(call.UsesNode.Content(), "%s can nest only %d deep below this file: this leads to %s", what, room, strings.Join(names, " > "))
}
