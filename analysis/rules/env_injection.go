package rules

import "workflowls/analysis/taint"

var _ = vulnerability(&Rule{
	Code:     "env-injection",
	Severity: Warning,
	Summary:  "Text that an outsider chooses is written to `GITHUB_ENV` or `GITHUB_PATH`.",
	Doc: "A line break in the text starts a new entry, such as `BASH_ENV` or `LD_PRELOAD`, which runs code in the next step; " +
		"a fixed delimiter does not help, as the text can hold it too. A folder in `GITHUB_PATH` replaces the programs of later steps.\n\n" +
		"Set the variable under `env` where it is needed, or write it with a random delimiter. A branch's name has no line break, and is not reported.",
	Bad: "on: issues\njobs:\n  triage:\n    runs-on: ubuntu-latest\n    steps:\n      - run: echo \"REPORT=$BODY\" >> \"$GITHUB_ENV\"\n" +
		"        env:\n          BODY: ${{ github.event.issue.body }}\n      - run: ./triage \"$REPORT\"",
	Good: "on: issues\njobs:\n  triage:\n    runs-on: ubuntu-latest\n    steps:\n      - run: ./triage \"$REPORT\"\n        env:\n          REPORT: ${{ github.event.issue.body }}",
	Check: func(p *Pass) {
		for _, f := range p.tainted() {
			if f.Sink == taint.Code || f.Event == "" {
				continue
			}
			subject := "this is written"
			if f.Call != nil {
				subject = clip(f.Call.UsesNode.Text) + " writes this"
			}
			if f.Sink == taint.EnvFile {
				p.Report(f.Span, "%s to GITHUB_ENV, where it can set variables that run code, and %s; use env, or a random delimiter", subject, p.chosenBy(f)).along(f.Trail)
			} else {
				p.Report(f.Span, "%s to GITHUB_PATH, where it decides which programs later steps run, and %s", subject, p.chosenBy(f)).along(f.Trail)
			}
		}
	},
})
