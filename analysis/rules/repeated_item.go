package rules

import (
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

var _ = register(&Rule{
	Code:     "repeated-item",
	Severity: Hint,
	Summary:  "A list of events, activity types, patterns or options holds an item twice.",
	Doc:      "The second one changes nothing, and may stand where another was meant.",
	Bad:      "on: [push, pull_request, push]",
	Good:     "on: [push, pull_request]",
	Check: func(p *Pass) {
		if p.IsAction {
			return
		}
		on := p.Root.Get("on")
		checkRepeatedItems(p, on)
		for _, config := range on.Entries() {
			for _, value := range config.Entries() {
				checkRepeatedItems(p, value)
			}
		}
		for _, input := range on.Get("workflow_dispatch").Get("inputs").Entries() {
			checkRepeatedItems(p, input.Get("options"))
		}
	},
})

func checkRepeatedItems(p *Pass, items *syntax.Node) {
	// After a negation, the same pattern may bring matches back.
	if !items.IsList() || len(items.Items) < 2 || slices.ContainsFunc(items.Items, isNegation) {
		return
	}
	seen := make(map[string]bool, len(items.Items))
	for _, item := range items.Items {
		if seen[item.Text] && item.String() != "" {
			p.Report(item.Written(), "%q is already in this list", clip(item.Text)).Repair("Remove it", edit.Remove(p.Document, item)).Unused = true
		}
		seen[item.Text] = true
	}
}
