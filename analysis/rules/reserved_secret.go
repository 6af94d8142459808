package rules

var _ = register(&Rule{
	Code:     "reserved-secret",
	Severity: Warning,
	Summary:  "A reusable workflow declares a secret named `GITHUB_TOKEN`.",
	Doc:      "GitHub is reported to refuse the name. A called workflow has `secrets.GITHUB_TOKEN` without declaring it; give another token another name.",
	Bad:      "on:\n  workflow_call:\n    secrets:\n      github_token:",
	Good:     "on: workflow_call",
	Check: func(p *Pass) {
		if secret := p.Root.Get("on").Get("workflow_call").Get("secrets").Find("GITHUB_TOKEN"); secret != nil {
			p.Report(secret.Key.Content(), "the secret name %q is reserved; the workflow has that token without declaring it", secret.Name())
		}
	},
})
