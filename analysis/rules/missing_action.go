package rules

import (
	"path"
	"slices"
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "missing-action",
	Severity: Warning,
	Summary:  "A step uses a local action that the repository does not have.",
	Doc: "The step fails: its folder holds no `action.yml`, `action.yaml` or `Dockerfile`.\n\n" +
		"A `./` path leads into the runner's workspace, so nothing is reported where an earlier step may have put the action there.",
	Bad:  "-- .github/workflows/ci.yml --\non: push\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: $/tools/stup\n-- tools/setup/Dockerfile --",
	Good: "-- .github/workflows/ci.yml --\non: push\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: $/tools/setup\n-- tools/setup/Dockerfile --",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			switch target := step.Target; {
			case !step.Uses.IsLocal():
			case target.Problem != "":
				p.Report(step.UsesNode.Content(), "this action cannot be read: %s", target.Problem)
			case target.Path != "" && (target.Interface == nil || target.Exact && target.Using == ""):
				p.Report(step.UsesNode.Content(), "%s does not say how the action runs: it needs `runs` and `using`", p.Rel(target.Path))
			case target.Missing && (p.IsAction || workspace.IsWorkflow(p.Path)) && stepUsesFault(&step.Call, step.UsesNode.Text).message == "":
				checkMissingAction(p, step)
			}
		}
	},
})

func checkMissingAction(p *Pass, step *workflow.Step) {
	folder := path.Clean(step.Uses.Path)
	if step.Checkout != nil && step.Checkout.Input("path") != nil {
		if _, inside, ok := strings.Cut("/"+folder, "/"+path.Base(step.Checkout.Input("path").Text)+"/"); ok {
			folder = inside
		}
	}
	// Find the first part of the path that is not there.
	parent, name := path.Dir(folder), path.Base(folder)
	for parent != "." && parent != "/" && !p.Exists(parent) {
		parent, name = path.Dir(parent), path.Base(parent)
	}
	meant, isSlip := "", false
	if p.comparisons < maxComparisons && !p.Exists(folder) {
		meant, isSlip = p.Closest(name, p.Entries(parent))
		isSlip = isSlip && !p.Resolve(workflow.Uses{Form: workflow.Self, Path: strings.Replace(folder, path.Join(parent, name), path.Join(parent, meant), 1)}, false).Missing
	}
	if step.Uses.Form == workflow.Workspace && mayBeCreated(p, step, name, isSlip, strings.HasPrefix(parent, ".github")) {
		return
	}
	d := p.Report(step.UsesNode.Content(), "this repository has no action in %s", clip(step.UsesNode.Text))
	if isSlip {
		offerOtherName(p, d, step.UsesNode, name, meant)
	}
}

// mayBeCreated reports whether something other than a plain checkout may supply a missing folder. One that is a near
// miss, or lies among the repository's own actions, is taken as created only by a step that names it.
func mayBeCreated(p *Pass, step *workflow.Step, name string, isSlip, amongOwn bool) bool {
	if p.comparisons += 4 * step.Index; p.comparisons > maxComparisons {
		return true
	}
	mentioned := slices.ContainsFunc(step.Job.Steps[:step.Index], func(other *workflow.Step) bool {
		return !other.Uses.IsLocal() && strings.Contains(other.Node.In(p.Text), name)
	})
	switch {
	case mentioned:
		return true
	case isSlip:
		return false
	case step.Checkout == nil || step.Checkout.Input("submodules") != nil:
		return true
	}
	return slices.ContainsFunc(step.Job.Steps[:step.Index], func(other *workflow.Step) bool {
		return other != step.Checkout && !other.Uses.IsLocal() && mayBringFiles(other) && (!amongOwn || other.Uses.Is("actions/checkout"))
	})
}
