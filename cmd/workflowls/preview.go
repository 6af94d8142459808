package main

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
)

// newPreview returns the session of matrix, plan and graph, which need only the repository's own files.
func newPreview() (*session, error) {
	offline = true
	s, err := newSession()
	s.Settings.Shellcheck = false
	return s, err
}

// openWorkflow opens the file that matrix or graph shows. It refuses broken YAML, as part of the answer could be missing.
func openWorkflow(path string) (*workspace.View, error) {
	s, err := newPreview()
	if err != nil {
		return nil, err
	}
	s.makeRoom([]string{s.abs(path)})
	view, err := s.open(path)
	switch {
	case err != nil:
		return nil, err
	case len(view.Errors) > 0:
		return nil, fmt.Errorf("%s: %s", s.shown(view.Path), rules.Refusal(view))
	case view.IsAction || len(view.Jobs) == 0:
		return nil, fmt.Errorf("%s is not a workflow with jobs", s.shown(view.Path))
	}
	return view, nil
}

// show prints a result as JSON, or in one of its forms of text.
func show(format string, result any, texts map[string]func() string) error {
	if format == "json" {
		return writeJSON(os.Stdout, result)
	}
	if texts[format] == nil {
		return unknownFormat(format, slices.AppendSeq([]string{"json"}, maps.Keys(texts))...)
	}
	_, err := os.Stdout.WriteString(texts[format]())
	return err
}
