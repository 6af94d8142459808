package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "idle-filter",
	Severity: Warning,
	Summary:  "A filter, or a negation in it, does not select what it seems to.",
	Doc: "A pattern with `!` only takes away from what the patterns before it match. " +
		"So a filter of nothing but negations matches nothing, and a negation before the first positive pattern has no effect.\n\n" +
		"Path filters are not applied to tags. An empty list, or a `paths-ignore` beside tags, is a hint.",
	Bad:  "on:\n  push:\n    paths: ['!docs/**']",
	Good: "on:\n  push:\n    paths-ignore: ['docs/**']",
	Check: func(p *Pass) {
		for _, trigger := range p.Triggers {
			for _, value := range trigger.Config.Entries() {
				switch role := p.Site(value).Role(); {
				case p.Site(value).Shape == nil || !p.Intact(value):
				case value.IsList() && len(value.Items) == 0:
					p.Report(value.Key.Span, "`%s` is an empty list; fill it or remove it", value.Name()).As(Hint)
				case role == schema.PathFilterRole && trigger.Name == "push" && onlyTags(trigger.Config):
					d := p.Report(value.Key.Span, "`%s` has no effect: only tags start this trigger, and paths are not checked for tags", value.Name())
					if value.Name() == "paths-ignore" {
						d.As(Hint)
					}
				case role == schema.PathFilterRole, role == schema.RefFilterRole:
					checkNegations(p, value)
				}
			}
		}
	},
})

func onlyTags(push *syntax.Node) bool {
	return push.Get("branches") == nil && push.Get("branches-ignore") == nil && (push.Get("tags") != nil || push.Get("tags-ignore") != nil)
}

func isNegation(pattern *syntax.Node) bool { return strings.HasPrefix(pattern.String(), "!") }

func checkNegations(p *Pass, value *syntax.Node) {
	patterns, name := value.List(), value.Name()
	positive := slices.IndexFunc(patterns, func(n *syntax.Node) bool { return !isNegation(n) })
	switch {
	case len(patterns) == 0:
	case positive >= 0:
		for _, pattern := range patterns[:positive] {
			p.Report(pattern.Content(), "this negation has no effect, as no pattern before it matches anything; move it below the patterns that it narrows")
		}
	case strings.HasSuffix(name, "-ignore"):
		p.Report(value.Key.Span, "`%s` has only negations, so it ignores nothing", name)
	default:
		d := p.Report(value.Key.Span, "`%s` has only negations, so it matches nothing; write `%[1]s-ignore`, or start with '**'", name)
		if value.Parent.Get(name+"-ignore") == nil && value.Alias() == "" {
			edits := edit.Set(p.Document, value.Key, name+"-ignore")
			for _, pattern := range patterns {
				edits = append(edits, edit.Set(p.Document, pattern, pattern.Text[1:])...)
			}
			d.Offer("Change to `"+name+"-ignore`", edits)
		}
	}
}
