package rules

import (
	"fmt"
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "useless-exclude",
	Severity: Warning,
	Summary:  "An `exclude` entry removes nothing.",
	Doc: "GitHub says nothing, and runs the jobs that were meant to go. An entry must match the axes as they are written: a list " +
		"does not mean \"any of\", `true` is not `'true'`, and a job that `include` adds cannot be excluded.",
	Bad:  "strategy:\n  matrix:\n    node: [20, 22, 24]\n    mode: [debug, release]\n    exclude:\n      - node: [20, 22]\n        mode: debug",
	Good: "strategy:\n  matrix:\n    node: [20, 22, 24]\n    mode: [debug, release]\n    exclude:\n      - {node: 20, mode: debug}\n      - {node: 22, mode: debug}",
	Check: func(p *Pass) {
		for _, m := range p.Matrices() {
			if len(m.Exclude) == 0 || !m.Affordable() {
				continue
			}
			first := len(p.found)
			for i, entry := range m.Exclude {
				if m.Known && m.Removes[i] > 0 || len(p.found)-first == maxUselessExcludes {
					continue
				}
				if all := p.mismatches(m, entry); all != nil {
					reportUselessExclude(p, m, entry, all)
				}
			}
		}
	},
})

// maxUselessExcludes bounds the findings in one matrix, as explaining each takes a look at the whole axis.
const maxUselessExcludes = 200

func reportUselessExclude(p *Pass, m *workflow.Matrix, entry *matrix.Entry, all []mismatch) {
	x := all[0]
	d := p.Report(p.mark(x.Node), "this exclude entry removes nothing: ")
	if added := addedBy(p, m, x); added != nil {
		d.Message += fmt.Sprintf("only include gives %q this value, and include is applied after exclude", x.path)
		d.See(p.Path, added.Node.Head(), "include sets it here")
	} else if !p.explainSlip(d, entry, all) {
		d.Message += describeMismatch(p, x)
	}
	d.Offer("Remove the entry", edit.Remove(p.Document, entry.Node))
}

// addedBy returns the value under `include` that a whole value of an `exclude` entry fits, or nil.
func addedBy(p *Pass, m *workflow.Matrix, x mismatch) *matrix.Cell {
	for _, leg := range m.Legs {
		if cell := leg.Cell(x.path); leg.Added != nil && cell != nil && cell.Value.IsKnown() && p.fits(x.Node, []expr.Value{cell.Value}) {
			return cell
		}
	}
	return nil
}

func describeMismatch(p *Pass, x mismatch) string {
	switch {
	case x.all(schema.Null):
		return fmt.Sprintf("no value of the axis has %q", x.path)
	case x.IsScalar() && x.all(schema.Object):
		return fmt.Sprintf("the values of %q are mappings, so name one of their keys, such as %s", x.path, clip(x.values[0].String()))
	case !slices.ContainsFunc(x.values, func(v expr.Value) bool { return v.Is(schema.Collection) }) && len(x.texts()) > 0:
		return fmt.Sprintf("%q is never %s, only %s", x.path, clip(p.Evaluator().Node(x.Node).String()), some(x.texts(), "or"))
	}
	return fmt.Sprintf("no value of %q matches %s", x.path, clip(p.Evaluator().Node(x.Node).String()))
}
