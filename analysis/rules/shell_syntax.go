package rules

var _ = register(&Rule{
	Code:     "shell-syntax",
	Severity: Warning,
	Summary:  "A script is not valid bash or sh.",
	Doc: "GitHub accepts the file, and the step fails when the shell reaches the mistake.\n\n" +
		"Only a script whose shell is known to be bash or sh is read, and a mistake that the value of a `${{ }}` could mend is not reported.",
	Bad:  "- run: |\n    if [ -f go.mod ]; then\n      go test ./...",
	Good: "- run: |\n    if [ -f go.mod ]; then\n      go test ./...\n    fi",
	Check: func(p *Pass) {
		for _, step := range p.Steps {
			for _, run := range step.Runs {
				if run.Error != nil && !step.Code.Broken {
					p.Report(step.Code.Source(run.Error.Span), "the shell stops here%s: %s", p.inJobs(step.Job, run.Legs), run.Error.Message)
					break
				}
			}
		}
	},
})
