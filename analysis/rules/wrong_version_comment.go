package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/actions"
	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "wrong-version-comment",
	Severity: Information,
	Summary:  "The comment after a pinned commit names another version.",
	Doc: "The commit decides what runs, while reviewers and update tools read the comment. " +
		"A comment may be less precise than the tag: `# v4` fits v4.2.2.",
	Bad:  "- uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.1.0",
	Good: "- uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2",
	Check: func(p *Pass) {
		type claim struct {
			workflow.Uses
			version string
		}
		fine := map[claim]bool{}
		for call := range p.Calls() {
			if span, ok := p.VersionComment(call); ok && call.Uses.Form == workflow.Remote {
				if c := (claim{call.Uses, span.In(p.Text)}); !fine[c] {
					fine[c] = checkVersionComment(p, call, span)
				}
			}
		}
	},
})

func checkVersionComment(p *Pass, call *workflow.Call, span syntax.Span) (fine bool) {
	store, name, commit := p.Snapshot.Actions, span.In(p.Text), strings.ToLower(call.Uses.Ref)
	tagged := call.Uses
	if tagged.Ref = name; store.CatalogCommit(tagged) == commit {
		return true
	}
	claimed, ok := actions.ParseVersion(name)
	fits := func(refs actions.Refs) bool {
		return refs.Commit(name) == commit || slices.ContainsFunc(refs.VersionsOf(commit), func(tag string) bool {
			version, _ := actions.ParseVersion(tag)
			return claimed.Covers(version) || version.Covers(claimed) && !refs.HasTag(name)
		})
	}
	refs := store.Refs(call.Uses)
	if !ok || fits(refs) {
		return true
	}
	versions := refs.VersionsOf(commit)
	// A floating tag leaves untagged commits behind, and a number that is no tag may be that of a tool.
	if len(versions) == 0 && (len(claimed.Numbers) < 3 || !refs.HasTag(name)) || !refs.HasTag(name) && name[0] != versions[0][0] {
		return true
	}
	if len(versions) == 0 || !refs.HasTag(name) {
		// The list may be older than a tag, and a pin may be the id of an annotated tag.
		if refs = store.ConfirmRefs(call.Uses); !refs.Current {
			return true
		}
		if len(versions) == 0 {
			commit = store.CommitOf(call.Uses)
		}
		if versions = refs.VersionsOf(commit); commit == "" || fits(refs) {
			return true
		}
	}
	d := p.Report(span, "this commit is not %s, and has no version tag", name)
	if len(versions) > 0 {
		d.Message = "this commit is " + versions[0] + ", not " + name
		d.Offer("Change the comment to "+versions[0], edit.Replace(span, versions[0]))
	}
	return false
}
