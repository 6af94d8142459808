// Package fakehub is a GitHub on loopback for tests.
package fakehub

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Replies maps what follows `/repos/` in a request to the body of its reply. A file's key ends with `@ref`.
// Any other request gets a 404.
type Replies map[string]string

// Server answers requests and remembers them.
type Server struct {
	URL string
	// Arrived receives each request, as a key of Replies, before it is answered.
	Arrived chan string

	mu       sync.Mutex
	requests []string
	open     chan struct{} // closed while requests are answered
}

// Start runs a server, and points the environment at it, with an empty cache and no token.
func Start(tb testing.TB, replies Replies) *Server {
	s := &Server{Arrived: make(chan string, 1000), open: make(chan struct{})}
	close(s.open)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := strings.TrimPrefix(r.URL.Path, "/repos/")
		if ref := r.FormValue("ref"); ref != "" {
			key += "@" + ref
		}
		s.mu.Lock()
		s.requests = append(s.requests, key)
		open := s.open
		s.mu.Unlock()
		s.Arrived <- key
		select {
		case <-open:
		case <-r.Context().Done():
			return
		}
		if body, ok := replies[key]; ok {
			_, _ = io.WriteString(w, body)
		} else {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	tb.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	s.URL = server.URL
	Use(tb, s.URL)
	return s
}

// Use points the environment at a GitHub, with an empty cache and no token.
func Use(tb testing.TB, url string) {
	tb.Setenv("GITHUB_API_URL", url)
	for _, name := range []string{"WORKFLOWLS_OFFLINE", "GH_HOST", "GH_TOKEN", "GITHUB_TOKEN"} {
		tb.Setenv(name, "")
	}
	cache := tb.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		tb.Setenv(name, cache)
	}
}

// Hang leaves requests unanswered until release is called.
func (s *Server) Hang() (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := make(chan struct{})
	s.open = open
	return func() { close(open) }
}

// Requests returns those so far, sorted.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(slices.Values(s.requests))
}
