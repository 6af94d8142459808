package rules

var _ = register(&Rule{
	Code:     "bot-actor",
	Severity: Warning,
	Audit:    true,
	Summary:  "A condition trusts `github.actor` to be a bot.",
	Doc: "The actor is whoever acted last, and others can make a bot act. Here that gains an outsider nothing, because of the triggers or the rest of the condition; " +
		"where it does, `spoofable-guard` reports it. The author of a pull request is the safer test.",
	Bad:  "on: pull_request\njobs:\n  label:\n    if: github.actor == 'dependabot[bot]'\n    runs-on: ubuntu-latest\n    steps:\n      - run: make",
	Good: "on: pull_request\njobs:\n  label:\n    if: github.event.pull_request.user.login == 'dependabot[bot]'\n    runs-on: ubuntu-latest\n    steps:\n      - run: make",
	Check: func(p *Pass) {
		for check := range p.botChecks() {
			if check.spoofedUnder(p) == "" {
				check.report(p, "others can make "+check.bot+" the actor")
			}
		}
	},
})
