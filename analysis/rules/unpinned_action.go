package rules

import (
	"strings"

	"workflowls/analysis/actions"
	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unpinned-action",
	Severity: Warning,
	Audit:    true,
	Summary:  "An action or a called workflow is not pinned to a commit.",
	Doc: "Whoever controls its repository can move a tag or a branch, and their code then runs with the job's token and secrets. " +
		"Name the commit, and keep the version in a comment, which Dependabot and Renovate keep up to date. An action that the lockfile covers counts as pinned.\n\n" +
		"`--fix` pins a moving tag only when GitHub has just told where it points.",
	Bad:  "- uses: actions/checkout@v4.2.2",
	Good: "- uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2",
	Check: func(p *Pass) {
		lockfile, path := p.Lockfile(), p.Rel(p.Path)
		for call := range p.Calls() {
			if call.Uses.Form == workflow.Remote && !call.Uses.IsPinned() && !lockfile.Locks(path, call.Uses) {
				p.Report(call.UsesNode.Span, "%s can be moved to other code; pin it to a commit", clip(call.Uses.Ref)).fix(pin(p, call))
			}
		}
	},
})

func pin(p *Pass, call *workflow.Call) Fix {
	n, version := call.UsesNode, call.Uses.Ref
	refs := p.Snapshot.Actions.ConfirmRefs(call.Uses)
	commit := refs.Commit(version)
	if commit == "" || !strings.HasSuffix(n.Text, version) || n.IsBlockScalar() {
		return Fix{}
	}
	parsed, isVersion := actions.ParseVersion(version)
	fix := Fix{Safe: refs.Current || isVersion && len(parsed.Numbers) >= 3}
	// The comment stays true when the moving tag has moved on.
	if precise := refs.VersionsOf(commit); isVersion && len(precise) > 0 && strings.HasPrefix(precise[0], version) {
		version = precise[0]
	}
	pinned := *call
	pinned.Uses.Ref = commit
	fix.Title, fix.Edits = "Pin to the commit of "+version, edit.ChangeVersion(p.File, &pinned, version, commit)
	return fix
}
