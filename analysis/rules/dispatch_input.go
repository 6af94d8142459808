package rules

import (
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "dispatch-input",
	Severity: Warning,
	Summary:  "An input of `workflow_dispatch` does not make the field that was meant.",
	Doc: "A `choice` needs `options`, and no other type reads them. A default must be one of the options, or have the input's type. " +
		"More than 25 inputs are an error.",
	Bad:  "on:\n  workflow_dispatch:\n    inputs:\n      level:\n        type: choice\n        options: [debug, info]\n        default: warn",
	Good: "on:\n  workflow_dispatch:\n    inputs:\n      level:\n        type: choice\n        options: [debug, info]\n        default: info",
	Check: func(p *Pass) {
		inputs := p.Root.Get("on").Get("workflow_dispatch").Get("inputs")
		if p.Site(inputs).Shape == nil {
			return
		}
		if count := len(inputs.Entries()); count > schema.MaxDispatchInputs {
			p.Report(inputs.Key.Span, "`workflow_dispatch` takes at most %d inputs, and has %d", schema.MaxDispatchInputs, count).As(Error)
		}
		for _, input := range inputs.Entries() {
			if p.Intact(input) {
				checkDispatchOptions(p, input)
				checkDispatchDefault(p, input)
			}
		}
	},
})

func checkDispatchOptions(p *Pass, input *syntax.Node) {
	declared, options := input.Get("type"), input.Get("options")
	switch isChoice := declared.String() == "choice"; {
	case isChoice && (options == nil || options.IsList() && len(options.Items) == 0):
		p.Report(input.Key.Span, "the choice %q has nothing to choose from; list its `options`", input.Name())
	case isChoice || options == nil:
	case declared == nil:
		p.Report(options.Key.Span, "`options` has no effect without `type: choice`").
			Offer("Add `type: choice`", edit.AddBefore(p.Document, options, nil, edit.Pair{Key: "type", Value: "choice"}))
	case p.Site(declared).Shape.Value(declared.Text) != nil:
		p.Report(options.Key.Span, "`options` has no effect on an input of type %s", declared.Text).
			Offer("Change the type to choice", edit.Set(p.Document, declared, "choice"))
	}
}

func checkDispatchDefault(p *Pass, input *syntax.Node) {
	fallback, declared := input.Get("default"), input.Get("type").String()
	if fallback.String() == "" || p.Site(fallback).Template != nil {
		return
	}
	if wanted := kindOfInput(declared); wanted != 0 && fallback.Kind != wanted {
		d := p.Report(fallback.Head(), "the default of a %s input must be %s, not %s", declared, wanted.Phrase(), fallback.Kind.Phrase())
		// The form shows a number as text in any case.
		if offerUnquoted(d, fallback, wanted) && wanted == schema.Number {
			d.As(Hint)
		}
	}
	var options []string
	for _, option := range input.Get("options").List() {
		options = append(options, expr.FromScalar(option).Text())
	}
	if declared == "choice" && options != nil && !slices.Contains(options, expr.FromScalar(fallback).Text()) {
		p.Suggest(p.Report(fallback.Content(), "the default %q is not one of the options", clip(fallback.Text)), fallback.Text, options)
	}
}
