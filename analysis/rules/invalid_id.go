package rules

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-id",
	Severity: Error,
	Summary:  "A job's or step's id is malformed or used twice, or a variable's name cannot work.",
	Doc: "An id starts with a letter or `_`, goes on with letters, digits, `_` and `-`, has at most 99 characters, and does not " +
		"start with `__`. Step ids are unique within a job, case ignored. " +
		"An environment variable with `=` or a space in its name is a warning: no shell can read it.",
	Bad:  "- id: build.linux\n  run: make",
	Good: "- id: build-linux\n  run: make",
	Check: func(p *Pass) {
		for _, s := range p.Symbols {
			switch s.Kind {
			case workflow.JobID, workflow.StepID:
				checkID(p, s)
			case workflow.EnvVariable:
				if s.Defs[0].Writer == nil && strings.ContainsAny(s.Name, "= ") {
					p.Report(s.Defs[0].Span, "no shell can read a variable named %q", s.Name).As(Warning)
				}
			}
		}
	},
})

func checkID(p *Pass, s *workflow.Symbol) {
	switch first := s.Defs[0]; {
	case strings.Contains(s.Name, "${{"): // context-not-allowed
	case !expr.IsName(s.Name):
		p.Report(first.Span, "%q is not a valid id: start with a letter or _, and go on with letters, digits, _ and -", clip(s.Name))
	case strings.HasPrefix(s.Name, "__"):
		p.Report(first.Span, "ids that start with __ are reserved")
	case len(s.Name) > schema.MaxIDLength:
		p.Report(first.Span, "this id has %d characters, over GitHub's limit of %d", len(s.Name), schema.MaxIDLength)
	}
	if s.Kind == workflow.StepID {
		for _, again := range s.Defs[1:] {
			p.Report(again.Span, "the step id %q is already used on line %d", again.Name, p.Lines.Line(s.Defs[0].Start)+1).
				See(p.Path, s.Defs[0].Span, "the first one")
		}
	}
}
