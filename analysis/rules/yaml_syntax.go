package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

var yamlSyntax = register(&Rule{
	Code:     "yaml-syntax",
	Severity: Error,
	Summary:  "The text is not valid YAML.",
	Doc:      "GitHub refuses the whole file. Each broken line is reported, and the rest of the file is still checked.",
	Bad:      "- run: echo result: done",
	Good:     "- run: 'echo result: done'",
	Check: func(p *Pass) {
		for _, e := range p.Errors {
			if e.Limit {
				continue
			}
			d := p.Report(e.Span, "%s", e.Message)
			if n := p.At(e.Start); n != nil && n.Broken && n.Value == nil && n.Style == syntax.Plain && n.Span == e.Span && e.Len() > 0 && !strings.ContainsAny(e.In(p.Text)[:1], `"'[{`) {
				d.Offer("Put it in quotes", edit.Replace(e.Span, edit.Quote(e.In(p.Text))))
			}
		}
	},
})
