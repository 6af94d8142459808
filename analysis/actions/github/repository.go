package github

import (
	"context"
	"errors"
	"net/url"
	"slices"
)

// Repository is the present state of a repository.
type Repository struct {
	FullName      string `json:"full_name"` // differs from the name asked for after a rename
	DefaultBranch string `json:"default_branch"`
	Archived      bool   `json:"archived"`
}

// Repository costs a REST request for each repository, so it returns ErrSpared when the quota runs low.
func (c *Client) Repository(ctx context.Context, repo string) (Repository, error) {
	var state Repository
	endpoint, err := escape("repos", repo)
	if err != nil {
		return state, err
	}
	if c.api.lowOnQuota() {
		return state, ErrSpared
	}
	_, err = c.getJSON(ctx, endpoint, &state)
	return state, err
}

// Setting is a kind of name that a repository's settings define.
type Setting string

// The kinds of setting.
const (
	Secrets      Setting = "secrets"
	Variables    Setting = "variables"
	Environments Setting = "environments"
)

// Names lists the settings of an environment or, if that is "", of the repository with those that its organization
// shares. It needs a token. GitHub sends the values of variables along; they are never decoded.
func (c *Client) Names(ctx context.Context, repo string, kind Setting, environment string) ([]string, error) {
	if c.token() == "" {
		return nil, ErrSpared
	}
	base, err := escape("repos", repo)
	if err != nil || environment == "." || environment == ".." {
		return nil, ErrNotFound
	}
	switch {
	case kind == Environments:
		return c.names(ctx, base+"/environments")
	case environment != "":
		return c.names(ctx, base+"/environments/"+url.PathEscape(environment)+"/"+string(kind))
	}
	own, err := c.names(ctx, base+"/actions/"+string(kind))
	if err != nil {
		return nil, err
	}
	shared, err := c.names(ctx, base+"/actions/organization-"+string(kind))
	if err != nil && !errors.Is(err, ErrNotFound) { // a personal repository has no organization
		return nil, err
	}
	return append(own, shared...), nil
}

func (c *Client) names(ctx context.Context, endpoint string) ([]string, error) {
	type page struct{ Secrets, Variables, Environments []struct{ Name string } }
	all, err := pages[page](ctx, c, endpoint)
	var names []string
	for _, p := range all {
		for _, item := range slices.Concat(p.Secrets, p.Variables, p.Environments) {
			names = append(names, item.Name)
		}
	}
	return names, err
}
