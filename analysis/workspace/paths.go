package workspace

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/workflow"
)

// IsWorkflow reports whether GitHub reads the file at path as a workflow.
func IsWorkflow(path string) bool {
	folder := filepath.Dir(path)
	return workflow.IsYAML(path) && filepath.Base(folder) == "workflows" && filepath.Base(filepath.Dir(folder)) == ".github" && !isSidecar(path)
}

// isSidecar reports whether the file is Emacs's lock, or macOS's metadata, for the file beside it.
func isSidecar(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "._")
}

// IsAction reports whether GitHub reads the file at path as an action.
func IsAction(path string) bool {
	return slices.Contains(actionNames, filepath.Base(path)) && !IsWorkflow(path)
}

var actionNames = []string{"action.yml", "action.yaml"}

// Root returns the repository of an absolute path: the parent of its `.github`, else the nearest folder with
// `.git`, else the nearest with `.github`, else the path's own folder.
func (s *Snapshot) Root(path string) string {
	if root, ok := nearest(path, func(folder string) bool { return filepath.Base(folder) == ".github" }); ok {
		return filepath.Dir(root)
	}
	for _, marker := range []string{".git", ".github"} {
		if root, ok := nearest(path, func(folder string) bool { return s.stamp(filepath.Join(folder, marker)) != stamp{} }); ok {
			return root
		}
	}
	return filepath.Dir(path)
}

func nearest(path string, matches func(folder string) bool) (string, bool) {
	for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		if matches(folder) {
			return folder, true
		}
	}
	return "", false
}

// Find returns the workflows and actions in and below a folder, nested repositories included, in order.
func Find(folder string) (paths []string) {
	// A trailing separator makes the walk enter a folder that is itself a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") && len(path) > len(folder)+1:
			return filepath.SkipDir
		case !entry.IsDir() && workflow.IsYAML(path) && (IsWorkflow(path) || IsAction(path)):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
