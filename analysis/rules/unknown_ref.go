package rules

import (
	"path"
	"strings"

	"workflowls/analysis/actions"
	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unknown-ref",
	Severity: Warning,
	Summary:  "The repository that `uses` names has no such ref, or no action or workflow at that path.",
	Doc: "A job with such a step fails as it starts. For a called workflow GitHub refuses the file, which is an error.\n\n" +
		"This needs proof from GitHub: the repository can be read, and lacks the ref or the path. A repository that cannot be " +
		"read may be private, and is never reported.",
	Check: func(p *Pass) {
		for call, owner := range p.Calls() {
			if call.Uses.Form != workflow.Remote || !call.Target.Missing || p.Lockfile().Locks(p.Rel(p.Path), call.Uses) {
				continue
			}
			var d *Diagnostic
			switch missing := p.Snapshot.Actions.Lookup(call.Uses).Missing; {
			case missing == actions.MissingRef:
				d = reportMissingRef(p, call)
			case missing == actions.MissingPath && !p.isAboutToPush(call.Uses):
				d = reportMissingPath(p, call)
			}
			if d != nil && owner.Step == nil {
				d.As(Error)
			}
		}
	},
})

// isAboutToPush reports whether a `uses` names this very repository, whose working copy has what GitHub still lacks.
func (p *Pass) isAboutToPush(uses workflow.Uses) bool {
	here := workflow.Uses{Form: workflow.Self, Path: uses.Path}
	return !uses.IsPinned() && strings.EqualFold(uses.Repository(), p.Remote()) && !p.Resolve(here, uses.NamesWorkflow()).Missing
}

func reportMissingRef(p *Pass, call *workflow.Call) *Diagnostic {
	uses, span := call.Uses, call.UsesNode.Source(call.RefSpan())
	if uses.IsPinned() {
		return p.Report(span, "%s has no such commit", uses.Repository())
	}
	d := p.Report(span, "%s has no tag or branch %q", uses.Repository(), clip(uses.Ref))
	refs := p.Snapshot.Actions.ConfirmRefs(uses)
	if !refs.Current {
		return d
	}
	var names []string
	for _, ref := range refs.NewestFirst() {
		if ref.Name == "v"+uses.Ref || "v"+ref.Name == uses.Ref {
			return d.Meant(ref.Name)
		}
		names = append(names, ref.Name)
	}
	if best, ok := p.Slip(uses.Ref, names); ok {
		return d.Meant(best)
	}
	if newest, ok := refs.Newest(); ok {
		d.Message += "; its newest version is " + newest.Name
		d.Offer("Change to "+newest.Name, edit.Within(p.Document, call.UsesNode, call.RefSpan(), newest.Name))
	}
	return d
}

func reportMissingPath(p *Pass, call *workflow.Call) *Diagnostic {
	uses, repository := call.Uses, repositorySpan(call)
	span := call.UsesNode.Source(syntax.Span{Start: repository.End + 1, End: call.RefSpan().Start - 1})
	if uses.Path == "" {
		span = call.UsesNode.Source(repository)
	}
	if uses.NamesWorkflow() {
		return p.Report(span, "%s has no %s at %s", uses.Repository(), uses.Path, clip(uses.Ref))
	}
	d := p.Report(span, "%s has no %s at %s", uses.Repository(), path.Join(uses.Path, "action.yml"), clip(uses.Ref))
	var others []string
	for _, folder := range p.Snapshot.Actions.Folders(uses) {
		if folder != "" && folder != uses.Path {
			others = append(others, folder)
		}
	}
	if best, ok := p.Closest(uses.Path, others); ok {
		return d.Meant(best)
	}
	if others != nil {
		d.Message += "; it has actions in " + some(others, "and")
	}
	return d
}
