package rules

import (
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "undeclared-input",
	Severity: Warning,
	Summary:  "An expression reads an input that this file does not declare.",
	Doc: "The expression gives null. In a called workflow, `github.event.inputs` belongs to the caller's event, " +
		"and what the caller passes is only in `inputs`.",
	Bad:  "on:\n  workflow_dispatch:\n    inputs:\n      level: {type: string}\nrun-name: Level ${{ inputs.levle }}",
	Good: "on:\n  workflow_dispatch:\n    inputs:\n      level: {type: string}\nrun-name: Level ${{ inputs.level }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.Input) {
			if d := p.ReportUnknown(ref, "no input %q is declared", ref.Name); len(d.Fixes) == 0 && hasFallback(ref) {
				d.As(Information)
			}
		}
		if p.Trigger("workflow_call") == nil && !p.IsAction {
			return
		}
		for _, ref := range p.Refs {
			if ref.Holds != workflow.Input || ref.Expr == nil || ref.Symbol == nil {
				continue
			}
			def := ref.Symbol.Defs[0]
			switch {
			case ref.ViaEvent() && def.Event() != "workflow_dispatch":
				reportEventInput(p, ref)
			case ref.Site.Job == nil && ref.Site.Name() == "default" && def.Event() == "workflow_call" && def.Node.End > ref.Start:
				p.Report(ref.Span, "%q is not declared above this default, so it may have no value yet", ref.Name).As(Hint)
			}
		}
	},
})

func reportEventInput(p *Pass, ref *workflow.Ref) {
	d := p.Report(ref.Span, "github.event.inputs belongs to the event that started the caller; the value passed here is inputs.%s", ref.Name)
	prefix := syntax.Span{Start: ref.Root().Expr.Start, End: ref.Of.Expr.End}
	d.Offer("Read it from `inputs`", edit.Within(p.Document, ref.Site.Node, prefix, "inputs"))
	declares := func(c workspace.Caller) bool { return c.Inputs.Find(ref.Name) != nil }
	if hasFallback(ref) || p.IsAction || slices.ContainsFunc(p.callers(), declares) {
		d.As(Hint)
	}
}
