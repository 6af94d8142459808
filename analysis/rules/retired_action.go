package rules

import (
	"cmp"

	"workflowls/analysis/actions"
	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "retired-action",
	Severity: Warning,
	Summary:  "GitHub has shut this version of an action down, or no longer supports it.",
	Doc: "A job that uses a version that is shut down fails as it starts, also at a pinned commit and through a composite action. " +
		"A version that still works but is deprecated is a hint. None of this applies to Enterprise Server.",
	Bad:  "- uses: actions/upload-artifact@v3\n  with:\n    path: dist",
	Good: "- uses: actions/upload-artifact@v7\n  with:\n    path: dist",
	Check: func(p *Pass) {
		if p.Snapshot.Actions.EnterpriseServer() {
			return
		}
		inner := newCallSearch(p, func(search *callSearch[*Related], callee *workspace.View) *Related {
			for _, step := range callee.Steps {
				if end := endOf(p, step.Uses); end != nil && end.Refused {
					return &Related{callee.Path, step.UsesNode.Content(), step.UsesNode.Text}
				} else if found := search.of(&step.Call); found != nil {
					return found
				}
			}
			return nil
		})
		for _, step := range p.Steps {
			if end := endOf(p, step.Uses); end != nil {
				successor := schema.CurrentMajor(step.Uses.Repository())
				d := p.Report(step.UsesNode.Content(), "this version of %s %s; use %s", step.Uses.Name(), end.Effect, successor)
				if d.Outdated = true; end.Harmless {
					d.As(Hint)
				}
				d.Offer("Change to "+successor, changeRef(p, &step.Call, successor))
			} else if found := inner.of(&step.Call); found != nil {
				p.Report(step.UsesNode.Content(), "this action uses %s, which GitHub has shut down, so the job fails", clip(found.Message)).
					See(found.Path, found.Span, "it is used here")
			}
		}
	},
})

// endOf returns what has become of the version of an action that runs, or nil if it is alive or unknown.
func endOf(p *Pass, uses workflow.Uses) *schema.ActionEnd {
	ends := schema.ActionEnds(uses.Owner, uses.Repo)
	if ends == nil || uses.Form != workflow.Remote {
		return nil
	}
	version := versionThatRuns(p, uses)
	for i, end := range ends {
		if version.Numbers != nil && version.Numbers[0] >= end.FromMajor && version.Compare(actions.Version{Numbers: end.Before, Suffix: "0"}) < 0 {
			return &ends[i]
		}
	}
	return nil
}

func versionThatRuns(p *Pass, uses workflow.Uses) actions.Version {
	if lock := p.Lockfile(); lock != nil {
		uses.Ref = cmp.Or(lock.Commit(p.Rel(p.Path), uses), uses.Ref)
	}
	if uses.IsPinned() {
		if names := p.Snapshot.Actions.Refs(uses).VersionsOf(uses.Ref); len(names) > 0 {
			uses.Ref = names[0]
		}
	}
	version, _ := actions.ParseVersion(uses.Ref)
	return version
}

// changeRef moves a `uses` to another tag. A pinned one stays pinned, and the version in its comment follows.
func changeRef(p *Pass, call *workflow.Call, tag string) []edit.Edit {
	if !call.Uses.IsPinned() {
		return edit.ChangeVersion(p.File, call, tag, "")
	}
	refs := p.Snapshot.Actions.Refs(call.Uses)
	commit := refs.Commit(tag)
	if commit == "" {
		return nil
	}
	return edit.ChangeVersion(p.File, call, append(refs.VersionsOf(commit), tag)[0], commit)
}
