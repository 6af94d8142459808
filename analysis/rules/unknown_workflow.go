package rules

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/plan/filter"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-workflow",
	Severity: Warning,
	Summary:  "`workflow_run` follows a name that no workflow of the repository has.",
	Doc: "The trigger silently never fires. It goes by a workflow's `name`, or by its path if it has none. " +
		"The names are patterns, so `+`, `?` and `[` need a backslash.",
	Bad: "-- .github/workflows/report.yml --\non:\n  workflow_run:\n    workflows: [Test]\njobs:\n  report: {runs-on: ubuntu-latest, steps: [{run: make}]}\n" +
		"-- .github/workflows/test.yml --\nname: Tests",
	Good: "-- .github/workflows/report.yml --\non:\n  workflow_run:\n    workflows: [Tests]\njobs:\n  report: {runs-on: ubuntu-latest, steps: [{run: make}]}\n" +
		"-- .github/workflows/test.yml --\nname: Tests",
	Check: func(p *Pass) {
		if len(p.With(schema.WorkflowNameRole)) == 0 || !workspace.IsWorkflow(p.Path) {
			return
		}
		paths := p.Workflows()
		for site, pattern := range p.Texts(schema.WorkflowNameRole) {
			// Most names are plain, and found without parsing the files that do not mention them.
			isNamed := func(path string) bool {
				return p.Mentions(path, pattern) && filter.Match(pattern, workflowName(p, path))
			}
			if p.comparisons += len(paths); p.comparisons < maxComparisons && site.Template == nil && !isNegation(site.Node) && !slices.ContainsFunc(paths, isNamed) {
				checkFollowedName(p, site, paths)
			}
		}
	},
})

func workflowName(p *Pass, path string) string {
	if declared := p.Interface(path); declared != nil && declared.Name != "" {
		return declared.Name
	}
	return p.Rel(path)
}

func checkFollowedName(p *Pass, site *workflow.Site, paths []string) {
	pattern, names, meant := site.Text, slices.Clone(schema.BuiltInWorkflows), ""
	for _, file := range paths {
		names = append(names, workflowName(p, file))
		if base := filepath.Base(file); path.Base(pattern) == base || pattern == strings.TrimSuffix(base, path.Ext(base)) {
			meant = names[len(names)-1]
		}
	}
	if filter.Escape(pattern) != pattern {
		p.comparisons += 100 * len(names) // a real pattern is far dearer to match than a name
	}
	// Whether case matters is not known.
	if slices.ContainsFunc(names, func(name string) bool { return filter.Match(strings.ToLower(pattern), strings.ToLower(name)) }) {
		return
	}
	d := p.Report(site.Content(), "no workflow of this repository is named %q, so this never fires", clip(pattern))
	if slices.Contains(names, pattern) {
		meant, d.Message = pattern, fmt.Sprintf("%q is read as a pattern, which does not match that name", clip(pattern))
	} else if meant == "" {
		meant, _ = p.Closest(pattern, names)
	}
	if meant != "" {
		meant = filter.Escape(meant)
		d.Message += fmt.Sprintf("; did you mean `%s`?", clip(meant))
		d.Offer("Change to `"+clip(meant)+"`", edit.Set(p.Document, site.Node, meant))
	}
}
