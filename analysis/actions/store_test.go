package actions

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"workflowls/analysis/workflow"
	"workflowls/internal/fakehub"
)

var uses = workflow.ParseUses

func serve(t *testing.T, handler http.HandlerFunc) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	fakehub.Use(t, server.URL)
}

func repository(w http.ResponseWriter, r *http.Request) {
	body, ok := map[string]string{
		"/contents/action.yaml": "inputs: {who: {}}\nruns: {using: node24}",
		"/tags":                 `[{"name": "v1", "commit": {"sha": "c1"}}]`,
		"/branches":             `[]`,
		"/git/trees/c1":         `{"tree": [{"path": "image/Dockerfile"}, {"path": "link", "mode": "120000"}]}`,
	}[strings.TrimPrefix(r.URL.Path, "/repos/o/r")]
	w.Header().Set("Etag", `"1"`)
	switch {
	case !ok || r.FormValue("ref") == "v9":
		w.WriteHeader(http.StatusNotFound)
	case r.Header.Get("If-None-Match") == `"1"`:
		w.WriteHeader(http.StatusNotModified)
	default:
		fmt.Fprint(w, body)
	}
}

func fetched(t *testing.T, s *Store, name string) Result {
	s.Lookup(uses(name))
	s.Wait(t.Context(), nil)
	return s.Lookup(uses(name))
}

func TestOnlyProofMakesSomethingMissing(t *testing.T) {
	serve(t, repository)
	for name, want := range map[string]Missing{
		"o/r@v1": 0, "o/r@v9": MissingRef, "o/r/none@v1": MissingPath, "o/r/image@v1": 0, "o/r/link@v1": 0, "o/private@v1": 0,
	} {
		if got := fetched(t, NewStore(Options{}), name); got.Missing != want || got.Exact != (name == "o/r@v1") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestCatalogNeedsNoNetwork(t *testing.T) {
	serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("asked for %s", r.URL) })
	s := NewStore(Options{})
	if got := fetched(t, s, "Actions/Cache/save@v4"); got.Exact || got.Nearest || got.Interface.Inputs[0].Name != "path" {
		t.Errorf("tag: %+v", got)
	}
	if got := NewStore(Options{Offline: true, Describe: true}).Lookup(uses("Actions/Cache/save@v4")); got.Interface.Inputs[0].Description == "" {
		t.Errorf("no description: %+v", got.Interface)
	}
	refs := s.Refs(uses("actions/cache@v4"))
	commit := refs.Commit("v4.1.1")
	if !fetched(t, s, "actions/cache@"+commit).Exact || !slices.Equal(refs.VersionsOf(commit), []string{"v4.1.1"}) {
		t.Errorf("commit %s is not known", commit)
	}
	s.SetOffline(true)
	if got := fetched(t, s, "actions/cache@v4.1.99"); !got.Nearest || got.Version != "v4.1.2" {
		t.Errorf("nearest: %+v", got)
	}
	for name, want := range map[string]bool{"actions/setup-go@v5 stable": true, "actions/checkout@v2 filter": false} {
		action, input, _ := strings.Cut(name, " ")
		if _, dropped := s.Dropped(uses(action), input); dropped != want {
			t.Errorf("%s: dropped is %v", name, dropped)
		}
	}
}

func TestCacheGoesStaleAndSurvivesDamage(t *testing.T) {
	serve(t, repository)
	fetched(t, NewStore(Options{}), "o/r@v1")
	for _, offline := range []bool{true, false} {
		s := NewStore(Options{Offline: offline})
		s.now = func() time.Time { return time.Now().Add(2 * movingRefAge) }
		if got := fetched(t, s, "o/r@v1"); got.Interface == nil || got.Exact == offline {
			t.Errorf("offline %v: %+v", offline, got)
		}
	}
	s := NewStore(Options{})
	file := s.cache.file(s.definition(uses("o/r@v1"), false).key)
	if err := os.WriteFile(file, []byte("{"), 0o600); err != nil || !fetched(t, s, "o/r@v1").Exact {
		t.Errorf("corrupt cache: %v", err)
	}
	s = NewStore(Options{})
	s.cache.folder = filepath.Join(file, "unwritable")
	if !fetched(t, s, "o/r@v1").Exact {
		t.Error("an unwritable cache lost the answer")
	}
}

func TestProcessesShareACache(t *testing.T) {
	readAll := func(s *Store) {
		for i := range 30 {
			if !fetched(t, s, fmt.Sprint("o/r@b", i)).Exact {
				t.Fatalf("b%d is unknown", i)
			}
		}
	}
	if os.Getenv("CACHE_TEST_CHILD") != "" {
		readAll(NewStore(Options{}))
		return
	}
	serve(t, repository)
	t.Setenv("CACHE_TEST_CHILD", "1")
	ended := make(chan error)
	for range 2 {
		go func() { ended <- exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$").Run() }()
	}
	if first, second := <-ended, <-ended; first != nil || second != nil {
		t.Fatal(first, second)
	}
	readAll(NewStore(Options{Offline: true}))
}

func TestHangingServerBlocksNoQuestion(t *testing.T) {
	arrived := make(chan bool, 1)
	serve(t, func(_ http.ResponseWriter, r *http.Request) { arrived <- true; <-r.Context().Done() })
	s := NewStore(Options{})
	defer s.Close()
	s.Lookup(uses("o/r@v1"))
	<-arrived
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if s.Lookup(uses("actions/cache@v4")).Interface == nil || s.Wait(ended, nil) != 1 {
		t.Error("want an answer from the catalog, and one unread action")
	}
}

func TestTroubleIsToldOnce(t *testing.T) {
	serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	var notices atomic.Int32
	s := NewStore(Options{OnNotice: func(string) { notices.Add(1) }})
	if fetched(t, s, "o/a@v1") != (Result{}) || fetched(t, s, "o/b@v1") != (Result{}) || notices.Load() != 1 {
		t.Errorf("%d notices", notices.Load())
	}
}

func BenchmarkLookup(b *testing.B) {
	u := uses("actions/checkout@v4")
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			NewStore(Options{Offline: true}).Lookup(u)
		}
	})
	b.Run("repeat", func(b *testing.B) {
		s := NewStore(Options{Offline: true})
		for b.Loop() {
			s.Lookup(u)
		}
	})
}
