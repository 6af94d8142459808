package rules

import "strings"

var _ = register(&Rule{
	Code:     "unsupported-anchor",
	Severity: Error,
	Summary:  "A YAML anchor stands where GitHub does not take one.",
	Doc:      "Anchors and aliases work in workflows, but the runner refuses them in `action.yml`. A `+` in an anchor's name is reported to be refused too.",
	Bad:      "-- action.yml --\nname: &name Build\ndescription: *name\nruns: {using: composite, steps: [{run: make, shell: bash}]}",
	Good:     "-- action.yml --\nname: Build\ndescription: Build\nruns: {using: composite, steps: [{run: make, shell: bash}]}",
	Check: func(p *Pass) {
		for _, anchor := range p.Anchors {
			if p.IsAction {
				p.Report(anchor.Span, "the runner refuses YAML anchors in an action; repeat the value instead")
			} else if strings.Contains(anchor.Name, "+") {
				p.Report(anchor.Span, "GitHub is reported to refuse a + in an anchor's name").As(Warning)
			}
		}
	},
})
