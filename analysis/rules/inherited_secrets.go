package rules

var _ = register(&Rule{
	Code:     "inherited-secrets",
	Severity: Warning,
	Audit:    true,
	Summary:  "`secrets: inherit` gives a called workflow every secret.",
	Doc:      "The caller no longer shows which secrets leave it, and a change in the called workflow can take any of them. Pass those that it needs by name.",
	Bad:      "uses: acme/shared/.github/workflows/deploy.yml@v1\nsecrets: inherit",
	Good:     "uses: acme/shared/.github/workflows/deploy.yml@v1\nsecrets:\n  key: ${{ secrets.DEPLOY_KEY }}",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			if secrets := job.Node.Get("secrets"); secrets.String() == "inherit" {
				p.Report(secrets.Span, "the called workflow gets every secret; pass the ones that it needs by name")
			}
		}
	},
})
