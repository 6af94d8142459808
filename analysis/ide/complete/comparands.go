package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// comparands offers the values with which it makes sense to compare an operand, which may be nil.
func (r *request) comparands(x *inExpression, other *expr.Node, spell func(text string) Item) {
	if other == nil {
		return
	}
	add := func(text, detail string, doc func() rich.Text) {
		if r.wants(text) {
			item := spell(text)
			item.Label, item.Kind, item.Detail, item.Doc = text, Value, detail, doc
			r.add(item)
		}
	}
	addValue := func(value expr.Value) {
		if value.Is(schema.Array) {
			value = expr.OneOf(append(slices.Clip(value.Items()), expr.Null)...)
		}
		for _, v := range value.Alternatives() {
			if v.Is(schema.Number|schema.Bool) && x.quote < 0 {
				r.add(Item{Label: v.Text(), Kind: Value, Insert: literal(v.Text())})
			} else if v.Is(schema.String | schema.Number) {
				add(v.Text(), "", nil)
			}
		}
	}
	ref := r.RefOf(other)
	if ref != nil && ref.Is("github.event_name") {
		r.eventNames(add)
		return
	}
	for _, c := range r.Cases(x.Job.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Expr(other) }) {
		for _, value := range c.Value.Alternatives() {
			addValue(value)
		}
	}
	if ref != nil && ref.Symbol != nil {
		for _, cell := range ref.Symbol.Cells {
			addValue(cell.Value)
		}
		for _, text := range ref.Symbol.Values() {
			add(text, "", nil)
		}
		r.likelyValues(ref, func(text, detail string) { add(text, detail, nil) })
	}
	for same := range r.sameOperands(x, other) {
		if parent := same.Parent; parent != nil && len(parent.Args) == 2 && (parent.IsEquality() || parent.Op == expr.Call && compares(parent.Name)) {
			for _, arg := range parent.Args {
				if arg.IsString() && !r.isTyped(same.site.Source(arg.Span)) {
					add(arg.Value.Text(), usedElsewhere, nil)
				}
			}
		}
	}
	if ref != nil && (ref.Holds == workflow.StepOutput || ref.Holds == workflow.JobOutput) && x.quote >= 0 {
		add("true", "", nil)
		add("false", "", nil)
	}
}

// eventNames offers the file's own events. The others follow once a letter is typed, as a trigger may be added next.
func (r *request) eventNames(add func(text, detail string, doc func() rich.Text)) {
	for _, trigger := range r.Triggers {
		if event := schema.Events.Field(trigger.Name); event != nil && event.Name != "workflow_call" {
			add(event.Name, "", prose(event.Doc))
		}
	}
	detail := ""
	if !r.AnyEvent() {
		if detail, r.Incomplete = "not an event of this workflow", true; r.typed() == "" {
			return
		}
	}
	for _, event := range schema.Events.Fields {
		// A called workflow sees its caller's event.
		if !event.Hidden && event.Name != "workflow_call" {
			add(event.Name, detail, prose(event.Doc))
		}
	}
}

// likelyValues offers what the file suggests for a name that may hold any text.
func (r *request) likelyValues(ref *workflow.Ref, add func(text, detail string)) {
	filters := func(key, prefix string) {
		for _, trigger := range r.Triggers {
			for _, pattern := range trigger.Config.Get(key).List() {
				if !strings.ContainsAny(pattern.Text, "*?+[!") {
					add(prefix+pattern.Text, "")
				}
			}
		}
	}
	switch {
	case ref.Symbol.Kind == workflow.Input && (ref.Symbol.Kinds.Has(schema.String) || ref.ViaEvent()):
		for _, def := range ref.Symbol.Defs {
			if text, ok := r.Literal(def.Node.Get("default")); ok {
				add(text, "default")
			}
			if def.Node.Get("type").String() == "boolean" {
				add("true", "")
				add("false", "")
			}
		}
	case ref.Is("github.ref"):
		filters("branches", "refs/heads/")
		filters("tags", "refs/tags/")
		for _, prefix := range []string{"refs/heads/", "refs/tags/", "refs/pull/"} {
			add(prefix, "")
		}
	case ref.Is("github.ref_name"), ref.Is("github.base_ref"):
		filters("branches", "")
	case ref.Is("github.repository"):
		add(r.Remote(), "this repository")
	case ref.Is("github.repository_owner"):
		owner, _, _ := strings.Cut(r.Remote(), "/")
		add(owner, "this repository's owner")
	}
}
