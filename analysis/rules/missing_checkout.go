package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "missing-checkout",
	Severity: Warning,
	Summary:  "A `./` action is used before anything has put it into the workspace.",
	Doc: "GitHub's runners start with an empty workspace, so the step fails. Check the repository out first, or write `$/path`, which needs no checkout.\n\n" +
		"Nothing is reported on your own runners, or after a step that may fetch files.",
	Bad:  "-- .github/workflows/ci.yml --\non: push\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: ./setup\n-- setup/Dockerfile --",
	Good: "-- .github/workflows/ci.yml --\non: push\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: $/setup\n-- setup/Dockerfile --",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			i := slices.IndexFunc(job.Steps, func(step *workflow.Step) bool { return step.Uses.Form == workflow.Workspace })
			if i < 0 || job.Steps[i].Checkout != nil || !p.Intact(job.Node) {
				continue
			}
			step, elsewhere := job.Steps[i], ""
			mayProvide := func(other *workflow.Step) bool {
				if folder, literal := p.Literal(other.Input("path")); literal && other.Uses.Is("actions/checkout") {
					elsewhere = folder
					return false
				}
				return mayBringFiles(other)
			}
			if slices.ContainsFunc(job.Steps[:i], mayProvide) || stepUsesFault(&step.Call, step.UsesNode.Text).message != "" || !p.onHostedRunner(job) {
				continue
			}
			d := p.Report(step.UsesNode.Content(), "the workspace is still empty here, so this action cannot be found; check the repository out first")
			if elsewhere != "" {
				d.Message = fmt.Sprintf("the checkout went into %q, so this action cannot be found; a ./ path starts at the workspace", clip(elsewhere))
			} else {
				d.Offer("Add a checkout", addCheckout(p, step))
			}
			if !step.Target.Missing && path.Clean(step.Uses.Path) != "." {
				d.Offer("Take it from the repository, with $/", edit.Set(p.Document, step.UsesNode, "$/"+step.Uses.Path))
			}
		}
	},
})

// mayBringFiles reports whether a step may put an action into the workspace.
func mayBringFiles(step *workflow.Step) bool {
	if step.UsesNode != nil {
		name := strings.ToLower(step.Uses.Name())
		return !slices.ContainsFunc([]string{"setup", "login", "harden-runner", "toolchain", "-token", "credentials"}, func(word string) bool { return strings.Contains(name, word) })
	}
	return strings.Contains(step.Code.String(), "action.y") || slices.ContainsFunc(step.Runs, func(run workflow.Run) bool {
		return run.Runs || slices.ContainsFunc(run.Calls, func(call script.Call) bool {
			return slices.Contains([]string{"git", "gh", "cp", "mv", "ln", "tar", "unzip", "curl", "wget", "rsync"}, call.Args[0].Text)
		})
	})
}

func addCheckout(p *Pass, step *workflow.Step) []edit.Edit {
	first := step.Job.Steps[0].Node
	if first.Parent.Style != syntax.Block || first.Parent.Copied {
		return nil
	}
	indent := strings.Repeat(" ", p.Lines.Column(first.Parent.Start))
	dash := p.Text[first.Parent.Start:first.Written().Start]
	if strings.TrimRight(dash, " ") != "-" {
		dash = "- "
	}
	return edit.Insert(first.Parent.Start, dash+"uses: actions/checkout@"+schema.CurrentMajor("actions/checkout")+p.Lines.Break()+indent)
}
