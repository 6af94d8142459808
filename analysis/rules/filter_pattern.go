package rules

import (
	"fmt"

	"workflowls/analysis/edit"
	"workflowls/analysis/plan/filter"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "filter-pattern",
	Severity: Warning,
	Summary:  "A pattern of branches, tags or paths cannot match as meant.",
	Doc: "A pattern must match the whole short name of a ref, or the whole path from the repository's root. " +
		"It is neither a regular expression nor a shell glob: there are no braces, and `?` and `+` repeat the character before them. " +
		"A pattern that GitHub cannot read is an error.",
	Bad:  "on:\n  push:\n    branches: [refs/heads/main]\n    paths: [./src/**]",
	Good: "on:\n  push:\n    branches: [main]\n    paths: [src/**]",
	Check: func(p *Pass) {
		checkPatterns(p, schema.RefFilterRole, filter.Ref)
		checkPatterns(p, schema.PathFilterRole, filter.Path)
	},
})

func checkPatterns(p *Pass, role schema.Role, kind filter.Kind) {
	for site, pattern := range p.Texts(role) {
		if site.Template != nil {
			continue
		}
		for _, problem := range filter.Check(pattern, kind) {
			d := p.Report(site.Source(problem.Span), "%s", problem.Message)
			if problem.Invalid {
				d.As(Error)
			}
			if problem.Better != "" && filter.Check(problem.Better, kind) == nil {
				d.Offer(fmt.Sprintf("Change to %q", problem.Better), edit.Set(p.Document, site.Node, problem.Better))
			}
		}
	}
}
