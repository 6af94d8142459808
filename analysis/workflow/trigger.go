package workflow

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
	"workflowls/schema/payload"
)

// Trigger is an event listed under `on`.
type Trigger struct {
	Name   string
	Key    *syntax.Node // where the name is written
	Config *syntax.Node // its filters; nil unless `on` is a mapping
}

// Trigger returns the trigger for an event, or nil.
func (f *File) Trigger(name string) *Trigger {
	for _, t := range f.Triggers {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// AnyEvent reports whether the file may run under any event: it is an action, can be called, or its `on` is broken.
func (f *File) AnyEvent() bool { return f.events.Choices() == nil }

func (f *File) readTriggers() {
	on := f.Root.Get("on")
	if f.IsAction {
		on = nil
	}
	for _, name := range on.List() {
		f.Triggers = append(f.Triggers, &Trigger{Name: name.Text, Key: name})
	}
	for _, config := range on.Entries() {
		f.Triggers = append(f.Triggers, &Trigger{Name: config.Name(), Key: config.Key, Config: config})
	}

	var names []string
	for _, t := range f.Triggers {
		names = append(names, t.Name)
	}
	unsure := func(name string) bool { return name == "workflow_call" || schema.Events.Field(name) == nil }
	if len(names) > 0 && !slices.ContainsFunc(names, unsure) && f.Intact(on) {
		f.events = expr.OneOfStrings(names...)
	} else {
		f.events, names = expr.Unknown(schema.String), nil
		for _, event := range schema.Events.Fields {
			names = append(names, event.Name)
		}
	}
	for _, name := range names {
		if fields, ok := payload.Event(name); ok && !unsure(name) && !slices.Contains(f.payloads, fields) {
			f.payloads = append(f.payloads, fields)
		}
	}
}

// activity returns what github.event.action may be, given the `types` of each trigger.
func (f *File) activity() expr.Value {
	if f.AnyEvent() {
		return expr.Unknown(schema.String | schema.Null)
	}
	var values []expr.Value
	for _, t := range f.Triggers {
		fields, _ := payload.Event(t.Name)
		_, hasAction := fields.Get("action")
		types := t.Config.Get("types").List()
		switch {
		case !hasAction && !fields.Open():
			values = append(values, expr.Null)
		case len(types) > 0 && t.Name != "repository_dispatch":
			for _, name := range types {
				values = append(values, expr.String(name.Text))
			}
		case t.Name == "pull_request" || t.Name == "pull_request_target":
			values = append(values, expr.OneOfStrings(schema.DefaultPullRequestTypes...))
		default:
			values = append(values, expr.Unknown(schema.String|schema.Null))
		}
	}
	return expr.OneOf(values...)
}

// declareInterface declares the file's own inputs, secrets, outputs and variables.
// An input that both workflow_dispatch and workflow_call declare is one symbol.
func (f *File) declareInterface() {
	declarations := []*syntax.Node{f.Root}
	if !f.IsAction {
		on := f.Root.Get("on")
		declarations = []*syntax.Node{on.Get("workflow_dispatch"), on.Get("workflow_call")}
		f.declareKeys(&f.Secrets, Secret, on.Get("workflow_call").Get("secrets"))
		f.declareKeys(&f.Env, EnvVariable, f.Root.Get("env"))
	}
	for _, n := range declarations {
		f.declareKeys(&f.Inputs, Input, n.Get("inputs"))
		f.declareKeys(&f.Outputs, Output, n.Get("outputs"))
	}
	f.Inputs.open = f.Inputs.open || !f.IsAction && (f.Root.Get("on") == nil || !f.Intact(f.Root.Get("on")))
	for _, input := range f.Inputs.All {
		input.value = f.inputValue(input)
		input.Kinds = input.value.Kinds()
	}
}

// Event returns the event under which an input or a secret is declared; for an action's input, "".
func (d Def) Event() string { return d.Node.Parent.Parent.Name() }

// inputValue returns what `inputs.NAME` may be. A default is only one of the possibilities.
func (f *File) inputValue(input *Symbol) expr.Value {
	var values []expr.Value
	for _, def := range input.Defs {
		declared, options := def.Node.Get("type").String(), def.Node.Get("options").List()
		switch {
		case f.IsAction:
			return expr.Unknown(schema.String)
		case declared == "boolean":
			values = append(values, expr.Unknown(schema.Bool))
		case declared == "number" && def.Event() == "workflow_call":
			values = append(values, expr.Unknown(schema.Number))
		case declared == "choice" && len(options) > 0:
			for _, option := range options {
				values = append(values, expr.String(expr.FromScalar(option).Text()))
			}
			// Through the API, an optional choice without a default can be left out.
			if !def.Node.Get("required").IsTrue() && def.Node.Get("default") == nil {
				values = append(values, expr.String(""))
			}
		default:
			values = append(values, expr.Unknown(schema.String))
		}
	}
	if len(f.Triggers) > len(input.Defs) {
		values = append(values, expr.Null)
	}
	return expr.OneOf(values...)
}
