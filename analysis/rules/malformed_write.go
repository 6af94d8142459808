package rules

import (
	"fmt"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
)

var _ = register(&Rule{
	Code:     "malformed-write",
	Severity: Warning,
	Summary:  "A script writes a line to `$GITHUB_OUTPUT` or `$GITHUB_ENV` that the runner does not read as meant.",
	Doc: "A line is `name=value`, or `name<<DELIMITER` followed by the value and a line with only the delimiter. Any other line fails the step. " +
		"The file is no shell script: `export`, and spaces before the `=`, become part of the name. `NODE_OPTIONS` cannot be set this way.",
	Bad:  "- run: echo \"export MODE=fast\" >> \"$GITHUB_ENV\"",
	Good: "- run: echo \"MODE=fast\" >> \"$GITHUB_ENV\"",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			for _, run := range step.Runs {
				for _, fault := range run.Malformed {
					p.Report(step.Code.Source(fault.Span), "%s", fault.Message)
				}
				for _, write := range run.Writes {
					checkWrittenName(p, step.Code, write)
				}
			}
		}
	},
})

func checkWrittenName(p *Pass, code *syntax.Node, write script.Write) {
	if write.File == script.Env && strings.EqualFold(write.Name, "NODE_OPTIONS") {
		p.Report(code.Source(write.Span), "the runner refuses to set NODE_OPTIONS through $GITHUB_ENV; put it under `env`")
	}
	if meant := strings.TrimSpace(strings.TrimPrefix(write.Name, "export ")); meant != write.Name && expr.IsName(meant) {
		d := p.Report(code.Source(write.Span), "this sets %q, not %q: the runner takes all before the = as the name", write.Name, meant)
		if write.Span.In(code.Text) == write.Name {
			d.Offer(fmt.Sprintf("Change to %q", meant), edit.Within(p.Document, code, write.Span, meant))
		}
	}
}
