package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

var _ = register(&Rule{
	Code:     "filter-conflict",
	Severity: Error,
	Summary:  "A filter stands beside its `-ignore` twin.",
	Doc:      "GitHub refuses the file. Keep the positive filter, and end it with the ignored patterns, each after a `!`.",
	Bad:      "on:\n  push:\n    paths: [src/**]\n    paths-ignore: ['**.md']",
	Good:     "on:\n  push:\n    paths: [src/**, '!**.md']",
	Check: func(p *Pass) {
		for _, trigger := range p.Triggers {
			for _, ignored := range trigger.Config.Entries() {
				name, isTwin := strings.CutSuffix(ignored.Name(), "-ignore")
				if !isTwin || p.Site(ignored).Field == nil {
					continue
				}
				if kept := trigger.Config.Get(name); kept != nil {
					p.Report(ignored.Key.Span, "`%s` cannot stand beside `%s`; list its patterns there, each after a `!`", ignored.Name(), name).
						See(p.Path, kept.Key.Span, "`"+name+"` is here").
						Offer("Merge into `"+name+"`", mergeTwins(p, kept, ignored))
				}
			}
		}
	},
})

func mergeTwins(p *Pass, kept, ignored *syntax.Node) (edits []edit.Edit) {
	if !kept.IsList() || len(kept.Items) == 0 || kept.Copied {
		return nil
	}
	for _, pattern := range ignored.List() {
		if isNegation(pattern) {
			return nil
		}
		edits = append(edits, edit.Append(p.Document, kept, "!"+pattern.Text)...)
	}
	return append(edits, edit.Remove(p.Document, ignored)...)
}
