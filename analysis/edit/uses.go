package edit

import "workflowls/analysis/workflow"

// ChangeVersion moves a remote `uses` to a version. A pin moves to that version's commit, and its comment follows.
func ChangeVersion(f *workflow.File, call *workflow.Call, version, commit string) []Edit {
	if !call.Uses.IsPinned() {
		return Within(f.Document, call.UsesNode, call.RefSpan(), version)
	}
	edits, line := Within(f.Document, call.UsesNode, call.RefSpan(), commit), f.Lines.Around(call.UsesNode.Start)
	if claimed, ok := f.VersionComment(call); ok {
		return append(edits, Edit{claimed, version})
	}
	if comment, ok := f.Comment(f.Lines.Line(line.Start)); ok {
		return append(edits, Insert(comment.Start, "# "+version+" ")...)
	}
	if line.End == call.UsesNode.End {
		return append(edits, Insert(line.End, " # "+version)...)
	}
	return edits
}
