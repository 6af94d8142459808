package rules

import (
	"maps"
	"slices"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "invalid-config",
	Severity: Warning,
	Summary:  "`.github/workflowls.yml` or an `ignore` comment has a mistake.",
	Doc: "A setting that is not understood would silently do nothing. `workflowls check` stops with exit status 2 on a wrong " +
		"configuration file; an editor shows the mistake at the top of each workflow.",
	Bad:  "- run: make # workflowls: ignore[unkown-key]",
	Good: "- run: make # workflowls: ignore[unknown-key]",
	Check: func(p *Pass) {
		for _, problem := range ConfigProblems(p.Config()) {
			p.Report(syntax.Span{}, "%s", problem)
		}
		for _, comment := range ignoreComments(p.Document) {
			for _, span := range comment.codes {
				if code := span.In(p.Text); Find(code) == nil {
					p.Suggest(p.Report(span, "there is no rule %q", code), code, Codes())
				}
			}
		}
	},
})

// Codes lists the codes of all rules.
func Codes() []string {
	codes := make([]string, len(registered))
	for i, rule := range registered {
		codes[i] = rule.Code
	}
	return codes
}

// ConfigProblems returns all that is wrong with a configuration, each with its file and line.
func ConfigProblems(config *workspace.Config) []string {
	problems := slices.Clone(config.Problems)
	for _, code := range slices.Sorted(maps.Keys(config.Rules)) {
		level := config.Rules[code]
		if _, ok := ParseSeverity(level.String()); !ok {
			problems = append(problems, config.Problem(level.Key.Span, "the level of a rule is %s", list(severityNames, "or")))
		}
		if Find(code) != nil {
			continue
		}
		problem := config.Problem(level.Key.Span, "there is no rule %q", code)
		if best, ok := Closest(code, Codes(), 3); ok {
			problem += "; did you mean \"" + best + "\"?"
		}
		problems = append(problems, problem)
	}
	return problems
}
