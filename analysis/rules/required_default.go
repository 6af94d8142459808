package rules

import "workflowls/analysis/edit"

var _ = register(&Rule{
	Code:     "required-default",
	Severity: Hint,
	Summary:  "A required input of a reusable workflow has a default, which never applies.",
	Doc:      "Every caller must pass a required input, even one with a default. Drop one of the two.",
	Bad:      "on:\n  workflow_call:\n    inputs:\n      target: {type: string, required: true, default: all}",
	Good:     "on:\n  workflow_call:\n    inputs:\n      target: {type: string, default: all}",
	Check: func(p *Pass) {
		for _, input := range p.Root.Get("on").Get("workflow_call").Get("inputs").Entries() {
			if fallback, required := input.Get("default"), input.Get("required"); fallback != nil && required.IsTrue() {
				p.Report(fallback.Key.Span, "this default never applies, as callers must pass the required input %q", input.Name()).
					Offer("Make the input optional", edit.Value(required, "false")).
					Offer("Remove the default", edit.Remove(p.Document, fallback)).Unused = true
			}
		}
	},
})
