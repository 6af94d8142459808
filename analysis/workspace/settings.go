package workspace

import (
	"slices"
	"strings"

	"workflowls/analysis/actions/github"
	"workflowls/analysis/workflow"
)

// SettingNames lists the secrets, variables or environments on GitHub that a job, which may be nil, can read.
// That takes a token, and the names arrive in the background; until all have, complete is false.
func (v *View) SettingNames(kind github.Setting, job *workflow.Job) (names []string, complete bool) {
	if !v.Snapshot.Actions.Online() || v.remote() == "" {
		return nil, false
	}
	names, complete = v.Snapshot.Actions.Names(v.remote(), kind, "")
	if job == nil || job.Node.Get("environment") == nil {
		return names, complete
	}
	// Only for an environment that exists, or each keystroke in its name would cost a request.
	environment, _ := v.Literal(job.Environment())
	existing, _ := v.SettingNames(github.Environments, nil)
	if !slices.ContainsFunc(existing, func(name string) bool { return strings.EqualFold(name, environment) }) {
		return names, false
	}
	own, arrived := v.Snapshot.Actions.Names(v.remote(), kind, environment)
	return slices.Concat(own, names), complete && arrived
}
