package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"workflowls/schema/catalog"
)

// Refs lists all tags and branches of a repository. Annotated tags are peeled to their commits.
func (c *Client) Refs(ctx context.Context, repo string) ([]catalog.Ref, error) {
	name, err := escape(repo)
	if err != nil {
		return nil, err
	}
	if c.git.base != "" {
		return c.gitRefs(ctx, name)
	}
	type page []struct {
		Name   string
		Commit struct{ SHA string }
	}
	var refs []catalog.Ref
	for _, list := range []string{"tags", "branches"} {
		all, err := pages[page](ctx, c, "/repos"+name+"/"+list)
		if err != nil {
			return nil, err
		}
		for _, items := range all {
			for _, item := range items {
				refs = append(refs, catalog.Ref{Name: item.Name, Commit: item.Commit.SHA, Branch: list == "branches"})
			}
		}
	}
	return refs, nil
}

// lsRefs is version 2 of Git's protocol. Version 0 would also list every pull request.
const lsRefs = "0014command=ls-refs\n" + "0001" + "0009peel\n" +
	"001aref-prefix refs/tags/\n" + "001bref-prefix refs/heads/\n" + "0000"

func (c *Client) gitRefs(ctx context.Context, name string) ([]catalog.Ref, error) {
	got, err := c.send(ctx, request{
		to: &c.git, path: name + ".git/git-upload-pack", body: []byte(lsRefs), limit: maxListSize,
		header: http.Header{"Git-Protocol": {"version=2"}, "Content-Type": {"application/x-git-upload-pack-request"}},
	})
	if errors.Is(err, errUnauthorized) {
		return nil, ErrNotFound // Git asks for a password where REST says 404
	}
	if err != nil {
		return nil, err
	}
	var refs []catalog.Ref
	for rest := string(got.body); rest != "0000"; {
		size, err := strconv.ParseUint(rest[:min(4, len(rest))], 16, 16)
		if err != nil || size < 4 || int(size) > len(rest) || strings.HasPrefix(rest[4:], "ERR ") {
			return nil, fmt.Errorf("%w: not a list of Git refs", ErrUnavailable)
		}
		commit, ref, _ := strings.Cut(strings.TrimSuffix(rest[4:size], "\n"), " ")
		if tag, peeled, ok := strings.Cut(ref, " peeled:"); ok {
			ref, commit = tag, peeled
		}
		if tag, ok := strings.CutPrefix(ref, "refs/tags/"); ok {
			refs = append(refs, catalog.Ref{Name: tag, Commit: commit})
		} else if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
			refs = append(refs, catalog.Ref{Name: branch, Commit: commit, Branch: true})
		}
		rest = rest[size:]
	}
	return refs, nil
}

// Commit returns the commit that an id stands for: itself, or the target of the annotated tag with that id.
func (c *Client) Commit(ctx context.Context, repo, id string) (string, error) {
	name, err := escape("repos", repo)
	if err != nil {
		return "", err
	}
	if id, err = escape(id); err != nil {
		return "", err
	}
	got, err := c.send(ctx, c.rest(name+"/commits"+id, ".sha"))
	if !errors.Is(err, ErrNotFound) {
		return strings.TrimSpace(string(got.body)), err
	}
	var tag struct{ Object struct{ SHA string } }
	_, err = c.getJSON(ctx, name+"/git/tags"+id, &tag)
	return tag.Object.SHA, err
}
