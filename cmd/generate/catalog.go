package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/actions"
	"workflowls/analysis/actions/github"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema/catalog"
)

// generateCatalog saves each repository as it ends, so a run that hits the rate limit resumes where it stopped.
func generateCatalog(ctx context.Context, client *github.Client, listed iter.Seq2[string, []string], folder string) error {
	unlisted, _ := filepath.Glob(filepath.Join(folder, "*.tsv"))
	var failures []error
	for repo, extraCommits := range listed {
		file := filepath.Join(folder, catalog.FileName(repo))
		unlisted = slices.DeleteFunc(unlisted, func(other string) bool { return other == file })
		old, _ := os.ReadFile(file) // absent for a new repository
		r := refresh{client, repo, catalog.Repository(old), map[string]*catalog.Action{}}
		facts, err := r.run(ctx, extraCommits)
		if err == nil {
			err = os.WriteFile(file, []byte(facts), 0o644)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", repo, err))
		}
		if errors.Is(err, github.ErrRateLimited) || errors.Is(err, github.ErrSpared) {
			return errors.Join(failures...)
		}
	}
	for _, file := range unlisted {
		failures = append(failures, os.Remove(file))
	}
	return errors.Join(failures...)
}

// refresh brings one repository up to date.
type refresh struct {
	client *github.Client
	repo   string
	old    catalog.Repository
	byBlob map[string]*catalog.Action // nil for a file that is no action
}

func (r refresh) run(ctx context.Context, commits []string) (catalog.Repository, error) {
	state, err := r.client.Repository(ctx, r.repo)
	if err != nil {
		return "", err
	}
	refs, err := r.client.Refs(ctx, r.repo)
	if err != nil {
		return "", err
	}
	refs = slices.DeleteFunc(refs, func(ref catalog.Ref) bool { return ref.Branch && !isReleased(ref.Name, state) })
	for _, ref := range refs {
		commits = append(commits, ref.Commit)
	}
	facts := map[string]map[string]catalog.Action{}
	for _, commit := range commits {
		if facts[commit] == nil {
			if facts[commit], err = r.commit(ctx, commit); err != nil {
				return "", fmt.Errorf("commit %s: %w", commit, err)
			}
		}
	}
	return catalog.Encode(catalog.State{Name: state.FullName, DefaultBranch: state.DefaultBranch, Archived: state.Archived}, refs, facts), nil
}

// isReleased tells the branches that workflows use from those that hold work in progress.
func isReleased(branch string, state github.Repository) bool {
	_, versioned := actions.ParseVersion(branch)
	return versioned || slices.Contains([]string{state.DefaultBranch, "main", "master", "trunk", "dev", "stable", "beta", "nightly"}, branch)
}

func (r refresh) commit(ctx context.Context, commit string) (map[string]catalog.Action, error) {
	folders := map[string]catalog.Action{}
	if r.old.Has(commit) {
		for folder, id := range r.old.Folders(commit) {
			folders[folder] = r.old.Action(id)
		}
		return folders, nil
	}
	tree, err := r.client.Tree(ctx, r.repo, commit)
	if err != nil {
		return nil, err
	}
	for folder, entry := range github.ActionFiles(tree) {
		if strings.Contains(folder, "node_modules") || strings.HasPrefix(folder, ".github/") {
			continue // other people's actions, and the repository's own helpers
		}
		action, read := r.byBlob[entry.SHA]
		if !read || entry.IsLink() {
			file, err := r.client.File(ctx, r.repo, commit, entry.Path, "")
			if err != nil {
				return nil, fmt.Errorf("%s: %w", entry.Path, err)
			}
			action = factsOf(workflow.InterfaceOf(syntax.Parse(file.Text)))
			r.byBlob[entry.SHA] = action
		}
		if action != nil {
			folders[folder] = *action
		}
	}
	return folders, nil
}

// factsOf leaves the authors' sentences behind.
func factsOf(declared *workflow.Interface) *catalog.Action {
	if declared.Using == "" {
		return nil
	}
	action := &catalog.Action{Using: declared.Using}
	for _, p := range declared.Inputs {
		action.Inputs = append(action.Inputs, catalog.Input{
			Name: p.Name, Default: p.Default, HasDefault: p.HasDefault, Required: p.Required, Deprecated: p.Deprecated,
		})
	}
	for _, p := range declared.Outputs {
		action.Outputs = append(action.Outputs, p.Name)
	}
	return action
}
