package rules

import (
	"path/filepath"

	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// maxCallees bounds the files that one search opens; GitHub's own limits are far lower.
const maxCallees = 100

// callSearch works something out for each workflow or local composite action that is reached through `uses`, once for each file.
type callSearch[T any] struct {
	pass    *Pass
	examine func(search *callSearch[T], callee *workspace.View) T
	results map[string]T
	stack   []string // the files being examined, outermost first
}

func newCallSearch[T any](p *Pass, examine func(*callSearch[T], *workspace.View) T) *callSearch[T] {
	return &callSearch[T]{pass: p, examine: examine}
}

// of returns the result for a call's target. It is the zero value for one that is unknown, uncertain, or part of a cycle.
func (s *callSearch[T]) of(call *workflow.Call) (result T) {
	path := call.Target.Path
	if call.Uses.Form == workflow.Remote && call.Uses.NamesWorkflow() {
		path = call.Uses.Name() + "@" + call.Uses.Ref
	}
	if path == "" || !call.Target.Exact || path == s.pass.Path || !call.Target.Callable && call.Target.Using != "composite" {
		return result
	}
	if known, ok := s.results[path]; ok || len(s.results) >= maxCallees || len(s.stack) > schema.MaxCallLevels {
		return known
	}
	if s.results == nil {
		s.results = map[string]T{}
	}
	s.results[path] = result
	if file := s.pass.CalledWorkflow(call); file != nil {
		s.stack = append(s.stack, path)
		result = s.examine(s, &workspace.View{File: file, Path: path})
		s.stack, s.results[path] = s.stack[:len(s.stack)-1], result
	}
	return result
}

// seeCallee adds a place in a called file, unless that was fetched from GitHub and so cannot be opened.
func (d *Diagnostic) seeCallee(place Related) {
	if filepath.IsAbs(place.Path) {
		d.Related = append(d.Related, place)
	}
}
