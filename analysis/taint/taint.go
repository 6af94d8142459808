// Package taint follows text that outsiders can choose to the places where it becomes code.
//
// One trace reads a file in the order in which it runs, under one scenario: an event that an outsider causes.
// A local action or workflow is traced once for each scenario, with its parameters as the sources, and that
// summary then serves all its calls. So the work is linear, also for cycles and long chains.
package taint

import (
	"slices"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// Sink is what untrusted text can do at a place.
type Sink uint8

// The sinks.
const (
	Code       Sink = iota // it is part of a script, or a script evaluates it
	EnvFile                // it can set any variable through GITHUB_ENV
	SearchPath             // it becomes a folder of PATH
)

// Hop is one place that the text passes.
type Hop struct {
	Path string
	syntax.Span
	Message string
}

// Finding is untrusted text that reaches a sink.
type Finding struct {
	syntax.Span // where it enters the sink, or the call that leads there
	Sink        Sink
	Source      *schema.Source
	Event       string               // under which an outsider gets there; empty if there is none
	Trail       []Hop                // from the source on, without the finding's own place
	Step        *workflow.Step       // nil where a job calls a workflow
	Call        *workflow.Call       // set if the sink lies in the file that this calls
	Hole        *workflow.Expression // set if the sink is this expression, in a script of the file itself
}

// Find returns the findings of a file, one for each place and sink.
func Find(view *workspace.View) (found []Finding) {
	if !mentionsSource(view.File) {
		return nil
	}
	// Without a scenario all sources count and no guard does, so this finds every candidate.
	candidates := newTrace(view, &analysis{}).hits
	var scenarios []Scenario
	for _, hit := range candidates {
		for _, event := range hit.source.Events {
			s := Scenario{Event: event, Merged: hit.source.Merged}
			if !slices.Contains(scenarios, s) && (view.AnyEvent() || view.Trigger(event) != nil) {
				scenarios = append(scenarios, s)
			}
		}
	}
	type place struct {
		node *syntax.Node
		span syntax.Span
		sink Sink
	}
	seen := map[place]bool{}
	add := func(hits []hit, event string) {
		for _, h := range hits {
			if at := (place{h.node, h.Span, h.Sink}); !seen[at] {
				h.Source, h.Event, h.Trail = h.source, event, h.trail
				seen[at], found = true, append(found, h.Finding)
			}
		}
	}
	for _, s := range scenarios {
		if s.CanStart(view.File) {
			add(newTrace(view, &analysis{Scenario: s}).hits, s.Event)
		}
	}
	add(candidates, "")
	return found
}

// mentionsSource is the quick test that spares most files the analysis.
func mentionsSource(f *workflow.File) bool {
	for _, ref := range f.Refs {
		if ref.Of == nil && ref.Expr != nil && len(ref.Name) == len("github") && ref.Is("github") && carries(ref.Site) && len(sourcesAt(ref.Expr, nil)) > 0 {
			return true
		}
	}
	for _, step := range f.Steps {
		for _, run := range step.Runs {
			for i := range run.Reads {
				if run.Reads[i].Name == headRefVariable {
					return true
				}
			}
		}
	}
	return false
}

// carries reports whether a site's value can go anywhere, unlike a condition or a concurrency group.
func carries(site *workflow.Site) bool {
	return site.Role() != schema.ConditionRole && site.Name() != "concurrency" && site.Parent.Name() != "concurrency"
}

// CodeOf returns the scalars of a step that are run as code.
func CodeOf(step *workflow.Step) (code []*syntax.Node) {
	if step.Code != nil {
		return []*syntax.Node{step.Code}
	}
	return InputsOf(step, schema.CodeInputs)
}

// InputsOf returns the scalars that a step passes to those of the listed inputs that are its action's.
func InputsOf(step *workflow.Step, listed []schema.ActionInputs) (values []*syntax.Node) {
	if step.Uses.Form != workflow.Remote {
		return nil
	}
	for _, entry := range listed {
		if owner := len(step.Uses.Owner); owner < len(entry.Action) && entry.Action[owner] == '/' && step.Uses.Is(entry.Action) {
			for _, name := range entry.Inputs {
				if value := step.Input(name); value.IsScalar() {
					values = append(values, value)
				}
			}
		}
	}
	return values
}
