package actions

import (
	"context"
	"errors"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"workflowls/analysis/actions/github"
	"workflowls/analysis/workflow"
)

// How long a fetched definition holds.
const (
	commitAge    time.Duration = math.MaxInt64
	movingRefAge               = time.Hour
	// findingAge is short, because the answer to a finding is often to push what was missing.
	findingAge = 5 * time.Minute
)

// definition is an action.yml or a reusable workflow, or the proof that there is none.
// An action that is only a Dockerfile has neither.
type definition struct {
	Path, Text, ETag string
	Missing          Missing
}

func (s *Store) definition(u workflow.Uses, confirm bool) resource[definition] {
	return resource[definition]{
		key: key{"definition", repositoryKey(u), u.Path, u.Ref},
		maxAge: func(d *definition) time.Duration {
			switch {
			case u.IsPinned() && d.Missing == 0:
				return commitAge
			case confirm || d.Missing != 0:
				return findingAge
			}
			return movingRefAge
		},
		// Not a proof: the next run must see a tag that was pushed in between.
		keep: func(d *definition) bool { return d.Missing == 0 },
		fetch: func(ctx context.Context, old *definition) (*definition, error) {
			found, err := s.readDefinition(ctx, u, u.Ref, old)
			if errors.Is(err, github.ErrNotFound) {
				return s.explainAbsence(ctx, u)
			}
			return found, err
		},
	}
}

// candidates lists the files that may define the target, in the order in which the runner tries them.
func candidates(u workflow.Uses) []string {
	if u.NamesWorkflow() {
		return []string{u.Path}
	}
	return []string{path.Join(u.Path, "action.yml"), path.Join(u.Path, "action.yaml")}
}

func (s *Store) readDefinition(ctx context.Context, u workflow.Uses, ref string, old *definition) (*definition, error) {
	for _, name := range candidates(u) {
		var etag string
		if old != nil && old.Path == name {
			etag = old.ETag
		}
		file, err := s.client.File(ctx, u.Repository(), ref, name, etag)
		switch {
		case err == nil:
			return &definition{Path: name, Text: file.Text, ETag: file.ETag}, nil
		case errors.Is(err, github.ErrNotModified) && etag != "":
			return old, nil
		case !errors.Is(err, github.ErrNotFound):
			return nil, err
		}
	}
	return nil, github.ErrNotFound
}

// explainAbsence looks for proof behind a 404, which alone may only mean that the repository is private.
func (s *Store) explainAbsence(ctx context.Context, u workflow.Uses) (*definition, error) {
	refs, err := s.client.Refs(ctx, u.Repository())
	if err != nil {
		return nil, err
	}
	commit := commitOf(refs, u.Ref)
	switch {
	case u.IsPinned():
		if commit, err = s.client.Commit(ctx, u.Repository(), u.Ref); errors.Is(err, github.ErrNotFound) {
			return &definition{Missing: MissingRef}, nil
		} else if err != nil {
			return nil, err
		}
	case commit == "" && isUnlisted(u.Ref):
		return nil, github.ErrNotFound
	case commit == "":
		return &definition{Missing: MissingRef}, nil
	}
	// The raw host fails on the id of an annotated tag, and lags behind a new ref.
	if commit != u.Ref {
		if found, err := s.readDefinition(ctx, u, commit, nil); !errors.Is(err, github.ErrNotFound) {
			return found, err
		}
	}
	entries, err := s.tree(ctx, u, commit)
	if err != nil {
		return nil, err
	}
	return absenceIn(entries, u)
}

type tree struct {
	commit  string
	entries []github.Entry
}

// tree remembers its last answer, or each keystroke in a path would cost a request of the REST quota.
func (s *Store) tree(ctx context.Context, u workflow.Uses, commit string) ([]github.Entry, error) {
	s.mu.Lock()
	last := s.known(u).tree
	s.mu.Unlock()
	if last.commit == commit {
		return last.entries, nil
	}
	entries, err := s.client.Tree(ctx, u.Repository(), commit)
	if err == nil {
		s.mu.Lock()
		s.known(u).tree = tree{commit, entries}
		s.mu.Unlock()
	}
	return entries, err
}

// isUnlisted reports whether GitHub may resolve a ref that is neither a tag's nor a branch's name.
func isUnlisted(ref string) bool {
	prefix, _, _ := strings.Cut(ref, "/")
	shortCommit := len(ref) >= 4 && strings.Trim(ref, "0123456789abcdefABCDEF") == ""
	return shortCommit || slices.Contains([]string{"HEAD", "refs", "heads", "tags", "pull"}, prefix)
}

func absenceIn(tree []github.Entry, u workflow.Uses) (*definition, error) {
	names := candidates(u)
	for _, entry := range tree {
		switch {
		// Windows and macOS runners find a path in any case.
		case slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, entry.Path) }),
			entry.IsLink() && strings.HasPrefix(names[0], entry.Path+"/"):
			return nil, github.ErrNotFound
		case strings.EqualFold(entry.Path, path.Join(u.Path, "Dockerfile")):
			return &definition{}, nil
		}
	}
	return &definition{Missing: MissingPath}, nil
}
