package rules

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-shell",
	Severity: Warning,
	Summary:  "A step's shell cannot run its script.",
	Doc: "The built-in shells are `bash`, `sh`, `pwsh`, `python`, and on Windows `powershell` and `cmd`. " +
		"Anything else is a command line, which needs `{0}` where the script's file goes. The step fails otherwise.",
	Bad:  "- run: make\n  shell: bash -x",
	Good: "- run: make\n  shell: bash -x {0}",
	Check: func(p *Pass) {
		for _, site := range p.With(schema.ShellRole) {
			if !site.IsScalar() || site.Template == nil && schema.Shells.Value(site.Text) != nil {
				continue
			}
			for _, c := range p.Cases(site.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Node(site.Node) }) {
				for _, shell := range c.Value.Alternatives() {
					if shell.Is(schema.String) && shell.Text() != "" && schema.Shells.Value(shell.Text()) == nil && !strings.Contains(shell.Text(), "{0}") {
						reportUnknownShell(p, shell.Text(), p.originOf(shell.Text(), site.Node, c.Cells))
					}
				}
			}
		}
		for _, step := range p.Steps {
			if slices.ContainsFunc(step.Runs, func(run workflow.Run) bool { return run.Shell == script.PowerShell || run.Shell == script.Cmd }) {
				checkWindowsShell(p, step)
			}
		}
	},
})

func reportUnknownShell(p *Pass, shell string, at origin) {
	var names []string
	for _, value := range schema.Shells.Values {
		names = append(names, value.Name)
	}
	d := p.Report(at.span(), "%q is not a built-in shell", clip(shell))
	meant, isSlip := p.Slip(shell, names)
	if name := strings.TrimSuffix(shell, ".exe"); schema.Shells.Value(name) != nil {
		meant, isSlip = name, true
	}
	if isSlip && !slices.Contains([]string{"dash", "ash", "python2", "python3"}, shell) {
		d.Message += fmt.Sprintf("; did you mean %q?", meant)
	} else {
		meant = strings.TrimSpace(shell) + " {0}"
		d.Message += ", so it needs {0} where the script's file goes"
	}
	d.Offer(fmt.Sprintf("Change to %q", meant), p.respell(at, meant))
}

func checkWindowsShell(p *Pass, step *workflow.Step) {
	node := p.ShellNode(step)
	if node == nil || node.Text == "pwsh" {
		return
	}
	legs, runs := p.legsThatRun(step)
	if !runs {
		return
	}
	for _, c := range p.Cases(legs, func(e *workflow.Evaluator) expr.Value { return e.Node(node) }) {
		if shell := strings.ToLower(c.Value.Text()); c.Value.Is(schema.String) && (shell == "cmd" || shell == "powershell") {
			if systems := p.onSystems(step.Job, c.Legs, schema.Linux, schema.MacOS); systems != "" {
				at := p.originOf(c.Value.Text(), node, c.Cells)
				if d := p.Report(at.span(), "%s exists only on Windows, and fails on %s", shell, systems); shell == "powershell" {
					d.Offer("Change to pwsh", p.respell(at, "pwsh"))
				}
			}
		}
	}
}
