package rules

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "missing-workflow",
	Severity: Error,
	Summary:  "A job calls a local workflow that does not exist, or one that cannot be called.",
	Doc:      "GitHub refuses the calling workflow. The called one must list `workflow_call` under `on`.",
	Bad:      "-- .github/workflows/ci.yml --\non: push\njobs:\n  test:\n    uses: ./.github/workflows/test.yml\n-- .github/workflows/test.yml --\non: push",
	Good:     "-- .github/workflows/ci.yml --\non: push\njobs:\n  test:\n    uses: ./.github/workflows/test.yml\n-- .github/workflows/test.yml --\non: [push, workflow_call]",
	Check: func(p *Pass) {
		var names []string
		for _, job := range p.Jobs {
			if !job.Uses.NamesWorkflow() {
				continue
			}
			switch target, name := job.Target, path.Base(job.Uses.Path); {
			case target.Problem != "":
				p.Report(job.UsesNode.Content(), "%s cannot be read: %s", name, target.Problem).As(Warning)
			case target.Missing && job.Uses.IsLocal() && workspace.IsWorkflow(p.Path):
				if names == nil {
					names = slices.DeleteFunc(p.Entries(path.Dir(job.Uses.Path)), func(name string) bool { return name == filepath.Base(p.Path) })
				}
				d := p.Report(job.UsesNode.Content(), "this repository has no workflow file %s", name)
				if best, ok := p.Closest(name, names); ok {
					offerOtherName(p, d, job.UsesNode, name, best)
				}
			case target.Path != "" && target.Interface == nil:
				p.Report(job.UsesNode.Content(), "%s holds no workflow", name).As(Warning)
			case target.Exact && !target.Callable && p.confirmed(&job.Call).Exact:
				p.Report(job.UsesNode.Content(), "%s cannot be called, as it does not list `workflow_call` under `on`", name)
			}
		}
	},
})

// offerOtherName suggests a name for the last place where a scalar spells another.
func offerOtherName(p *Pass, d *Diagnostic, n *syntax.Node, name, meant string) {
	d.Message += fmt.Sprintf("; did you mean %q?", meant)
	if at := strings.LastIndex(n.Text, name); at >= 0 {
		d.Offer(fmt.Sprintf("Change to %q", meant), edit.Within(p.Document, n, syntax.Span{End: len(name)}.Shift(at), meant))
	}
}
