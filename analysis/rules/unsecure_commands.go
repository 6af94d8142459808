package rules

import (
	"strings"

	"workflowls/analysis/workflow"
)

var _ = vulnerability(&Rule{
	Code:     "unsecure-commands",
	Severity: Warning,
	Summary:  "`ACTIONS_ALLOW_UNSECURE_COMMANDS` lets any line of the log change the environment.",
	Doc: "It brings back `::set-env` and `::add-path`, which the runner obeys wherever a step prints them: in a title, a file's text or a test's output. " +
		"Write to `$GITHUB_ENV` and `$GITHUB_PATH` instead, and update the actions that need it.",
	Bad:  "- run: echo \"::add-path::$HOME/bin\"\n  env:\n    ACTIONS_ALLOW_UNSECURE_COMMANDS: true",
	Good: "- run: echo \"$HOME/bin\" >> \"$GITHUB_PATH\"",
	Check: func(p *Pass) {
		for _, s := range p.Symbols {
			if s.Kind != workflow.EnvVariable || s.Name != "ACTIONS_ALLOW_UNSECURE_COMMANDS" {
				continue
			}
			for _, def := range s.Defs {
				value := p.Evaluator().Node(def.Node).Text()
				if def.Writer != nil {
					_, value, _ = strings.Cut(def.Node.Text[def.Node.Index(def.End):], "=")
					value = value[:min(len(value), len("true"))]
				}
				if strings.EqualFold(value, "true") {
					p.Report(def.Span, "with this, any text that a step prints can set variables and PATH, and so run code; write to GITHUB_ENV and GITHUB_PATH instead")
				}
			}
		}
	},
})
