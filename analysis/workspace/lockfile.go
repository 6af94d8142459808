package workspace

import (
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

// LockfilePath is where a repository keeps its lockfile, from its root.
const LockfilePath = ".github/workflows/actions.lock"

// Lockfile records the commit that runs for each action of the workflows that it lists. A nil one lists nothing.
type Lockfile struct {
	workflows, dependencies *syntax.Node
	Intact                  bool // no broken line may hide an entry
}

// Lockfile returns the repository's lockfile, or nil if it has none that can be read.
func (r *Repository) Lockfile() *Lockfile {
	if !r.Exists(LockfilePath) {
		return nil
	}
	src := r.load(r.Abs(LockfilePath))
	if src.err != nil {
		return nil
	}
	doc := src.document()
	return &Lockfile{doc.Root.Get("workflows"), doc.Root.Get("dependencies"), len(doc.Errors) == 0}
}

// Lists reports whether the lockfile governs a workflow, named from the repository's root.
func (l *Lockfile) Lists(workflowPath string) bool {
	return l != nil && l.workflows.Get(workflowPath) != nil
}

// Locks reports whether the lockfile fixes the commit of an action for a workflow. It never does for a called workflow.
func (l *Lockfile) Locks(workflowPath string, uses workflow.Uses) bool {
	if l == nil || uses.Form != workflow.Remote || uses.NamesWorkflow() {
		return false
	}
	for _, entry := range l.workflows.Get(workflowPath).List() {
		if locksAction(entry.Text, uses) {
			return true
		}
	}
	return false
}

// Commit returns the commit that runs for an action of a workflow, or "" if it is not locked.
func (l *Lockfile) Commit(workflowPath string, uses workflow.Uses) string {
	if !l.Locks(workflowPath, uses) {
		return ""
	}
	for _, dependency := range l.dependencies.Entries() {
		if locksAction(dependency.Name(), uses) {
			_, commit, _ := strings.Cut(dependency.Get("commit").String(), "-")
			return commit
		}
	}
	return ""
}

// locksAction reports whether an entry, `owner/repo@ref`, covers an action in any folder of that repository.
func locksAction(entry string, uses workflow.Uses) bool {
	locked := workflow.ParseUses(entry)
	return locked.Ref == uses.Ref && strings.EqualFold(locked.Repo, uses.Repo) && strings.EqualFold(locked.Owner, uses.Owner)
}
