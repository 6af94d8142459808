package rules

import (
	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "falsy-branch",
	Severity: Warning,
	Summary:  "In `test && a || b`, `a` is falsy, so the result is always `b`.",
	Doc:      "`||` takes over whenever its left side is `''`, `0`, `false` or null, even if the test holds. `case(test, a, b)` has no such trap.",
	Bad:      "env:\n  SUFFIX: ${{ github.ref_name == 'main' && '' || '-beta' }}",
	Good:     "env:\n  SUFFIX: ${{ case(github.ref_name == 'main', '', '-beta') }}",
	Check: func(p *Pass) {
		for t, and := range p.Each(expr.And) {
			or, value := and.Parent, and.Args[len(and.Args)-1]
			if or == nil || or.Op != expr.Or || or.Args[len(or.Args)-1] == and || value.Op != expr.Literal || value.Value.MayBe(true) ||
				t.Role() == schema.ConditionRole && value.Value.Is(schema.Bool) { // there, `&& false` is a switch
				continue
			}
			last := or.Args[len(or.Args)-1]
			d := p.Report(t.Source(value.Span), "%s is falsy, so `||` takes over and this branch is never the result", value.Value)
			if last.Op == expr.Literal && last.Value.Same(value.Value) && or.Args[len(or.Args)-2] == and {
				d.As(Hint)
			} else if len(or.Args) == 2 {
				test := syntax.Span{Start: and.Start, End: and.Args[len(and.Args)-2].Outer.End}.In(t.Text)
				if len(and.Args) > 2 || p.Kinds(and.Args[0]) != schema.Bool {
					test = "!!(" + test + ")"
				}
				d.Offer("Use case()", edit.Within(p.Document, t.Node, or.Span, "case("+test+", "+value.In(t.Text)+", "+last.Outer.In(t.Text)+")"))
			}
		}
	},
})
