package rules

import "workflowls/analysis/syntax"

var _ = register(&Rule{
	Code:     "broad-permissions",
	Severity: Warning,
	Audit:    true,
	Summary:  "The token may do more than a job needs.",
	Doc: "`write-all` and `read-all` grant every scope. A `write` at the top of a workflow goes to each job without `permissions` of its own, " +
		"also to those that are added later. Keep the top to `contents: read`, and grant the rest to the job that needs it.",
	Bad:  "permissions:\n  contents: write\njobs:\n  release:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make release",
	Good: "permissions:\n  contents: read\njobs:\n  release:\n    runs-on: ubuntu-latest\n    permissions:\n      contents: write\n    steps:\n      - run: make release",
	Check: func(p *Pass) {
		if p.IsAction {
			return
		}
		everything := func(n *syntax.Node) {
			if text := n.String(); text == "write-all" || text == "read-all" {
				p.Report(n.Span, "%s grants every scope; list the ones that are needed", text)
			}
		}
		everything(p.Root.Get("permissions"))
		for _, job := range p.Jobs {
			everything(job.Node.Get("permissions"))
		}
		for _, level := range p.Root.Get("permissions").Entries() {
			if level.Text == "write" {
				p.Report(level.Entry(), "every job without its own permissions gets %s: write, now and later; grant it to the job that needs it", clip(level.Name()))
			}
		}
	},
})
