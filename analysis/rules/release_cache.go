package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "release-cache",
	Severity: Warning,
	Audit:    true,
	Summary:  "A job that builds a release restores from the cache.",
	Doc: "Any job on the default branch can write the cache, so code that runs in one of them can get into what you publish. " +
		"Set `cache-mode: none` on the job, or turn the action's cache off.\n\n" +
		"A job counts if its workflow runs for releases or tags, or if it uses an action that publishes.",
	Bad:  "on: release\njobs:\n  publish:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/setup-node@v6\n        with:\n          cache: npm\n      - run: npm publish",
	Good: "on: release\njobs:\n  publish:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/setup-node@v6\n      - run: npm publish",
	Check: func(p *Pass) {
		forReleases := p.Trigger("release") != nil || p.Root.Get("on").Get("push").Get("tags") != nil
		publishes := func(step *workflow.Step) bool { return slices.ContainsFunc(schema.PublishActions, step.Uses.Is) }
		for _, job := range p.Jobs {
			mode := job.Node.Get("cache-mode")
			if mode == nil {
				mode = p.Root.Get("cache-mode")
			}
			if mode.String() == "none" || mode.String() == "write-only" || !forReleases && !slices.ContainsFunc(job.Steps, publishes) {
				continue
			}
			for _, step := range job.Steps {
				if p.restoresCache(step) {
					p.Report(step.UsesNode.Span, "this restores from a cache that other workflows can write, in a job that runs for releases; set cache-mode: none on the job")
				}
			}
		}
	},
})

func (p *Pass) restoresCache(step *workflow.Step) bool {
	i := slices.IndexFunc(schema.CacheActions, func(c schema.CacheAction) bool { return step.Uses.Is(c.Action) })
	if i < 0 {
		return false
	}
	action := schema.CacheActions[i]
	given := step.Input(action.Switch)
	if given == nil {
		return action.Default
	}
	// A switch that depends on the run is usually off for releases.
	values := p.Evaluator().Node(given).Choices()
	return values != nil && !slices.ContainsFunc(values, func(v expr.Value) bool { return strings.EqualFold(v.Text(), action.Off) })
}
