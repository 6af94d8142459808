package rules

var _ = register(&Rule{
	Code:     "all-excluded",
	Severity: Warning,
	Summary:  "`exclude` removes every job of a matrix.",
	Doc: "That does not skip the job. By the runner's source it runs once with every matrix value null, " +
		"and fails if it needs one. To turn a job off, use `if`.",
	Bad:  "strategy:\n  matrix:\n    node: [24]\n    mode: [debug, release]\n    exclude:\n      - node: 24",
	Good: "strategy:\n  matrix:\n    node: [24]\n    mode: [debug, release]\n    exclude:\n      - {node: 24, mode: debug}",
	Check: func(p *Pass) {
		for _, m := range p.Matrices() {
			if len(m.Legs) != 1 || m.Legs[0].Cells != nil || len(m.Faults) > 0 {
				continue
			}
			at := m.Node.Key.Span
			if exclude := m.Node.Get("exclude"); exclude != nil {
				at = exclude.Key.Span
			}
			p.Report(at, "exclude removes every combination, which leaves no job with matrix values")
		}
	},
})
