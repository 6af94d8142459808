package rules

import (
	"slices"
	"strings"
	"sync"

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
		remote := sync.OnceValue(p.Remote)
		for site, name := range p.Texts(schema.EnvironmentRole) {
			if best, ok := p.slipOfSetting(name, p.settings(remote(), github.Environments, nil)); ok {
				p.Report(site.Content(), "%s has no environment %q, so GitHub makes one, without secrets or protection", remote(), clip(name)).Meant(best)
			}
		}
		for kind, setting := range map[workflow.Kind]github.Setting{workflow.Secret: github.Secrets, workflow.Variable: github.Variables} {
			for ref := range p.Unresolved(kind) {
				best, ok := p.slipOfSetting(ref.Name, p.settings(remote(), setting, ref.Site.Job))
				if !ok {
					continue
				}
				if _, reported := p.likelyMeant(ref); !reported {
					p.Report(ref.Span, "%s has no %s %q, so this is empty", remote(), kind, ref.Name).Meant(best)
				}
			}
		}
	},
})

// settings returns all names of a kind that a job, which may be nil, can read; nil unless the list is complete.
func (p *Pass) settings(repo string, kind github.Setting, job *workflow.Job) []string {
	if repo == "" {
		return nil
	}
	names, ok := p.Snapshot.Actions.Names(repo, kind, "")
	if !ok || job == nil || job.Node.Get("environment") == nil {
		return names
	}
	environment := job.Node.Get("environment")
	if environment.IsMap() {
		environment = environment.Get("name")
	}
	// Only for one that exists, or each keystroke in its name would cost a request.
	name, _ := p.Literal(environment)
	if containsFold(p.settings(repo, github.Environments, nil), name) {
		if own, ok := p.Snapshot.Actions.Names(repo, kind, name); ok {
			return slices.Concat(own, names)
		}
	}
	return nil
}

func (p *Pass) slipOfSetting(name string, names []string) (string, bool) {
	if containsFold(names, name) {
		return "", false
	}
	return p.Slip(name, names)
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
