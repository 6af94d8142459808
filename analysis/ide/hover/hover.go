// Package hover explains what stands at an offset: a key, a value, a name or a part of an expression.
package hover

import (
	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// At returns the explanation and the span that it is about. The text is empty if there is nothing to say.
func At(view *workspace.View, offset int) (rich.Text, syntax.Span) {
	n := view.At(offset)
	if !n.IsScalar() || n.Len() == 0 || !n.Contains(offset) {
		return nil, syntax.Span{}
	}
	site := view.Site(n)
	switch {
	case site.Template != nil:
		return template(view, site.Template, offset)
	case n.Value != nil:
		return key(view, site), n.Span
	}
	return value(view, site), n.Span
}

func key(view *workspace.View, site *workflow.Site) rich.Text {
	if site.Field == nil {
		return nil
	}
	value := view.Site(site.Value)
	text := name(view, site)
	switch {
	case text != nil:
	case value.Job != nil && value.Job.Matrix != nil && value.Job.Matrix.Node == value.Node:
		text = jobs(view.File, value.Job).Say(rich.Prose(site.Field.Doc))
	default:
		field := site.Field
		if mapping := view.Site(site.Parent); mapping.Shape.Marker == site.Text && field.Shape.Values != nil {
			field = mapping.Field.Shape.Field(site.Text) // with the values that select the other variants
		}
		text = describe.Key(site.Text, field, value.Contexts)
		if value.Role() == schema.ConditionRole && value.Template != nil {
			text = text.Then(wholeValue(view.File, value.Template))
		}
	}
	return text.Then(describe.Docs(describe.URL(view.File, describe.FieldsTo(view.File, site))))
}

func value(view *workspace.View, site *workflow.Site) rich.Text {
	if site.Shape == nil {
		return nil
	}
	switch site.Role() {
	case schema.UsesRole:
		return uses(view, site)
	case schema.CronRole, schema.ZoneRole:
		return schedule(site.Parent, view.Snapshot.Now)
	case schema.LabelRole:
		return label(view, site.Text)
	case schema.MatrixRole:
		return matrixValue(view, site)
	}
	path := describe.FieldsTo(view.File, site)
	if fixed := site.Shape.Value(site.Text); fixed != nil {
		return describe.Value(view.File, path, fixed)
	}
	if site.Role() == schema.ShellRole {
		return rich.Text{}.Say(rich.Prose("A custom shell. The runner puts the path of the script's file in the place of `{0}`.")).
			Then(describe.Docs(describe.URL(view.File, path)))
	}
	return name(view, site)
}

func label(view *workspace.View, text string) rich.Text {
	if known := schema.FindLabel(text); known != nil {
		return describe.Label(known, view.Snapshot.Today())
	}
	doc := "GitHub's own runners lack this label, so the job waits for a self-hosted or larger runner that has it."
	if view.Config().OwnsLabel(text) {
		doc = "The repository's configuration lists it as a label of its own runners."
	}
	return rich.Text{}.Say(rich.Code(text), rich.Plain(": runner label")).Say(rich.Plain(doc)).Then(describe.Docs(schema.RunnersURL))
}

// name describes the symbol that a whole scalar refers to or defines, if there is one.
func name(view *workspace.View, site *workflow.Site) rich.Text {
	s := symbolOf(view, site)
	if s == nil {
		return nil
	}
	heading := rich.Line{rich.Code(s.Name), rich.Plain(": " + s.Kind.String())}
	if s.Param != nil {
		if s.Param.Type != "" {
			heading[1] = rich.Plain(": " + s.Param.Type + " " + s.Kind.String())
		}
		heading = append(heading, rich.Plain(" of "), rich.Code(callOf(site).UsesNode.String()))
	}
	text := rich.Text{}.Say(heading...)
	switch {
	case s.Kind == workflow.MatrixKey:
		return text.Say(append(rich.Line{rich.Plain("Values: ")}, rich.Codes(describe.MatrixValues(s), maxRows)...)...)
	case s.Param == nil && site.Value.IsScalar() && site.Field != nil:
		return text.Say(rich.Prose(site.Field.Doc)) // its value stands right there
	}
	return text.Then(describe.Symbol(view.File, s))
}

func symbolOf(view *workspace.View, site *workflow.Site) *workflow.Symbol {
	if site.IsBlockScalar() || site.Role() == schema.ScriptRole {
		return nil
	}
	span := site.Content()
	if ref := view.RefAt(span.Start); ref != nil {
		return ref.Symbol
	}
	for _, s := range view.Symbols {
		for _, def := range s.Defs {
			if def.Span == span {
				return s
			}
		}
	}
	return nil
}

func callOf(site *workflow.Site) *workflow.Call {
	if site.Step != nil {
		return &site.Step.Call
	}
	return &site.Job.Call
}
