package actions

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"workflowls/analysis/actions/github"
	"workflowls/analysis/workflow"
	"workflowls/schema/catalog"
)

const (
	repositoryAge = 24 * time.Hour
	settingsAge   = 5 * time.Minute
)

// Popular lists the catalog's repositories as owner/name, most used first. Folders gives the actions in each.
func (s *Store) Popular() []string { return popular() }

var popular = sync.OnceValue(func() (names []string) {
	for name := range catalog.Listed() {
		names = append(names, name)
	}
	return names
})

// State is what is known against a repository. The zero value also stands for unknown.
type State struct {
	Archived  bool
	RenamedTo string // owner/name
}

// State returns the state of u's repository. Unless Options.Describe is set, it asks only if the catalog lacks it.
func (s *Store) State(u workflow.Uses) State {
	s.mu.Lock()
	defer s.mu.Unlock()
	k := s.known(u)
	fetched, _ := resource[github.Repository]{
		key:    key{kind: "state", repo: repositoryKey(u)},
		maxAge: lasts[github.Repository](repositoryAge), keep: always[github.Repository],
		fetch: func(ctx context.Context, _ *github.Repository) (*github.Repository, error) {
			state, err := s.client.Repository(ctx, u.Repository())
			return &state, err
		},
	}.get(s, s.options.Describe || k.facts == "")
	var state State
	if fetched != nil {
		state = State{fetched.Archived, fetched.FullName}
	} else if !s.EnterpriseServer() { // where the name is another repository's
		listed := k.facts.State()
		state = State{listed.Archived, listed.Name}
	}
	if strings.EqualFold(state.RenamedTo, u.Repository()) {
		state.RenamedTo = ""
	}
	return state
}

// Folders lists the folders of u's repository that hold an action, sorted; "" is the root. They are those at u's
// ref if the catalog has it, else those of the default branch.
func (s *Store) Folders(u workflow.Uses) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if k := s.known(u); k.facts != "" {
		commit := k.commit(u)
		if commit == "" {
			commit = k.refs.Commit(k.facts.State().DefaultBranch)
		}
		return slices.Sorted(maps.Keys(maps.Collect(k.facts.Folders(commit))))
	}
	fetched, _ := resource[[]string]{
		key: key{kind: "folders", repo: repositoryKey(u)}, maxAge: lasts[[]string](repositoryAge), keep: always[[]string],
		fetch: func(ctx context.Context, _ *[]string) (*[]string, error) {
			state, err := s.client.Repository(ctx, u.Repository())
			if err != nil {
				return nil, err
			}
			tree, err := s.client.Tree(ctx, u.Repository(), state.DefaultBranch)
			folders := slices.Sorted(maps.Keys(github.ActionFiles(tree)))
			return &folders, err
		},
	}.get(s, true)
	if fetched == nil {
		return nil
	}
	return *fetched
}

// Names lists the secrets, variables or environments of repo (owner/name on Host), or of one of its environments.
// It needs a token that may read them; until then ok is false. The names never go to the disk.
func (s *Store) Names(repo string, kind github.Setting, environment string) (names []string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fetched, _ := resource[[]string]{
		key: key{kind: string(kind), repo: strings.ToLower(repo), path: environment}, maxAge: lasts[[]string](settingsAge),
		fetch: func(ctx context.Context, _ *[]string) (*[]string, error) {
			names, err := s.client.Names(ctx, repo, kind, environment)
			return &names, err
		},
	}.get(s, true)
	if fetched == nil {
		return nil, false
	}
	return *fetched, true
}
