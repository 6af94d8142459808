package rules

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "old-command",
	Severity: Warning,
	Summary:  "A script prints a workflow command that is disabled or deprecated.",
	Doc: "`set-env` and `add-path` fail the step, unless `ACTIONS_ALLOW_UNSECURE_COMMANDS` is set. `set-output` and `save-state` still work, and put a warning on each run. " +
		"Write to the files `$GITHUB_ENV`, `$GITHUB_PATH`, `$GITHUB_OUTPUT` and `$GITHUB_STATE` instead.\n\n" +
		"`stop-commands` fails with a token that is empty or easy to guess.",
	Bad:  "- run: echo \"::set-env name=MODE::fast\"",
	Good: "- run: echo \"MODE=fast\" >> \"$GITHUB_ENV\"",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			for _, run := range step.Runs {
				for _, command := range run.Commands {
					checkCommand(p, step, run.Shell, command)
				}
			}
		}
	},
})

func checkCommand(p *Pass, step *workflow.Step, shell script.Shell, command script.Command) {
	isSet := func(variable string) bool {
		env := p.EnvAt(p.Site(step.Code))
		found, _ := env.Find(variable)
		return found != nil
	}
	span, old := step.Code.Source(command.Span), schema.FindOldCommand(command.Name)
	if command.Name == "stop-commands" {
		token := strings.ToLower(command.Value.In(step.Code.Text))
		if (token == "" || token == "pause-logging" || slices.Contains(schema.Commands, token) || schema.FindOldCommand(token) != nil) && !isSet("ACTIONS_ALLOW_UNSECURE_STOPCOMMAND_TOKENS") {
			p.Report(span, "`stop-commands` fails the step with this token; use one that is unique to the run")
		}
	}
	if old == nil {
		return
	}
	d := p.Report(span, "`%s` is deprecated; write to $%s instead", old.Name, old.File)
	if old.Disabled && !isSet("ACTIONS_ALLOW_UNSECURE_COMMANDS") {
		d.Message = fmt.Sprintf("`%s` is disabled, and fails the step; write to $%s instead", old.Name, old.File)
	}
	d.Outdated = true
	if len(step.Runs) == 1 {
		d.Offer("Write to $"+old.File, redirectCommand(p, step.Code, shell, command, old.File))
	}
}

// redirectCommand turns `echo "::set-output name=x::v"` into `echo "x=v" >> "$GITHUB_OUTPUT"`.
func redirectCommand(p *Pass, code *syntax.Node, shell script.Shell, command script.Command, file string) []edit.Edit {
	redirect, prefix := ` >> "$`+file+`"`, ""
	if shell == script.PowerShell {
		redirect = " >> $env:" + file
	}
	if command.Name != "add-path" {
		prefix = command.KeySpan.In(code.Text) + "="
	}
	// Quotes inside the command would be left unbalanced, and a file has no %0A escapes.
	if !command.Alone || prefix == "=" || shell != script.Bash && shell != script.Sh && shell != script.PowerShell ||
		strings.ContainsAny(command.Span.In(code.Text), `"'`) || strings.Contains(code.Text, "%0A") || command.Span.End > command.Statement.End {
		return nil
	}
	if code.IsBlockScalar() {
		return append(edit.Within(p.Document, code, command.Span, prefix), edit.Insert(code.Source(command.Statement).End, redirect)...)
	}
	rest := syntax.Span{Start: command.Span.End, End: command.Statement.End}
	return edit.Within(p.Document, code, syntax.Span{Start: command.Span.Start, End: rest.End}, prefix+rest.In(code.Text)+redirect)
}
