package rules

import (
	"cmp"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unset-variable",
	Severity: Warning,
	Summary:  "A script reads a variable that only another step's `env` sets.",
	Doc:      "A step's `env` ends with that step, so the variable is empty here. Repeat it, or move it to the job's `env`.",
	Bad:      "- run: make \"$TARGET\"\n  env:\n    TARGET: dist\n- run: ls \"$TARGET\"",
	Good:     "env:\n  TARGET: dist\nsteps:\n  - run: make \"$TARGET\"\n  - run: ls \"$TARGET\"",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			// A caller's `env`, or an image, may set any variable.
			if p.IsAction || job.Node.Get("container") != nil || !p.Intact(job.Node) {
				continue
			}
			var private map[string]*workflow.Symbol
			for _, step := range job.Steps {
				for _, variable := range step.Env.All {
					if private == nil {
						private = map[string]*workflow.Symbol{}
					}
					private[variable.Name] = cmp.Or(private[variable.Name], variable)
				}
			}
			for _, step := range job.Steps {
				if private != nil && len(step.Runs) > 0 && !job.HidesExports(step) {
					checkShellReads(p, step, private)
				}
			}
		}
	},
})

func checkShellReads(p *Pass, step *workflow.Step, private map[string]*workflow.Symbol) {
	run, code := step.Runs[0], step.Code
	var seen []string
	for _, read := range run.Reads {
		owner := private[read.Name]
		if owner == nil || read.Plain || step.Env.Find(read.Name) != nil || slices.Contains(seen, read.Name) || len(seen) > 100 {
			continue
		}
		seen = append(seen, read.Name)
		env, value := p.EnvAt(p.Site(code)), owner.Defs[0].Node
		if found, _ := env.Find(read.Name); found != nil || hasComputedEnv(p, step) || mayBeInherited(read.Name) || !needsValue(run, code.Text, read) {
			continue
		}
		d := p.Report(code.Source(read.Span), "%s is empty here: only the `env` of the step %q sets it", read.Name, clip(owner.Step.Title())).
			See(p.Path, owner.Defs[0].Span, "it is set for that step alone")
		if value.IsScalar() && !strings.Contains(value.Text, "steps.") {
			d.Offer("Set it for this step too", edit.Add(p.Document, step.Node, []string{"env"}, edit.Pair{Key: read.Name, Value: value.String()}))
		}
	}
}

func hasComputedEnv(p *Pass, step *workflow.Step) bool {
	return slices.ContainsFunc([]*syntax.Node{step.Node, step.Job.Node, p.Root}, func(owner *syntax.Node) bool {
		return owner.Get("env") != nil && !p.lacksKey(owner.Get("env"), "")
	})
}

// mayBeInherited reports whether a name is of the kind that the machine, the runner or a setup action sets.
func mayBeInherited(name string) bool {
	return name != "GITHUB_TOKEN" && (strings.HasPrefix(name, "GITHUB_") || strings.HasPrefix(name, "RUNNER_") || strings.HasPrefix(name, "AWS_")) ||
		slices.ContainsFunc([]string{"PATH", "HOME", "ROOT", "FLAGS", "OPTS", "OPTIONS", "PREFIX"}, func(end string) bool { return strings.HasSuffix(name, end) }) ||
		slices.Contains([]string{"CI", "CC", "CXX", "USER", "SHELL", "LANG", "TERM", "TMP", "TEMP", "TMPDIR", "OS", "USERNAME", "VIRTUAL_ENV"}, name)
}

// needsValue reports whether a script counts on a variable from outside: it does not set it, load it, or give it a fallback.
func needsValue(run workflow.Run, text string, read script.Variable) bool {
	rest := strings.TrimPrefix(text[read.Span.End:], ":")
	hasFallback := strings.HasSuffix(text[:read.Span.Start], "{") && (strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+"))
	return run.Shell != script.Python && run.Shell != script.JavaScript && !hasFallback &&
		!slices.ContainsFunc(run.Assigns, func(v script.Variable) bool { return v.Name == read.Name }) &&
		!slices.ContainsFunc(run.Calls, func(c script.Call) bool { return slices.Contains([]string{".", "source", "eval"}, c.Args[0].Text) })
}
