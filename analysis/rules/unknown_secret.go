package rules

import (
	"workflowls/analysis/actions/github"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unknown-secret",
	Severity: Warning,
	Summary:  "The name of a secret or a configuration variable looks misspelled.",
	Doc: "These live in the settings, so any name may exist, and one that does not is empty. A name is reported when it is a near " +
		"miss of `GITHUB_TOKEN`, of a declared secret, or of a name that the file uses elsewhere. A reusable workflow that " +
		"declares secrets and reads another gets a hint, as that needs `secrets: inherit` or an environment.",
	Bad:  "- run: gh release list\n  env:\n    GH_TOKEN: ${{ secrets.GITHUB_TOEKN }}",
	Good: "- run: gh release list\n  env:\n    GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.Variable) {
			if !isSet(p, github.Variables, ref) {
				p.ReportUnknown(ref, "the variable %q is empty unless it is set under this very name", ref.Name)
			}
		}
		for ref := range p.Unresolved(workflow.Secret) {
			if isSet(p, github.Secrets, ref) {
				continue
			}
			d := p.ReportUnknown(ref, "the secret %q is empty unless it is set under this very name", ref.Name)
			job := ref.Site.Job
			if d.Code == "" && len(p.Secrets.All) > 0 && len(p.Triggers) == 1 && (job == nil || job.Node.Get("environment") == nil) {
				p.Report(ref.Span, "the secret %q is not declared, so only a caller with `secrets: inherit` provides it", ref.Name).As(Hint)
			}
		}
	},
})

// isSet reports whether GitHub has confirmed that the repository has the name.
func isSet(p *Pass, kind github.Setting, ref *workflow.Ref) bool {
	names, _ := p.SettingNames(kind, ref.Site.Job)
	return hasFold(names, ref.Name)
}
