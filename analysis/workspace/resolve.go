package workspace

import (
	"errors"
	"io/fs"
	"path"

	"workflowls/analysis/workflow"
)

// Resolve finds the action or workflow that a `uses` names, without waiting for the network.
func (r *Repository) Resolve(uses workflow.Uses, calledByJob bool) workflow.Target {
	if uses.Form == workflow.Remote {
		found := r.Snapshot.Actions.Lookup(uses)
		return workflow.Target{Interface: found.Interface, Exact: found.Exact, Missing: found.Missing != 0}
	}
	if calledByJob {
		return r.local(uses.Path)
	}
	for _, name := range actionNames {
		if target := r.local(path.Join(uses.Path, name)); !target.Missing {
			return target
		}
	}
	return workflow.Target{Missing: !r.Exists(path.Join(uses.Path, "Dockerfile")) && !r.Exists(path.Join(uses.Path, "dockerfile"))}
}

func (r *Repository) local(rel string) workflow.Target {
	file := r.Abs(rel)
	if !inside(r.Folder, file) {
		return workflow.Target{}
	}
	switch src := r.load(file); {
	case errors.Is(src.err, fs.ErrNotExist):
		return workflow.Target{Missing: true}
	case errors.Is(src.err, ErrOutside):
		return workflow.Target{}
	case src.err != nil:
		return workflow.Target{Problem: src.err.Error()}
	case !src.document().Root.IsMap():
		return workflow.Target{Path: file}
	default:
		// A broken line may hide a parameter.
		return workflow.Target{Interface: src.describe(), Path: file, Exact: len(src.document().Errors) == 0}
	}
}
