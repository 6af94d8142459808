package rules

import (
	"math"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "out-of-range",
	Severity: Warning,
	Summary:  "A timeout or `max-parallel` is not a number that GitHub can honour.",
	Doc: "Both must be above zero. It is a hint that a step's timeout is counted in whole minutes up to 360, " +
		"and that GitHub's own runners stop a job after 360 minutes, `ubuntu-slim` after 15, whatever its timeout is.",
	Bad:  "timeout-minutes: 0",
	Good: "timeout-minutes: 30",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			parallel := job.Node.Get("strategy").Get("max-parallel")
			if jobs := positiveNumber(p, parallel); jobs != math.Trunc(jobs) {
				p.Report(parallel.Span, "`max-parallel` counts jobs, so it is a whole number")
			}
			timeout, limit := job.Node.Get("timeout-minutes"), float64(schema.MaxHostedMinutes)
			if strings.EqualFold(job.Node.Get("runs-on").String(), "ubuntu-slim") {
				limit = schema.MaxSlimMinutes
			}
			if positiveNumber(p, timeout) > limit && p.onHostedRunner(job) {
				p.Report(timeout.Span, "this runner stops a job after %v minutes, whatever its timeout is", limit).As(Hint)
			}
		}
		for _, step := range p.Steps {
			timeout := step.Node.Get("timeout-minutes")
			if minutes := positiveNumber(p, timeout); minutes > schema.MaxStepMinutes || minutes != math.Trunc(minutes) {
				p.Report(timeout.Span, "a step's timeout is a whole number of minutes, up to %d", schema.MaxStepMinutes).As(Hint)
			}
		}
	},
})

// positiveNumber returns a literal number, and reports one that is not above zero. It gives 0 for all else.
func positiveNumber(p *Pass, n *syntax.Node) float64 {
	if n == nil || n.Kind != schema.Number || p.Site(n).Shape == nil {
		return 0
	}
	if number := expr.FromScalar(n).Number(); number > 0 {
		return number
	}
	p.Report(n.Span, "`%s` must be above zero; to have no limit of your own, leave it out", n.Name())
	return 0
}
