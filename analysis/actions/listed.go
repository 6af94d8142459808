package actions

import (
	"maps"
	"slices"
	"strings"

	"workflowls/analysis/workflow"
)

// Listed returns the actions of one of the Popular repositories at its newest version, without those that test it.
// Like ListedInterface, it reads only the catalog, so that offering many actions starts no fetch.
// An archived or renamed repository has none.
func (s *Store) Listed(repo string) (all []workflow.Uses) {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := workflow.ParseUses(repo + "@HEAD")
	k := s.known(u)
	state := k.facts.State()
	if state.Archived || repositoryKey(workflow.ParseUses(state.Name)) != repositoryKey(u) {
		return nil
	}
	u.Ref = state.DefaultBranch
	if newest, ok := k.refs.Newest(); ok {
		u.Ref = newest.Name
		// Some repositories keep their floating major version as a branch.
		if major := k.refs.NewestFirst()[0]; major.Branch && major.Commit == newest.Commit {
			u.Ref = major.Name
		}
	}
	for _, u.Path = range slices.Sorted(maps.Keys(maps.Collect(k.facts.Folders(k.commit(u))))) {
		if !strings.HasPrefix(u.Path, ".") && !strings.Contains(u.Path, "test") {
			all = append(all, u)
		}
	}
	// Beside others, an action at the root that takes nothing is there only to say that one of them is meant.
	if len(all) > 1 && all[0].Path == "" && len(k.lookup(all[0]).Interface.Inputs) == 0 {
		return all[1:]
	}
	return all
}

// ListedInterface returns what the catalog has on an action, or nil.
func (s *Store) ListedInterface(u workflow.Uses) *workflow.Interface {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known(u).lookup(u).Interface
}
