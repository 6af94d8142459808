package actions

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"workflowls/analysis/workflow"
	"workflowls/schema/catalog"
)

// Refs are the tags and branches of a repository.
type Refs struct {
	// Current is set if GitHub sent the list lately. Otherwise refs may have moved, and newer ones may exist.
	Current bool

	all []catalog.Ref
	// NewestFirst lists versions from new to old, then all other names. Few checks need that order, so it waits.
	NewestFirst func() []catalog.Ref
}

func refsOf(all []catalog.Ref) Refs {
	return Refs{all: all, NewestFirst: sync.OnceValue(func() []catalog.Ref { return newestFirst(all) })}
}

// Refs returns the tags and branches of u's repository; u needs no ref. Unless Options.Describe is set, it asks
// GitHub only if the catalog lacks u's ref.
func (s *Store) Refs(u workflow.Uses) Refs { return s.refs(u, false) }

// CatalogCommit returns the commit that the catalog has for u's ref, or "". It is much cheaper than Refs.
func (s *Store) CatalogCommit(u workflow.Uses) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known(u).commit(u)
}

// ConfirmRefs is Refs for a rule that is about to report something: it always asks for a very recent list.
func (s *Store) ConfirmRefs(u workflow.Uses) Refs { return s.refs(u, true) }

func (s *Store) refs(u workflow.Uses, confirm bool) Refs {
	s.mu.Lock()
	defer s.mu.Unlock()
	k, age := s.known(u), 6*time.Hour
	if confirm {
		age = findingAge
	}
	fetched, current := resource[[]catalog.Ref]{
		key: key{kind: "refs", repo: repositoryKey(u)}, maxAge: lasts[[]catalog.Ref](age), keep: always[[]catalog.Ref],
		fetch: func(ctx context.Context, _ *[]catalog.Ref) (*[]catalog.Ref, error) {
			refs, err := s.client.Refs(ctx, u.Repository())
			refs = newestFirst(refs)
			return &refs, err
		},
	}.get(s, confirm || s.options.Describe || k.commit(u) == "")
	if fetched == nil {
		return k.refs
	}
	return Refs{current, *fetched, func() []catalog.Ref { return *fetched }}
}

// Commit returns the commit of a tag or else of a branch, or "".
func (r Refs) Commit(name string) string { return commitOf(r.all, name) }

// HasTag reports whether a tag has that name.
func (r Refs) HasTag(name string) bool {
	return slices.ContainsFunc(r.all, func(ref catalog.Ref) bool { return ref.Name == name && !ref.Branch })
}

// VersionsOf lists the version tags of a commit, the most precise first: v4.2.1 before v4.
func (r Refs) VersionsOf(commit string) []string { return versionsAt(r.all, strings.ToLower(commit)) }

// Newest returns the newest tag that is a version without a suffix. That is the floating one, such as v5, if it exists.
func (r Refs) Newest() (catalog.Ref, bool) {
	for _, ref := range r.NewestFirst() {
		if version, ok := ParseVersion(ref.Name); ok && version.Suffix == "" && !ref.Branch {
			return ref, true
		}
	}
	return catalog.Ref{}, false
}

// CommitOf returns the commit that a pin stands for, which differs if it is the id of an annotated tag; "" if unknown.
func (s *Store) CommitOf(u workflow.Uses) string {
	if commit := s.CatalogCommit(u); commit != "" {
		return commit
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fetched, _ := resource[string]{
		key: key{kind: "commit", repo: repositoryKey(u), ref: u.Ref}, maxAge: lasts[string](commitAge), keep: always[string],
		fetch: func(ctx context.Context, _ *string) (*string, error) {
			commit, err := s.client.Commit(ctx, u.Repository(), u.Ref)
			return &commit, err
		},
	}.get(s, true)
	if fetched == nil {
		return ""
	}
	return *fetched
}
