package rules

import (
	"fmt"

	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
)

var _ = vulnerability(&Rule{
	Code:     "script-injection",
	Severity: Warning,
	Summary:  "Text that an outsider chooses becomes part of a script.",
	Doc: "GitHub pastes the value of `${{ }}` into the script before the shell reads it, so a title such as `$(curl ...)` runs. " +
		"Put the value in `env`, and read the variable.\n\n" +
		"The text is followed through `env`, outputs, the matrix, functions, and local actions and workflows. " +
		"Where no outsider can get there, because of the triggers or a condition, the finding is a hint.",
	Bad:  "on: issues\njobs:\n  greet:\n    runs-on: ubuntu-latest\n    steps:\n      - run: echo \"${{ github.event.issue.title }}\"",
	Good: "on: issues\njobs:\n  greet:\n    runs-on: ubuntu-latest\n    steps:\n      - run: echo \"${ISSUE_TITLE}\"\n        env:\n          ISSUE_TITLE: ${{ github.event.issue.title }}",
	Check: func(p *Pass) {
		reported, holes := map[*workflow.Expression]*Diagnostic{}, map[*workflow.Step][]*workflow.Expression{}
		for _, f := range p.tainted() {
			if f.Sink != taint.Code || f.Event == "" && f.Hole == nil {
				continue
			}
			if d := reportInjection(p, f); f.Hole != nil {
				reported[f.Hole], holes[f.Step] = d, append(holes[f.Step], f.Hole)
			}
		}
		for step, all := range holes {
			move := moveToEnv(p, step, all)
			for _, hole := range move.holes {
				reported[hole].fix(move.Fix)
			}
		}
	},
})

func reportInjection(p *Pass, f taint.Finding) *Diagnostic {
	var d *Diagnostic
	switch {
	case f.Event == "":
		d = p.Report(f.Span, "this would paste %s into the script, although the triggers and conditions keep outsiders from it for now; pass it through env", f.Source.What).As(Hint)
	case f.Call != nil:
		d = p.Report(f.Span, "%s runs this as code, and %s; there, pass it to the script through env", clip(f.Call.UsesNode.Text), p.chosenBy(f))
	case f.Hole != nil:
		d = p.Report(f.Span, "this is pasted into the script as code, and %s; pass it through env", p.chosenBy(f))
	default:
		d = p.Report(f.Span, "this is evaluated as code, and %s; let the inner program read the variable itself", p.chosenBy(f))
	}
	return d.along(f.Trail)
}

func (p *Pass) chosenBy(f taint.Finding) string {
	when := "under"
	if p.Trigger(f.Event) == nil {
		when = "when the caller runs under an event such as"
	}
	return fmt.Sprintf("it holds %s, which an outsider can choose %s %s", f.Source.What, when, f.Event)
}

// along shows the way that untrusted text takes.
func (d *Diagnostic) along(trail []taint.Hop) *Diagnostic {
	for _, hop := range trail {
		d.See(hop.Path, hop.Span, hop.Message)
	}
	return d
}
