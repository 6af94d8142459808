package rules

import (
	"math"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "mixed-types",
	Severity: Warning,
	Summary:  "Two values of types that cannot be equal are compared.",
	Doc: "GitHub turns both sides into numbers, and the text `'true'` is no number, so `'true' == true` is false. Outputs, " +
		"variables, action inputs and `github.event.inputs` are strings; a workflow's boolean `inputs` are real booleans. " +
		"An object or an array equals no scalar. Where the same expression tests both spellings, the finding is a hint.",
	Bad:  "- id: probe\n  run: ./probe.sh\n- run: make\n  if: steps.probe.outputs.ready == true",
	Good: "- id: probe\n  run: ./probe.sh\n- run: make\n  if: steps.probe.outputs.ready == 'true'",
	Check: func(p *Pass) {
		for t, n := range p.Each(expr.Compare) {
			subject, literal, ok := againstLiteral(n)
			if ok && mixesTypes(p, subject, literal) {
				reportMixed(p, t, n, subject, literal)
			} else if a, b := p.Kinds(n.Args[0])&^schema.Null, p.Kinds(n.Args[1])&^schema.Null; !n.IsEquality() && (a == schema.Bool || b == schema.Bool) {
				p.Report(t.Source(n.Span), "`%s` takes a boolean as the number 0 or 1", n.Name).As(Hint)
			} else if !ok && n.IsEquality() && a|b == schema.Bool|schema.String && a != b && !a.Has(b) && a != 0 && b != 0 {
				p.Report(t.Source(n.Span), "a string is compared with a boolean, and 'true' does not equal true")
			}
		}
	},
})

func mixesTypes(p *Pass, subject, literal *expr.Node) bool {
	kinds, value := p.Kinds(subject)&^schema.Null, literal.Value
	if value.Is(schema.Bool) && kinds == schema.String {
		// A string that is only ever empty, '0' or '1' does compare as a boolean.
		choices := p.Value(subject).Choices()
		return choices == nil || slices.ContainsFunc(choices, isBooleanText)
	}
	return kinds == schema.Bool && value.Is(schema.String) && math.IsNaN(value.Number()) || kinds.Only(schema.Collection) && value.MayBe(true)
}

func isBooleanText(v expr.Value) bool {
	return v.Is(schema.String) && (strings.EqualFold(v.Text(), "true") || strings.EqualFold(v.Text(), "false"))
}

func reportMixed(p *Pass, t *workflow.Template, n, subject, literal *expr.Node) {
	kinds, text := p.Kinds(subject)&^schema.Null, strings.ToLower(literal.Value.Text())
	name := clip(subject.In(t.Text))
	d := p.Report(t.Source(literal.Span), "%s is an %s, which never equals %s", name, kinds, literal.Value)
	better := text
	switch {
	case kinds == schema.Bool && subject.Op == expr.Not:
		d.Message = "`!` is applied before the comparison, and its boolean never equals " + literal.Value.String() + "; use != or parentheses"
		return
	case kinds == schema.Bool && !isBooleanText(literal.Value):
		d.Message = name + " is a boolean, which never equals a word"
		return
	case kinds == schema.Bool:
		d.Message = name + " is a boolean, which never equals a word; compare it with " + better
	case kinds == schema.String:
		better = expr.Quote(text)
		d.Message = name + " is a string, and " + better + " does not equal " + text + "; compare it with " + better
	default:
		return
	}
	if n.Parent != nil && slices.ContainsFunc(n.Parent.Args[:min(len(n.Parent.Args), 16)], func(other *expr.Node) bool {
		return other != n && strings.Contains(other.In(t.Text), subject.In(t.Text))
	}) {
		d.As(Hint)
		return
	}
	d.Offer("Change to "+better, edit.Within(p.Document, t.Node, literal.Span, better))
}
