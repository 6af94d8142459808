package rules

import (
	"workflowls/analysis/actions/github"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-setting",
	Severity: Warning,
	Summary:  "The repository's settings lack this secret, variable or environment, and have one that is spelled almost so.",
	Doc: "A secret or a variable that does not exist is empty. An environment that does not exist is created, without the " +
		"secrets and the protection rules of the one that was meant.\n\n" +
		"This needs a token that may list the names, and a Git remote on that GitHub. " +
		"It leaves out actions and reusable workflows, which run with their caller's settings.",
	Check: func(p *Pass) {
		if !p.Snapshot.Actions.Online() || p.IsAction || p.Root.Get("on") == nil || p.Interface(p.Path).Callable {
			return
		}
		for site, name := range p.Texts(schema.EnvironmentRole) {
			if best, ok := p.slipOfSetting(name, github.Environments, nil); ok {
				p.Report(site.Content(), "%s has no environment %q, so GitHub makes one, without secrets or protection", p.Remote(), clip(name)).Meant(best)
			}
		}
		for kind, setting := range map[workflow.Kind]github.Setting{workflow.Secret: github.Secrets, workflow.Variable: github.Variables} {
			for ref := range p.Unresolved(kind) {
				best, ok := p.slipOfSetting(ref.Name, setting, ref.Site.Job)
				if !ok {
					continue
				}
				if _, reported := p.likelyMeant(ref); !reported {
					p.Report(ref.Span, "%s has no %s %q, so this is empty", p.Remote(), kind, ref.Name).Meant(best)
				}
			}
		}
	},
})

// slipOfSetting looks for a near miss in a list of GitHub's that is complete and lacks the name.
func (p *Pass) slipOfSetting(name string, kind github.Setting, job *workflow.Job) (string, bool) {
	names, complete := p.SettingNames(kind, job)
	if !complete || hasFold(names, name) {
		return "", false
	}
	return p.Slip(name, names)
}
