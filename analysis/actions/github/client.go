// Package github reads from GitHub's REST API and, on github.com, its raw and Git hosts. It keeps no replies.
package github

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// The ways in which a request fails. None of them proves that something does not exist.
var (
	ErrNotFound    = errors.New("not found, or private")
	ErrNotModified = errors.New("not modified")
	ErrForbidden   = errors.New("access denied")
	ErrRateLimited = errors.New("rate limit reached")
	ErrUnavailable = errors.New("no usable reply")
	ErrTooLarge    = errors.New("reply too large")
	ErrSpared      = errors.New("not asked, to spare the rate limit")

	errUnauthorized = fmt.Errorf("%w: not signed in", ErrForbidden)
)

const (
	maxFileSize  = 1 << 20
	maxListSize  = 16 << 20
	maxPages     = 50
	maxRedirects = 5
)

// Client is safe for concurrent use.
type Client struct {
	// Timeout bounds each request, with its redirects and its body.
	Timeout time.Duration

	host          Host
	findToken     func() string
	tokenRejected atomic.Bool
	http          http.Client
	api, raw, git service
}

// NewClient does no I/O: the token is looked for on the first request.
func NewClient(host Host) *Client {
	c := &Client{Timeout: 10 * time.Second, host: host, findToken: func() string { return "" }}
	if host.Token != nil {
		c.findToken = sync.OnceValue(host.Token)
	}
	c.api.base, c.raw.base, c.git.base = host.API, host.Raw, host.Git
	c.http.CheckRedirect = checkRedirect
	return c
}

// TokenRejected reports whether GitHub refused the token, after which the client goes on without it.
func (c *Client) TokenRejected() bool { return c.tokenRejected.Load() }

func (c *Client) token() string {
	if c.TokenRejected() {
		return ""
	}
	return c.findToken()
}

// checkRedirect is stricter than net/http, which lets a token follow to a subdomain or another port.
func checkRedirect(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	if len(via) > maxRedirects || first.Scheme == "https" && next.URL.Scheme != "https" {
		return http.ErrUseLastResponse
	}
	if next.URL.Scheme != first.Scheme || next.URL.Host != first.Host {
		next.Header.Del("Authorization")
	}
	return nil
}

type request struct {
	to     *service
	path   string // escaped, with its query
	header http.Header
	body   []byte // makes it a POST
	limit  int64
}

type reply struct {
	body   []byte
	header http.Header
}

func (c *Client) rest(path, format string) request {
	header := http.Header{"Accept": {"application/vnd.github" + format}, "X-Github-Api-Version": {"2022-11-28"}}
	return request{to: &c.api, path: path, header: header, limit: maxListSize}
}

func (c *Client) send(ctx context.Context, r request) (reply, error) {
	token := c.token()
	got, err := c.sendAs(ctx, r, token)
	if token != "" && errors.Is(err, errUnauthorized) {
		// Git's 401 can also mean that a good token does not reach this repository.
		if r.to == &c.api {
			c.tokenRejected.Store(true)
		}
		return c.sendAs(ctx, r, "")
	}
	return got, err
}

func (c *Client) sendAs(ctx context.Context, r request, token string) (reply, error) {
	if err := r.to.paused(); err != nil {
		return reply{}, err
	}
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, r.to.base+r.path, bytes.NewReader(r.body))
	if err != nil {
		return reply{}, fmt.Errorf("%w: the address of GitHub is not a URL", ErrUnavailable)
	}
	maps.Copy(req.Header, r.header)
	req.Header.Set("User-Agent", "workflowls")
	if token != "" && r.to == &c.git {
		req.SetBasicAuth("x-access-token", token)
	} else if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := c.http.Do(req)
	if err != nil {
		return reply{}, r.to.failed(errors.Unwrap(err))
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, r.limit+1))
	if err != nil {
		return reply{}, r.to.failed(err)
	}
	if err := r.to.judge(response, body); err != nil {
		return reply{}, err
	}
	if int64(len(body)) > r.limit {
		return reply{}, ErrTooLarge
	}
	return reply{body, response.Header}, nil
}

func (c *Client) getJSON(ctx context.Context, path string, into any) (http.Header, error) {
	got, err := c.send(ctx, c.rest(path, "+json"))
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(got.body, into) != nil {
		return nil, fmt.Errorf("%w: not the JSON that GitHub sends", ErrUnavailable)
	}
	return got.header, nil
}

// pages returns every page of a list or an error, never a part: callers rely on what a list lacks.
func pages[Page any](ctx context.Context, c *Client, path string) ([]Page, error) {
	var all []Page
	for query := "per_page=100"; len(all) < maxPages; {
		var page Page
		header, err := c.getJSON(ctx, path+"?"+query, &page)
		if err != nil {
			return nil, err
		}
		all = append(all, page)
		if query = nextQuery(header.Get("Link")); query == "" {
			return all, nil
		}
	}
	return nil, ErrTooLarge
}

// nextQuery takes only the query of the next page's link, so that a reply cannot choose where the token goes.
func nextQuery(links string) string {
	for link := range strings.SplitSeq(links, "<") {
		if target, params, _ := strings.Cut(link, ">"); strings.Contains(params, `rel="next"`) {
			_, query, _ := strings.Cut(target, "?")
			return query
		}
	}
	return ""
}

// escape encodes slash-separated names as a URL's path. It refuses those that could lead to another endpoint.
func escape(names ...string) (string, error) {
	var path strings.Builder
	for _, name := range names {
		for segment := range strings.SplitSeq(name, "/") {
			if segment == "" || segment == "." || segment == ".." {
				return "", ErrNotFound
			}
			path.WriteString("/" + url.PathEscape(segment))
		}
	}
	return path.String(), nil
}
