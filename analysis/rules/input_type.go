package rules

import (
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "input-type",
	Severity: Error,
	Summary:  "A boolean or number input of a reusable workflow gets a value of another type.",
	Doc: "GitHub converts nothing here: `'true'` is no boolean, and neither is an output, which is always a string. " +
		"A wrong literal makes it refuse the file. A wrong result of an expression fails the run when the job is about to start, which is a warning.\n\n" +
		"Convert a string with `fromJSON(...)` or `... == 'true'`. An input is null when another event starts the run, so give it a fallback with `||`.",
	Bad:  "on:\n  workflow_call:\n    inputs:\n      draft:\n        type: boolean\n        default: 'false'",
	Good: "on:\n  workflow_call:\n    inputs:\n      draft:\n        type: boolean\n        default: false",
	Check: func(p *Pass) {
		for _, input := range p.Root.Get("on").Get("workflow_call").Get("inputs").Entries() {
			checkInputType(p, input.Get("default"), input.Name(), input.Get("type").String())
		}
		for _, job := range p.Jobs {
			if job.Target.Interface == nil {
				continue
			}
			for _, value := range job.Node.Get("with").Entries() {
				if param := workflow.FindParam(job.Target.Inputs, value.Name()); param != nil {
					checkInputType(p, value, param.Name, param.Type)
				}
			}
		}
	},
})

// kindOfInput returns the only kind that an input of a declared type takes; 0 if it takes any scalar.
func kindOfInput(declared string) schema.Kinds {
	switch declared {
	case "boolean":
		return schema.Bool
	case "number":
		return schema.Number
	}
	return 0
}

// offerUnquoted adds a fix, and reports true, if only its quotes keep a scalar from having the wanted kind.
func offerUnquoted(d *Diagnostic, value *syntax.Node, wanted schema.Kinds) bool {
	if syntax.KindOf(value.Text) != wanted || value.Written() != value.Span {
		return false
	}
	d.Repair("Remove the quotes", edit.Value(value, value.Text))
	return true
}

func checkInputType(p *Pass, value *syntax.Node, name, declared string) {
	wanted, site := kindOfInput(declared), p.Site(value)
	if wanted == 0 || !value.IsScalar() || site.Shape == nil {
		return
	}
	report := func(got schema.Kinds, when string) *Diagnostic {
		if got != schema.Null {
			got &^= schema.Null
		}
		return p.Report(value.Head(), "the input %q takes %s, and gets %s%s", name, wanted.Phrase(), got.Phrase(), when)
	}
	if site.Template == nil {
		if value.Kind == wanted {
			return
		}
		d := report(value.Kind, "")
		if offerUnquoted(d, value, wanted); value.Kind == schema.Null || site.Job != nil && !site.Job.Target.Exact {
			d.As(Warning)
		}
		return
	}
	// A condition on the job may keep the wrong ones among several possible values away.
	guarded := site.Job != nil && site.Job.Node.Get("if") != nil
	var got schema.Kinds
	var legs []*matrix.Leg
	when := ""
	for _, c := range p.Cases(site.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Node(value) }) {
		isWrong := func(v expr.Value) bool { return !v.Kinds().Has(wanted) }
		if all := c.Value.Alternatives(); isWrong(c.Value) {
			got, legs = got|c.Value.Kinds(), append(legs, c.Legs...)
		} else if i := slices.IndexFunc(all, isWrong); i >= 0 && !guarded {
			got, legs, when = got|all[i].Kinds(), append(legs, c.Legs...), " in some runs"
		}
	}
	if got.Has(schema.Scalar) {
		offerConversion(p, report(got, when+p.inJobs(site.Job, legs)).As(Warning), site.Template, got, wanted)
	}
}

func offerConversion(p *Pass, d *Diagnostic, t *workflow.Template, got, wanted schema.Kinds) {
	tree := t.Tree()
	if tree == nil || tree.Op != expr.Property && tree.Op != expr.Index {
		return
	}
	converted := tree.In(t.Text)
	switch kinds := p.Value(tree).Kinds(); {
	case got == schema.Null && wanted == schema.Bool:
		converted += " || false"
	case got == schema.Null:
		converted += " || 0"
	case !kinds.Only(schema.String | schema.Null):
		return
	case wanted == schema.Bool:
		converted += " == 'true'"
	case kinds.Has(schema.Null):
		converted = "fromJSON(" + converted + " || '0')"
	default:
		converted = "fromJSON(" + converted + ")"
	}
	d.Message += "; write `" + converted + "`"
	d.Offer("Change to `"+converted+"`", edit.Within(p.Document, t.Node, tree.Span, converted))
}
