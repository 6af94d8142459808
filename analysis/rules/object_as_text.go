package rules

import (
	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "object-as-text",
	Severity: Warning,
	Summary:  "An object or an array is used as text.",
	Doc: "In a text, and in `format`, it becomes the word `Object` or `Array`; `startsWith` and `endsWith` are always false for it, " +
		"and so is `contains` for an object. Use `toJSON` or `join`, or read one of its members. A value that is always null is a hint.",
	Bad:  "- run: echo 'Runner ${{ runner }}'",
	Good: "- run: echo 'Runner ${{ toJSON(runner) }}'",
	Check: func(p *Pass) {
		for _, t := range p.Templates {
			for _, e := range t.Exprs {
				if !t.Whole && e.Err == nil && t.Contexts != 0 && t.Role() != schema.ConditionRole {
					checkPrinted(p, t, e.Tree, schema.Collection, "prints as just that word")
				}
			}
		}
		for t, call := range p.Each(expr.Call) {
			for i, arg := range call.Args {
				switch name := call.Function.Name; {
				case name == "format":
					checkPrinted(p, t, arg, schema.Collection, "prints as just that word")
				case name == "startsWith", name == "endsWith":
					checkPrinted(p, t, arg, schema.Collection, "makes "+name+"() false")
				case name == "contains" && i == 0:
					checkPrinted(p, t, arg, schema.Object, "makes contains() false")
					checkListOfObjects(p, t, arg)
				}
			}
		}
	},
})

func checkPrinted(p *Pass, t *workflow.Template, n *expr.Node, unfit schema.Kinds, effect string) {
	kinds := p.Kinds(n)
	if kinds == schema.Null && n.Parent == nil {
		p.Report(t.Source(n.Span), "this is always null, which prints as nothing").As(Hint)
	}
	if !kinds.Has(unfit) || kinds == schema.Any {
		return
	}
	for _, c := range p.Cases(t.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Expr(n) }) {
		if got := c.Value.Kinds() &^ schema.Null; got.Only(unfit) {
			p.Report(t.Source(n.Span), "this is an %s, which %s%s", got, effect, p.inJobs(t.Job, c.Legs)).
				Offer("Convert it with toJSON()", edit.Within(p.Document, t.Node, n.Span, "toJSON("+n.In(t.Text)+")"))
			return
		}
	}
}

// checkListOfObjects reports a search among the objects of a payload, such as the labels, rather than their names.
func checkListOfObjects(p *Pass, t *workflow.Template, n *expr.Node) {
	if ref := p.RefOf(n); ref != nil && ref.Symbol != nil && !ref.Many {
		if item := ref.Symbol.Item(); item != nil && item.Kinds&^schema.Null == schema.Object {
			p.Report(t.Source(n.Span), "this is an array of objects, which equal no text; search one of their fields, as in %s.*.name", clip(n.In(t.Text)))
		}
	}
}
