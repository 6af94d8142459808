package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "truthy-string",
	Severity: Warning,
	Summary:  "A string that can be `'false'` is used as a test.",
	Doc: "Every string but the empty one is true, `'false'` included. Outputs, variables, action inputs and " +
		"`github.event.inputs` are all strings, so compare them with `'true'`.",
	Bad:  "- id: probe\n  run: echo ready=false >> \"$GITHUB_OUTPUT\"\n- run: make\n  if: steps.probe.outputs.ready",
	Good: "- id: probe\n  run: echo ready=false >> \"$GITHUB_OUTPUT\"\n- run: make\n  if: steps.probe.outputs.ready == 'true'",
	Check: func(p *Pass) {
		for _, ref := range p.Refs {
			n, t := ref.Expr, ref.Site.Template
			if n == nil || ref.Of == nil || n.Accessed() || !asTest(t, n) || ref.Hidden || t.HasError(n) || !mayBeFalseText(p, ref, 0) {
				continue
			}
			name := n.In(t.Text)
			// `x && x != 'false'` has thought of it.
			if strings.Count(t.Text[max(0, n.Start-200):min(len(t.Text), n.End+200)], name) > 1 {
				continue
			}
			span, better := n.Span, name+" == 'true'"
			if n.Parent != nil && n.Parent.Op == expr.Not {
				if span, better = n.Parent.Span, name+" != 'true'"; n.Parent.Parent != nil && n.Parent.Parent.Op < expr.And {
					better = "(" + better + ")"
				}
			}
			p.Report(t.Source(n.Span), "%s is a string, and 'false' counts as true; compare it with 'true'", clip(name)).
				Offer("Compare it with 'true'", edit.Within(p.Document, t.Node, span, better))
		}
	},
})

func isFalseText(v expr.Value) bool {
	return v.Is(schema.String) && strings.EqualFold(v.Text(), "false")
}

// mayBeFalseText looks for evidence that a reference can hold 'false', through at most a few hops.
func mayBeFalseText(p *Pass, ref *workflow.Ref, hops int) bool {
	if ref.Holds == workflow.StepOutput && ref.Of.Of.Symbol.Step != nil && ref.Of.Of.Symbol.Step.Uses.Is("dorny/paths-filter") {
		return ref.Name != "changes" && !strings.HasSuffix(ref.Name, "_files") && !strings.HasSuffix(ref.Name, "_count")
	}
	if ref.Symbol == nil || len(ref.Symbol.Defs) == 0 {
		return false
	}
	value := p.Value(ref.Expr)
	if !value.Kinds().Has(schema.String) || value.Choices() != nil {
		return slices.ContainsFunc(value.Choices(), isFalseText)
	}
	return slices.ContainsFunc(ref.Symbol.Defs[:min(len(ref.Symbol.Defs), 16)], func(def workflow.Def) bool {
		switch tree := p.Site(def.Node).Template.Tree(); {
		case def.Writer != nil:
			rest := strings.TrimLeft(p.Text[def.End:], `="' ,`)
			return strings.HasPrefix(rest, "false")
		case ref.Holds == workflow.Input:
			return isBooleanText(expr.String(def.Node.Get("default").String())) && !value.Kinds().Has(schema.Bool)
		case tree != nil && p.RefOf(tree) != nil && hops < 3:
			return mayBeFalseText(p, p.RefOf(tree), hops+1) || p.Kinds(tree) == schema.Bool
		}
		return ref.Holds == workflow.JobOutput && slices.ContainsFunc(expr.Concat(p.Evaluator().Node(def.Node)).Choices(), isFalseText)
	})
}
