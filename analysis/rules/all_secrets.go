package rules

import "workflowls/analysis/expr"

var _ = vulnerability(&Rule{
	Code:     "all-secrets",
	Severity: Warning,
	Summary:  "`toJSON(secrets)` hands every secret to a step.",
	Doc: "It includes those of the organization, and any that are added later. One compromised action or dependency in the job then takes them all. " +
		"Name the secrets that the step needs.",
	Bad:  "- run: ./deploy\n  env:\n    SECRETS: ${{ toJSON(secrets) }}",
	Good: "- run: ./deploy\n  env:\n    DEPLOY_KEY: ${{ secrets.DEPLOY_KEY }}",
	Check: func(p *Pass) {
		for t, call := range p.Each(expr.Call) {
			if call.Calls("toJSON") && len(call.Args) == 1 {
				if ref := p.RefOf(call.Args[0]); ref.Is("secrets") && !ref.Hidden || ref.Is("secrets.*") && ref.Many {
					p.Report(t.Source(call.Span), "this hands every secret of the repository and its organization to the job; name the ones that it needs")
				}
			}
		}
	},
})
