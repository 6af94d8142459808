package rules

var yamlSyntax = register(&Rule{
	Code:     "yaml-syntax",
	Severity: Error,
	Summary:  "The text is not valid YAML.",
	Doc:      "GitHub refuses the whole file. Each broken line is reported, and the rest of the file is still checked.",
	Bad:      "- run: echo result: done",
	Good:     "- run: 'echo result: done'",
	Check: func(p *Pass) {
		for _, e := range p.Errors {
			if !e.Limit {
				p.Report(e.Span, "%s", e.Message)
			}
		}
	},
})
