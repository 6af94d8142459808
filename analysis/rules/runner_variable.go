package rules

import (
	"slices"
	"strings"
	"sync"

	"workflowls/analysis/edit"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "runner-variable",
	Severity: Warning,
	Summary:  "A script misspells one of the runner's variables, or leaves out its `$`.",
	Doc:      "A misspelled variable is empty. Without the `$`, `>> GITHUB_OUTPUT` writes to a file of that name, and the output is never set.",
	Bad:      "- run: echo \"version=1\" >> \"$GITHUB_OUPUT\"",
	Good:     "- run: echo \"version=1\" >> \"$GITHUB_OUTPUT\"",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			for _, run := range step.Runs {
				for _, read := range run.Reads {
					checkRunnerVariable(p, step, run, read)
				}
				if run.Shell == script.Bash || run.Shell == script.Sh {
					checkBareFiles(p, step.Code)
				}
			}
		}
	},
})

var runnerVariables = sync.OnceValue(func() (names []string) {
	for _, context := range schema.AllContexts {
		for _, property := range context.Properties {
			if property.Variable {
				names = append(names, strings.ToUpper(context.Name+"_"+property.Name))
			}
		}
	}
	return append(names, "GITHUB_ACTIONS")
})

func checkRunnerVariable(p *Pass, step *workflow.Step, run workflow.Run, read script.Variable) {
	if name := read.Name; len(name) < len("RUNNER_OS")-1 || name[0] != 'G' && name[0] != 'R' || read.Plain || slices.Contains(runnerVariables(), name) {
		return
	}
	best, isSlip := p.Slip(read.Name, runnerVariables())
	if !isSlip || slices.ContainsFunc(run.Assigns, func(v script.Variable) bool { return v.Name == read.Name }) {
		return
	}
	defined := p.EnvAt(p.Site(step.Code))
	if own, _ := defined.Find(read.Name); own == nil {
		p.Report(step.Code.Source(read.Span), "the runner sets no variable %s", read.Name).Meant(best)
	}
}

func checkBareFiles(p *Pass, code *syntax.Node) {
	for at := 0; ; {
		i := strings.Index(code.Text[at:], ">>")
		if i < 0 {
			return
		}
		rest := strings.TrimLeft(code.Text[at+i+len(">>"):], ` "`)
		at = len(code.Text) - len(rest)
		for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"} {
			if after, ok := strings.CutPrefix(rest, name); ok && (after == "" || strings.ContainsAny(after[:1], "\" \n;")) {
				span := syntax.Span{Start: at, End: at + len(name)}
				p.Report(code.Source(span), "without a $, this writes to a file named %s, which the runner never reads", name).
					Offer("Add the $", edit.Within(p.Document, code, span, "$"+name))
			}
		}
	}
}
