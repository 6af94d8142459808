package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

var _ = register(&Rule{
	Code:     "action-metadata",
	Severity: Warning,
	Summary:  "Something in `action.yml` is missing, or has no effect.",
	Doc: "An output of a composite action is empty without a `value`, and no other kind of action reads one. " +
		"`pre-if` and `post-if` are written without `${{ }}`, and need the stage that they guard.\n\n" +
		"The runner needs neither `name` nor `description`, but the Marketplace does; that is a hint.",
	Bad:  "-- action.yml --\nname: Version\ndescription: Finds the version\noutputs:\n  version:\n    description: The version\nruns:\n  using: composite\n  steps: [{run: make, shell: bash}]",
	Good: "-- action.yml --\nname: Version\ndescription: Finds the version\noutputs:\n  version:\n    value: v1\nruns:\n  using: composite\n  steps: [{run: make, shell: bash}]",
	Check: func(p *Pass) {
		runs := p.Root.Get("runs")
		if !p.IsAction || runs == nil {
			return
		}
		for _, key := range []string{"name", "description"} {
			if p.Root.Get(key) == nil && len(p.Errors) == 0 {
				p.Report(p.Root.Head(), "this action has no `%s`, which GitHub's docs and the Marketplace ask for", key).As(Hint)
			}
		}
		using := strings.ToLower(runs.Get("using").String())
		for _, output := range p.Root.Get("outputs").Entries() {
			if value := output.Get("value"); using == "composite" && value == nil && p.Intact(output) {
				p.Report(output.Key.Span, "the output %q is always empty: a composite action must give it a `value`", output.Name())
			} else if value != nil && (using == "docker" || strings.HasPrefix(using, "node")) {
				p.Report(value.Key.Span, "only a composite action reads an output's `value`").As(Hint).Unused = true
			}
		}
		checkStageCondition(p, runs, "pre")
		checkStageCondition(p, runs, "post")
	},
})

func checkStageCondition(p *Pass, runs *syntax.Node, stage string) {
	condition := runs.Get(stage + "-if")
	switch t := p.Site(condition).Template; {
	case t == nil:
	case runs.Get(stage) == nil && runs.Get(stage+"-entrypoint") == nil && p.Intact(runs):
		p.Report(condition.Key.Span, "`%s-if` has no effect, as the action has no %[1]s stage", stage).As(Hint).Unused = true
	case !t.Bare:
		if d := p.Report(condition.Head(), "`%s-if` is written without ${{ }}; the runner cannot load the action with them", stage); t.Tree() != nil {
			d.Repair("Remove the braces", edit.Set(p.Document, condition, strings.TrimSpace(t.Exprs[0].Body.In(t.Text))))
		}
	}
}
