package actions

import (
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/schema/catalog"
)

// NewerMajor returns the newest release of u's action if its major version is after that of the version in use.
// It is as precise as that version where the tags allow: v5 for v4, and v5.1.0 for v4.2.1 or a pinned commit.
func (s *Store) NewerMajor(u workflow.Uses, inUse string) (best catalog.Ref, found bool) {
	current, ok := ParseVersion(inUse)
	if !ok || strings.Contains(inUse, "/") {
		return best, false
	}
	refs := s.Refs(u)
	// Where a number names a branch, it may select a tool's version, as in dtolnay/rust-toolchain@1.80.
	if !strings.HasPrefix(inUse, "v") && !u.IsPinned() && !refs.HasTag(inUse) {
		return best, false
	}
	precise, major := u.IsPinned() || len(current.Numbers) > 1, current.Numbers[0]+1
	for _, ref := range refs.NewestFirst() {
		// Tags in another style, such as dates, belong to another series.
		if strings.HasPrefix(ref.Name, "v") != strings.HasPrefix(inUse, "v") || strings.Contains(ref.Name, "/") {
			continue
		}
		version, ok := ParseVersion(ref.Name)
		if !ok || version.Numbers[0] < major {
			break
		}
		floating := len(version.Numbers) == 1
		if version.Suffix != "" || ref.Branch && (precise || !floating) || isDate(version) != isDate(current) || s.lacksAction(u, ref.Commit) {
			continue
		}
		if !found {
			best, found, major = ref, true, version.Numbers[0]
		}
		if !precise || len(version.Numbers) > 2 {
			return ref, true
		}
	}
	return best, found
}

func isDate(v Version) bool { return v.Numbers[0] > 1900 }

// lacksAction reports whether the catalog knows a commit, and that u's action is not in it.
func (s *Store) lacksAction(u workflow.Uses, commit string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	facts := s.known(u).facts
	return !u.NamesWorkflow() && facts.Has(commit) && facts.ActionID(commit, u.Path) == ""
}
