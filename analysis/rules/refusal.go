package rules

import (
	"fmt"

	"workflowls/analysis/workspace"
)

// Refusal returns the first reason why GitHub does not accept a file, with its line, or "".
func Refusal(view *workspace.View) string {
	if len(view.Errors) > 0 { // even if the file's findings are turned off
		return fmt.Sprintf("line %d: %s", view.Lines.Line(view.Errors[0].Start)+1, view.Errors[0].Message)
	}
	for _, d := range Check(view) {
		// A severity that the repository has raised says nothing about GitHub.
		if d.Severity == Error && (Find(d.Code).Severity == Error || view.Config().Rules[d.Code] == nil) {
			return fmt.Sprintf("line %d: %s", view.Lines.Line(d.Start)+1, d.Message)
		}
	}
	return ""
}
