package github

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"workflowls/schema/catalog"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func signedIn(api string) *Client {
	return NewClient(Host{API: api, Token: func() string { return "sesame" }})
}

func read(t *testing.T, c *Client) (File, error) {
	t.Helper()
	return c.File(t.Context(), "o/r", "release/v1", "sub dir/action.yml", "")
}

func TestStatuses(t *testing.T) {
	inAnHour := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	spent := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {inAnHour}}
	for _, test := range []struct {
		status   int
		header   http.Header
		body     string
		want     error
		requests int32 // of five tries
	}{
		{200, nil, "", nil, 5},
		{200, spent, "", nil, 1},
		{200, nil, strings.Repeat("x", maxFileSize+1), ErrTooLarge, 5},
		{304, nil, "", ErrNotModified, 5},
		{400, nil, "", ErrUnavailable, 5},
		{401, nil, "", ErrForbidden, 5},
		{403, nil, "", ErrForbidden, 5},
		{403, spent, "", ErrRateLimited, 1},
		{403, http.Header{"Retry-After": {"30"}}, "", ErrRateLimited, 1},
		{403, nil, "a secondary rate limit", ErrRateLimited, 1},
		{404, nil, "", ErrNotFound, 5},
		{409, nil, "", ErrNotFound, 5},
		{410, nil, "", ErrUnavailable, 5},
		{422, nil, "", ErrNotFound, 5},
		{429, nil, "", ErrRateLimited, 1},
		{500, nil, "", ErrUnavailable, 3},
		{503, nil, "", ErrUnavailable, 3},
		{302, http.Header{"Location": {"/again"}}, "", ErrUnavailable, 5 * (1 + maxRedirects)},
	} {
		var requests atomic.Int32
		c := NewClient(Host{API: serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			for name, values := range test.header {
				w.Header()[name] = values
			}
			w.WriteHeader(test.status)
			fmt.Fprint(w, test.body)
		})})
		_, err := read(t, c)
		for range 4 {
			_, _ = read(t, c)
		}
		if !errors.Is(err, test.want) || requests.Load() != test.requests {
			t.Errorf("%d %v: %v in %d requests; want %v in %d", test.status, test.header, err, requests.Load(), test.want, test.requests)
		}
	}
}

func TestHangingReplyTimesOut(t *testing.T) {
	for _, afterHeaders := range []bool{false, true} {
		c := signedIn(serve(t, func(w http.ResponseWriter, r *http.Request) {
			if afterHeaders {
				w.(http.Flusher).Flush()
			}
			<-r.Context().Done()
		}))
		c.Timeout = 20 * time.Millisecond
		if _, err := read(t, c); !errors.Is(err, ErrUnavailable) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTokenFollowsRedirectsOnlyOnItsOwnHost(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Authorization")) }
	for target, want := range map[string]string{"/moved": "Bearer sesame", serve(t, echo): ""} {
		file, err := read(t, signedIn(serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/moved" {
				echo(w, r)
				return
			}
			http.Redirect(w, r, target, http.StatusMovedPermanently)
		})))
		if err != nil || file.Text != want {
			t.Errorf("%s got %q, %v", target, file.Text, err)
		}
	}
}

func TestRejectedTokenIsDropped(t *testing.T) {
	c := signedIn(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, r.URL.RequestURI())
	}))
	file, err := read(t, c)
	if err != nil || !c.TokenRejected() || file.Text != "/repos/o/r/contents/sub%20dir/action.yml?ref=release%2Fv1" {
		t.Errorf("got %q, %v", file.Text, err)
	}
}

func TestPathsCannotLeaveTheRepository(t *testing.T) {
	c := signedIn(serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("asked for %s", r.URL) }))
	for repo, name := range map[string]string{"o/r": "../../../user", "o/..": "action.yml", "o/": "action.yml"} {
		if _, err := c.File(t.Context(), repo, "v1", name, ""); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s %s: %v", repo, name, err)
		}
	}
}

func TestPagingStaysOnItsHost(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("followed a link to another host") })
	c := signedIn(serve(t, func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		switch {
		case strings.Contains(r.URL.Path, "organization"):
			w.WriteHeader(http.StatusUnprocessableEntity)
		case page < 2 || strings.Contains(r.URL.Path, "endless"):
			w.Header().Set("Link", fmt.Sprintf(`<%s?page=0>; rel="first", <%[1]s?page=%d>; rel="next"`, elsewhere, page+1))
		}
		fmt.Fprintf(w, `{"total_count": 3, "variables": [{"name": "V%d", "value": "x"}]}`, page)
	}))
	if names, err := c.Names(t.Context(), "o/r", Variables, ""); err != nil || !slices.Equal(names, []string{"V0", "V1", "V2"}) {
		t.Errorf("got %q, %v", names, err)
	}
	if _, err := c.Names(t.Context(), "o/endless", Variables, ""); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestAnonymousReadsSpareTheQuota(t *testing.T) {
	var requests atomic.Int32
	c := NewClient(Host{
		API: serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Ratelimit-Remaining", strconv.Itoa(60-int(requests.Add(1))))
			w.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10))
			fmt.Fprint(w, "{}")
		}),
		Raw: serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path) }),
		Git: serve(t, func(w http.ResponseWriter, r *http.Request) {
			for _, line := range []string{"aa refs/heads/main\n", "bb refs/tags/v1 peeled:cc\n"} {
				fmt.Fprintf(w, "%04x%s", len(line)+4, line)
			}
			if r.URL.Path == "/o/r.git/git-upload-pack" {
				fmt.Fprint(w, "0000")
			}
		}),
	})
	if file, _ := read(t, c); file.Text != "/o/r/release/v1/sub dir/action.yml" {
		t.Errorf("got %q", file.Text)
	}
	want := []catalog.Ref{{Name: "main", Commit: "aa", Branch: true}, {Name: "v1", Commit: "cc"}}
	if refs, err := c.Refs(t.Context(), "o/r"); !slices.Equal(refs, want) {
		t.Errorf("got %v, %v", refs, err)
	}
	if _, err := c.Refs(t.Context(), "o/cut-short"); !errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v", err)
	}
	for range 100 {
		_, _ = c.Repository(t.Context(), "o/r")
	}
	if requests.Load() != 60-reserve {
		t.Errorf("%d REST requests", requests.Load())
	}
}

func TestHosts(t *testing.T) {
	t.Setenv("GH_TOKEN", "public")
	t.Setenv("GH_ENTERPRISE_TOKEN", "")
	t.Setenv("GITHUB_ENTERPRISE_TOKEN", "")
	t.Setenv("PATH", t.TempDir())
	for _, test := range []struct {
		apiURL, ghHost, api, token string
		enterprise                 bool
	}{
		{"", "", publicAPI, "public", false},
		{publicAPI + "/", "acme.ghe.com", "https://api.acme.ghe.com", "public", false},
		{"https://api.acme.ghe.com", "", "https://api.acme.ghe.com", "public", false},
		{"", "git.example", "https://git.example/api/v3", "", true},
		{"https://git.example/api/v3", "", "https://git.example/api/v3", "public", true},
		{"http://git.example/api/v3", "", "http://git.example/api/v3", "", true},
		{"http://127.0.0.1:1", "git.example", "http://127.0.0.1:1", "public", false},
		{"http://[::1]:1", "", "http://[::1]:1", "public", false},
	} {
		t.Setenv("GITHUB_API_URL", test.apiURL)
		t.Setenv("GH_HOST", test.ghHost)
		h := HostFromEnvironment()
		if h.API != test.api || h.Token() != test.token || h.EnterpriseServer() != test.enterprise || (h.Raw+h.Git != "") != (h.API == publicAPI) {
			t.Errorf("%+v: got %+v with token %q", test, h, h.Token())
		}
	}
}

func TestLoginOfTheGitHubCLI(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "gh"), []byte("#!/bin/sh\necho \"for $4\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	if token := (Host{Name: "git.example", API: "https://git.example/api/v3"}).findToken(nil); token != "for git.example" {
		t.Errorf("got %q", token)
	}
}
