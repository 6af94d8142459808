package outline

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/workspace"
)

// MaxResults is the most that Search returns. Editors ask again as the query grows.
const MaxResults = 500

// Search finds the symbols whose names hold the query's letters in order, the closest matches first.
// It looks in the repositories of the snapshot's folders and of some more files.
func Search(ctx context.Context, snapshot *workspace.Snapshot, files []string, query string) ([]Located, error) {
	var roots, paths []string
	for _, folder := range snapshot.Folders {
		roots = append(roots, snapshot.Root(filepath.Join(folder, "action.yml")))
	}
	for _, file := range files {
		roots = append(roots, snapshot.Root(file))
	}
	slices.Sort(roots)
	for _, root := range slices.Compact(roots) {
		r := snapshot.Repository(root)
		paths = slices.Concat(paths, r.Workflows(), r.Actions())
	}
	slices.Sort(paths)

	query = strings.ToLower(strings.TrimSpace(query))
	var ranked [unlike][]Located
	for _, path := range slices.Compact(paths) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v, err := snapshot.Open(path)
		if err != nil {
			continue
		}
		rel := v.Rel(path)
		whole := &Symbol{Name: cmp.Or(oneLine(v.Root.Get("name").String()), rel), Kind: File}
		for _, s := range append([]Located{{Symbol: whole, Path: path}}, Flat(v)...) {
			if s.Kind == Section || s.Kind == Event {
				continue
			}
			how := likeness(s.Name, query)
			if s.Kind == Step && s.Detail != "" {
				how = min(how, likeness(s.Detail, query))
			}
			if how != unlike && len(ranked[how]) < MaxResults {
				ranked[how] = append(ranked[how], s)
			}
		}
	}
	found := slices.Concat(ranked[:]...)
	return found[:min(len(found), MaxResults)], nil
}

// How a name matches a query.
const (
	equal = iota
	prefix
	inside
	scattered
	unlike
)

func likeness(name, query string) int {
	switch name = strings.ToLower(name); {
	case name == query:
		return equal
	case strings.HasPrefix(name, query):
		return prefix
	case strings.Contains(name, query):
		return inside
	}
	for _, r := range query {
		var found bool
		if _, name, found = strings.Cut(name, string(r)); !found {
			return unlike
		}
	}
	return scattered
}
