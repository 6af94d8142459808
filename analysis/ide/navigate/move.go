package navigate

import (
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// Move is a file or a folder that is about to get another path.
type Move struct{ From, To string }

// AfterMoves returns the changes that keep each `uses` pointing at the workflows and actions that move.
// The changes name files by the paths that they have before the moves.
func AfterMoves(snapshot *workspace.Snapshot, moves []Move) (changes []Change) {
	var roots []string
	for _, move := range moves {
		if root := snapshot.Root(move.From); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	for _, root := range roots {
		for _, v := range filesThatMention(snapshot.Repository(root), "./", `.\`, "$/") {
			var edits []edit.Edit
			done := map[syntax.Span]bool{}
			for call := range v.AllCalls {
				if span := call.UsesNode.Span; !done[span] {
					done[span], edits = true, append(edits, redirect(v, call, moves)...)
				}
			}
			if edits != nil {
				changes = append(changes, Change{v.Path, edits})
			}
		}
	}
	return changes
}

// redirect rewrites a `uses` whose file moves.
func redirect(v *workspace.View, call *workflow.Call, moves []Move) []edit.Edit {
	from := call.Target.Path
	to := moved(from, moves)
	if to == from || workspace.IsAction(from) != workspace.IsAction(to) {
		return nil
	}
	if workspace.IsAction(from) {
		from, to = filepath.Dir(from), filepath.Dir(to)
	}
	oldPath, newPath := v.Rel(from), v.Rel(to)
	if oldPath == newPath || !filepath.IsLocal(filepath.FromSlash(newPath)) {
		return nil
	}
	// What comes before the path in the repository stays: `./` or `$/`, and the folder of a checkout.
	text, _ := v.Literal(call.UsesNode)
	prefix, found := strings.CutSuffix(strings.TrimRight(strings.ReplaceAll(text, `\`, "/"), "/"), oldPath)
	if !found || !strings.HasSuffix(prefix, "/") {
		prefix = text[:len("./")]
	}
	if newPath == "." {
		newPath = ""
	}
	return edit.Set(v.Document, call.UsesNode, prefix+newPath)
}

func moved(path string, moves []Move) string {
	for _, move := range moves {
		if rest, ok := strings.CutPrefix(path, move.From); ok && (rest == "" || rest[0] == filepath.Separator) {
			return move.To + rest
		}
	}
	return path
}
