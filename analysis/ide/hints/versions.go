package hints

import (
	"iter"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// remoteCalls yields the jobs and steps whose `uses`, written out within span, names another repository.
func remoteCalls(view *workspace.View, span syntax.Span) iter.Seq[*workflow.Call] {
	return func(yield func(*workflow.Call) bool) {
		goOn := func(call *workflow.Call) bool {
			n := call.UsesNode
			return call.Uses.Form != workflow.Remote || n.Copied || n.Broken || !n.Touches(span) || yield(call)
		}
		for _, job := range view.Jobs {
			if !goOn(&job.Call) {
				return
			}
			for _, step := range job.Steps {
				if !goOn(&step.Call) {
					return
				}
			}
		}
	}
}

func versionHints(view *workspace.View, call *workflow.Call) (all []Hint) {
	at, _ := after(view.Document, call.UsesNode)
	if call.Uses.IsPinned() {
		versions := view.Snapshot.Actions.Refs(call.Uses).VersionsOf(call.Uses.Ref)
		if claimed, ok := view.VersionComment(call); len(versions) > 0 && (!ok || claimed.In(view.Text) != versions[0]) {
			all = append(all, Hint{at, versions[0], "This commit is tagged " + versions[0] + "."})
		}
	}
	if update, ok := updateOf(view, call); ok {
		if claimed, ok := view.VersionComment(call); ok {
			at = view.Lines.Around(claimed.End).End
		}
		all = append(all, Hint{at, update.Version + " available", "There is a newer major version. A code action on this line updates to it."})
	}
	return all
}

// Update moves one `uses` to the newest major version. A pin stays a pin, and its comment follows.
type Update struct {
	Version string
	Edits   []edit.Edit
}

// Updates returns those of the `uses` values within a span.
func Updates(view *workspace.View, span syntax.Span) (all []Update) {
	for call := range remoteCalls(view, span) {
		if update, ok := updateOf(view, call); ok {
			all = append(all, update)
		}
	}
	return all
}

func updateOf(view *workspace.View, call *workflow.Call) (Update, bool) {
	store, uses := view.Snapshot.Actions, call.Uses
	claimed, commented := view.VersionComment(call)
	inUse := uses.Ref
	if uses.IsPinned() {
		inUse = claimed.In(view.Text)
		if versions := store.Refs(uses).VersionsOf(uses.Ref); len(versions) > 0 {
			inUse = versions[0]
		} else if !commented {
			return Update{}, false
		}
	}
	newer, ok := store.NewerMajor(uses, inUse)
	if !ok {
		return Update{}, false
	}
	return Update{newer.Name, edit.ChangeVersion(view.File, call, newer.Name, newer.Commit)}, true
}
