package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/shellcheck"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "shellcheck",
	Severity: Warning,
	Summary:  "shellcheck has a comment on a bash or sh script.",
	Doc: "This needs `shellcheck` on your PATH. Its errors and warnings are warnings here; its notes are information, and its style advice hints. " +
		"Comments that come from a `${{ }}`, or from a variable that the workflow or the runner sets, are left out.\n\n" +
		"`# shellcheck disable=SC2086` works in a script. `.shellcheckrc` and `SHELLCHECK_OPTS` are not read, as they can make shellcheck open other files.",
	Check: func(p *Pass) {
		if !p.Snapshot.Settings.Shellcheck || !p.Snapshot.Shellcheck.Available() {
			return
		}
		steps, scripts := shellScripts(p)
		for i, findings := range p.Snapshot.Shellcheck.Findings(p.Path, scripts) {
			for _, f := range findings {
				if !p.explainedByEnv(steps[i], f) {
					reportShellcheck(p, steps[i], f)
				}
			}
		}
	},
})

// shellScripts returns the scripts to check, each with its step, and reports those that are over a limit.
func shellScripts(p *Pass) (steps []*workflow.Step, scripts []shellcheck.Script) {
	for _, step := range p.Steps {
		for _, run := range step.Runs {
			if run.Shell != script.Bash && run.Shell != script.Sh || run.Error != nil || step.Code.Broken {
				continue
			}
			if len(scripts) == shellcheck.MaxScripts {
				p.Report(step.Code.Head(), "shellcheck is not run from here on: the file is over the limit of %d scripts", shellcheck.MaxScripts).As(Information)
				return steps, scripts
			}
			if limit := shellcheck.Excess(step.Code.Text); limit != "" {
				p.Report(step.Code.Head(), "shellcheck is not run on this script: it is over the limit of %s", limit).As(Information)
				continue
			}
			steps = append(steps, step)
			scripts = append(scripts, shellcheck.Script{Text: step.Code.String(), Holes: p.Site(step.Code).Template.Holes(), POSIX: run.Shell == script.Sh})
		}
	}
	return steps, scripts
}

func reportShellcheck(p *Pass, step *workflow.Step, f shellcheck.Finding) {
	d := p.Report(step.Code.Source(f.Span), "SC%d: %s", f.Code, f.Message)
	switch {
	case f.Level == "style":
		d.As(Hint)
	case f.Level == "info", f.Code/1000 == 3: // the 3000s are about POSIX, and a container's sh is often bash
		d.As(Information)
	}
	changes := make([]edit.Edit, len(f.Fix))
	for i, r := range f.Fix {
		changes[i] = edit.Edit(r)
	}
	d.Offer("Apply shellcheck's fix", edit.WithinAll(p.Document, step.Code, changes))
}

// explainedByEnv reports whether shellcheck would be silent if it knew the step's environment.
func (p *Pass) explainedByEnv(step *workflow.Step, f shellcheck.Finding) bool {
	const unused, unquoted, misspelled, unassigned = 2034, 2086, 2153, 2154
	if f.Code != unused && f.Code != unquoted && f.Code != misspelled && f.Code != unassigned {
		return false
	}
	name, env := strings.Trim(f.In(step.Code.Text), "${}"), p.EnvAt(p.Site(step.Code))
	symbol, hidden := env.Find(name)
	if _, ok := schema.DefaultVariable(name); ok {
		return true
	}
	if symbol == nil || hidden {
		return f.Code == unassigned && env.Open
	}
	if f.Code != unquoted {
		return true
	}
	var values []expr.Value
	if len(symbol.Defs) == 1 && symbol.Defs[0].Writer == nil {
		values = p.Evaluator().Node(symbol.Defs[0].Node).Choices()
	}
	for _, value := range values {
		if value.Text() == "" || strings.ContainsAny(value.Text(), " \t\n*?[") {
			return false
		}
	}
	return values != nil
}
