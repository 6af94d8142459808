package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-context",
	Severity: Error,
	Summary:  "An expression starts with a name that is no context.",
	Doc:      "GitHub refuses the file. Text needs single quotes, a variable is read as `env.NAME`, and `true`, `false` and `null` are lower case.",
	Bad:      "- run: echo ${{ gihtub.sha }}",
	Good:     "- run: echo ${{ github.sha }}",
	Check: func(p *Pass) {
		for _, ref := range p.unresolved {
			if ref.Expr == nil || ref.Of != nil || ref.Symbol != nil {
				continue
			}
			d := p.Report(ref.Span, "there is no context %q", ref.Name)
			variables := p.EnvAt(ref.Site)
			lower := strings.ToLower(ref.Name)
			if variable, _ := variables.Find(ref.Name); variable != nil && ref.Site.Contexts.Has(schema.Env) && !ref.Expr.Accessed() {
				d.Meant("env." + ref.Name)
			} else if slices.Contains([]string{"true", "false", "null"}, lower) {
				d.Message += "; keywords are lower case"
				d.Repair("Change to "+lower, edit.Replace(d.Span, lower))
			} else if ref.Name == "insert" {
				d.Message = "${{ insert }} works only as a whole key of a mapping"
			} else if best, ok := p.Closest(ref.Name, ref.Site.Contexts.Names()); ok {
				d.Meant(best)
			} else if f := schema.FindFunction(ref.Name); f != nil {
				d.Message += "; to call the function, write " + f.Signature()
			} else if !ref.Expr.Accessed() {
				d.Message += "; text goes in single quotes"
				d.Offer("Put it in quotes", edit.Within(p.Document, ref.Site.Node, ref.Expr.Span, expr.Quote(ref.Name)))
			}
		}
	},
})
