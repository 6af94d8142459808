package rules

var _ = register(&Rule{
	Code:     "unused-anchor",
	Severity: Hint,
	Summary:  "No alias refers to a YAML anchor.",
	Doc:      "The anchor does nothing. An alias may have been meant to use it.",
	Bad:      "- &build {run: make}",
	Good:     "- &build {run: make}\n- *build",
	Check: func(p *Pass) {
		for _, anchor := range p.Anchors {
			if len(anchor.Aliases) == 0 {
				p.Report(anchor.Span, "no alias refers to &%s", anchor.Name).Unused = true
			}
		}
	},
})
