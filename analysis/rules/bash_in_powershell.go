package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/matrix"
	"workflowls/analysis/script"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "bash-in-powershell",
	Severity: Warning,
	Summary:  "A script that runs under PowerShell is written as for Bash.",
	Doc: "Without `shell`, Windows runs a script with PowerShell. There `$NAME` is a variable of the script, and empty; the environment is `$env:NAME`. " +
		"Add `shell: bash`, which every one of GitHub's runners has, or write PowerShell.",
	Bad:  "runs-on: windows-latest\nsteps:\n  - run: echo \"MODE=fast\" >> $GITHUB_ENV",
	Good: "runs-on: windows-latest\nsteps:\n  - run: echo \"MODE=fast\" >> $GITHUB_ENV\n    shell: bash",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			for _, run := range step.Runs {
				if run.Shell == script.PowerShell {
					checkBashisms(p, step, run)
				}
			}
		}
	},
})

func checkBashisms(p *Pass, step *workflow.Step, run workflow.Run) {
	found := slices.Clip(run.Bashisms)
	env := p.EnvAt(p.Site(step.Code))
	var assigned map[string]bool
	for _, read := range run.Reads {
		if s, hidden := env.Find(read.Name); !read.Plain || s == nil || hidden || s.Name != read.Name || script.IsAutomatic(read.Name) {
			continue
		}
		if assigned == nil {
			assigned = map[string]bool{}
			for _, v := range run.Assigns {
				assigned[strings.ToUpper(v.Name)] = assigned[strings.ToUpper(v.Name)] || v.Plain
			}
		}
		if !assigned[strings.ToUpper(read.Name)] && !strings.HasPrefix(read.Name, "GITHUB_") && !strings.HasPrefix(read.Name, "RUNNER_") {
			found = append(found, script.EmptyInPowerShell(read))
		}
	}
	if len(found) == 0 {
		return
	}
	legs, runs := p.legsThatRun(step)
	if len(legs) == len(step.Legs) {
		legs = run.Legs
	} else {
		legs = slices.DeleteFunc(legs, func(leg *matrix.Leg) bool { return !slices.Contains(run.Legs, leg) })
	}
	if !runs || run.Legs != nil && len(legs) == 0 {
		return
	}
	jobs, byDefault := p.inJobs(step.Job, legs), step.Node.Get("shell") == nil
	for _, bashism := range found {
		d := p.Report(step.Code.Source(bashism.Span), "%s", bashism.Hint)
		if byDefault {
			d.Message = "this step runs under PowerShell" + jobs + ": " + d.Message + ", or add `shell: bash`"
			if !strings.Contains(strings.ToLower(step.Code.Text), "$env:") {
				d.Offer("Add `shell: bash`", edit.AddBefore(p.Document, step.Code, nil, edit.Pair{Key: "shell", Value: "bash"}))
			}
		}
		// PowerShell's spelling would break the jobs that run the script with another shell.
		if bashism.Better != "" && len(step.Runs) == 1 {
			d.Offer("Write it for PowerShell", edit.Within(p.Document, step.Code, bashism.Span, bashism.Better))
		}
	}
}
