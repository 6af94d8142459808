package github

import (
	"context"
	"net/http"
	"net/url"
	"path"
)

// File is the text of a file at some ref.
type File struct{ Text, ETag string }

// File reads a file of repo, which is owner/name. Given the ETag of an earlier reply, it may return ErrNotModified.
func (c *Client) File(ctx context.Context, repo, ref, name, etag string) (File, error) {
	var r request
	var err error
	if c.raw.base != "" && c.token() == "" {
		r = request{to: &c.raw, header: http.Header{}}
		r.path, err = escape(repo, ref, name)
	} else {
		var endpoint string
		endpoint, err = escape("repos", repo, "contents", name)
		r = c.rest(endpoint+"?ref="+url.QueryEscape(ref), ".raw+json")
	}
	if err != nil {
		return File{}, err
	}
	r.limit = maxFileSize
	if etag != "" {
		r.header.Set("If-None-Match", etag)
	}
	got, err := c.send(ctx, r)
	return File{string(got.body), got.header.Get("Etag")}, err
}

// Entry is a file, folder, symbolic link or submodule in a commit.
type Entry struct{ Path, Mode, SHA string }

// IsLink reports whether paths below this entry may exist without being listed.
func (e Entry) IsLink() bool { return e.Mode == "120000" || e.Mode == "160000" }

// Tree lists everything in a commit.
func (c *Client) Tree(ctx context.Context, repo, commit string) ([]Entry, error) {
	endpoint, err := escape("repos", repo, "git/trees", commit)
	if err != nil {
		return nil, err
	}
	var tree struct {
		Tree      []Entry
		Truncated bool
	}
	if _, err := c.getJSON(ctx, endpoint+"?recursive=1", &tree); err != nil {
		return nil, err
	}
	if tree.Truncated {
		return nil, ErrTooLarge
	}
	return tree.Tree, nil
}

// ActionFiles maps each folder that holds an action ("" is the root) to the file that the runner reads.
func ActionFiles(tree []Entry) map[string]Entry {
	files := map[string]Entry{}
	for _, entry := range tree {
		folder, name := path.Split(entry.Path)
		if folder != "" {
			folder = folder[:len(folder)-1]
		}
		if _, taken := files[folder]; name == "action.yml" || name == "action.yaml" && !taken {
			files[folder] = entry
		}
	}
	return files
}
