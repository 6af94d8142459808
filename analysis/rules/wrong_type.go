package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "wrong-type",
	Severity: Error,
	Summary:  "A value is not of the type that its key takes.",
	Doc: "Where a string is wanted, any scalar will do. Where a boolean or a number is wanted, GitHub converts nothing: `'true'`, " +
		"`yes` and `'5'` are refused, and so is an empty value in the place of a mapping.\n\n" +
		"An expression of the wrong type is a warning, as it fails only when it is evaluated. " +
		"Outputs and variables are strings; `fromJSON` turns them into booleans and numbers.",
	Bad:  "- run: make\n  continue-on-error: 'true'",
	Good: "- run: make\n  continue-on-error: true",
	Check: func(p *Pass) {
		for i := range p.Sites {
			site := &p.Sites[i]
			if site.Shape == nil || site.Broken {
				continue
			}
			wanted := site.Shape.Kinds
			if wanted.Has(schema.String) {
				wanted |= schema.Scalar
			}
			if _, isLiteral := p.Literal(site.Node); site.Template != nil && !isLiteral {
				checkResultType(p, site, wanted)
			} else if !wanted.Has(site.Kind) && p.Intact(site.Node) {
				reportWrongType(p, site)
			}
		}
	},
})

func reportWrongType(p *Pass, site *workflow.Site) {
	wanted := site.Shape.Kinds &^ schema.Null
	d := p.Report(site.Head(), "%s must be %s, not %s", placeName(site), wanted.Phrase(), site.Kind.Phrase())
	switch text := strings.ToLower(site.Text); {
	case site.Shape.Lax && wanted == schema.Bool:
		d.As(Hint)
	case site.IsMap() && strings.HasPrefix(site.In(p.Text), "{{"):
		d.Message += "; an expression is written ${{ }}, with the dollar"
	case site.Kind == schema.Null:
		d.Message = placeName(site) + " is empty, and must be " + wanted.Phrase()
	case site.Kind != schema.String || site.IsBlockScalar():
	case wanted.Has(syntax.KindOf(site.Text)):
		d.Repair("Remove the quotes", edit.Replace(site.Span, site.Text))
	case wanted == schema.Bool && (text == "yes" || text == "on"):
		d.Repair("Change to true", edit.Replace(site.Span, "true"))
	case wanted == schema.Bool && (text == "no" || text == "off"):
		d.Repair("Change to false", edit.Replace(site.Span, "false"))
	case wanted == schema.Array && site.Shape.Item.Kinds.Has(schema.String):
		d.Offer("Make it a list", edit.Replace(site.Span, "["+edit.Spell(site.Text, true)+"]"))
	}
}

// fitsOrIsUnknown spares most expressions a look at each job. An object's keys still need one.
func fitsOrIsUnknown(kinds, wanted schema.Kinds) bool {
	return kinds == schema.Any || kinds.Only(wanted&^schema.Object|schema.Null)
}

// checkResultType leaves null to the rules on names and on the matrix, which know why a value is missing.
func checkResultType(p *Pass, site *workflow.Site, wanted schema.Kinds) {
	t := site.Template
	if site.Contexts == 0 || site.Role() == schema.ConditionRole || site.Role() == schema.MatrixRole {
		return
	}
	if site.Key == nil && site.Parent.IsList() {
		wanted |= schema.Array // it is spliced in
	}
	if !t.Whole && wanted.Has(schema.String) || t.Tree() != nil && fitsOrIsUnknown(p.Kinds(t.Tree()), wanted) {
		return
	}
	for _, c := range p.Cases(site.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Node(site.Node) }) {
		got := c.Value.Kinds() &^ schema.Null
		stray := slices.IndexFunc(c.Value.Keys(), func(key string) bool { return site.Shape.Field(key) == nil })
		switch {
		case got != 0 && !got.Has(wanted):
			d := p.Report(site.Head(), "%s must be %s, and this gives %s%s", placeName(site), site.Shape.Kinds.Phrase(), got.Phrase(), p.inJobs(site.Job, c.Legs)).As(Warning)
			if tree := t.Tree(); tree != nil && got == schema.String && !wanted.Has(schema.Collection) {
				d.Offer("Convert it with fromJSON()", edit.Within(p.Document, site.Node, tree.Outer, "fromJSON("+tree.In(t.Text)+")"))
			}
		case stray >= 0:
			p.Report(site.Head(), "%s has no key %q, and this gives one%s", placeName(site), c.Value.Keys()[stray], p.inJobs(site.Job, c.Legs)).As(Warning)
		default:
			continue
		}
		return
	}
}
