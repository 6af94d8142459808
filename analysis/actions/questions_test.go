package actions

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"workflowls/analysis/actions/github"
	"workflowls/internal/fakehub"
)

const node = "description: From GitHub\ninputs: {new: {}}\nruns: {using: node24}"

var pin = strings.Repeat("a", 40)

// settled asks a question, waits for the fetches that it starts, and asks again.
func settled[T any](t *testing.T, s *Store, ask func() T) T {
	ask()
	s.Wait(t.Context(), nil)
	return ask()
}

func TestStateAndFolders(t *testing.T) {
	hub := fakehub.Start(t, fakehub.Replies{
		"o/old":                 `{"full_name": "n/new", "archived": true, "default_branch": "trunk"}`,
		"O/R":                   `{"full_name": "o/r"}`,
		"o/old/git/trees/trunk": `{"tree": [{"path": "b/action.yaml"}, {"path": "action.yml"}, {"path": "c/other.yml"}]}`,
	})
	s := NewStore(Options{})
	if s.State(uses("actions/cache@v4")) != (State{}) || !slices.Equal(s.Folders(uses("actions/cache@v4")), []string{"", "restore", "save"}) ||
		s.Wait(t.Context(), nil) > 0 || len(hub.Requests()) > 0 {
		t.Errorf("the catalog settles this; asked for %q", hub.Requests())
	}
	for name, want := range map[string]State{"o/old@v1": {true, "n/new"}, "O/R@v1": {}, "o/private@v1": {}} {
		if got := settled(t, s, func() State { return s.State(uses(name)) }); got != want {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := settled(t, s, func() []string { return s.Folders(uses("o/old@v1")) }); !slices.Equal(got, []string{"", "b"}) {
		t.Errorf("folders: %q", got)
	}
}

func TestNamesNeedATokenAndStayOffTheDisk(t *testing.T) {
	hub := fakehub.Start(t, fakehub.Replies{
		"o/r/actions/variables":              `{"variables": [{"name": "OWN", "value": "private"}]}`,
		"o/r/actions/organization-variables": `{"variables": [{"name": "SHARED"}]}`,
		"o/r/environments/prod/variables":    `{"variables": [{"name": "URL"}]}`,
	})
	names := func(environment string) []string {
		s := NewStore(Options{})
		got := settled(t, s, func() []string { names, _ := s.Names("o/r", github.Variables, environment); return names })
		if stored, _ := os.ReadDir(s.cache.folder); len(stored) > 0 {
			t.Errorf("stored %v", stored)
		}
		return got
	}
	if got := names(""); got != nil || len(hub.Requests()) > 0 {
		t.Errorf("without a token: %q, by %q", got, hub.Requests())
	}
	t.Setenv("GH_TOKEN", "t")
	if got := [][]string{names(""), names("prod"), names("none")}; !reflect.DeepEqual(got, [][]string{{"OWN", "SHARED"}, {"URL"}, nil}) {
		t.Errorf("got %q", got)
	}
}

func TestConfirmingAndDescribingGoBeyondTheCatalog(t *testing.T) {
	fakehub.Start(t, fakehub.Replies{
		"actions/cache/contents/action.yml@v4": node,
		"actions/cache/tags":                   `[{"name": "v4", "commit": {"sha": "c4"}}, {"name": "v99", "commit": {"sha": "c99"}}]`,
		"actions/cache/branches":               `[]`,
	})
	u, s := uses("actions/cache@v4"), NewStore(Options{})
	if got := settled(t, s, func() Result { return s.Confirm(u) }); !got.Exact || got.Interface.Inputs[0].Name != "new" {
		t.Errorf("confirmed: %+v", got)
	}
	if settled(t, s, func() Refs { return s.Refs(u) }).Current {
		t.Error("refs were fetched unasked")
	}
	if got := settled(t, s, func() Refs { return s.ConfirmRefs(u) }); !got.Current || got.NewestFirst()[0].Name != "v99" {
		t.Errorf("confirmed refs: %+v", got)
	}
	s = NewStore(Options{Describe: true})
	s.cache = diskCache{}
	if got := fetched(t, s, "actions/cache@v4"); got.Interface.Description != "From GitHub" {
		t.Errorf("described: %+v", got.Interface)
	}
}

func TestWorkflowsAndCommitsAreFetched(t *testing.T) {
	const folder = "o/r/contents/.github/workflows/"
	hub := fakehub.Start(t, fakehub.Replies{
		"actions/cache/contents/action.yml@" + pin: node,
		folder + "called.yml@main":                 "on: {workflow_call: {secrets: {key: {}}}}\njobs: {a: {}}",
		folder + "plain.yml@main":                  "on: push\njobs: {a: {}}",
		folder + "broken.yml@main":                 "on: workflow_call\nname: [\njobs: {a: {}}",
	})
	s := NewStore(Options{})
	if got := s.Lookup(uses("actions/cache@" + pin)); !got.Nearest || !fetched(t, s, "actions/cache@"+pin).Exact {
		t.Errorf("before the fetch: %+v", got)
	}
	if got := fetched(t, s, "o/r/.github/workflows/called.yml@main"); !got.Exact || len(got.Interface.Secrets) != 1 ||
		s.Workflow(uses("o/r/.github/workflows/called.yml@main")).Job("a") == nil {
		t.Errorf("called: %+v", got)
	}
	if got := fetched(t, s, "o/r/.github/workflows/plain.yml@main"); !got.Exact || got.Interface.Callable {
		t.Errorf("plain: %+v", got)
	}
	if got := fetched(t, s, "o/r/.github/workflows/broken.yml@main"); got.Exact {
		t.Errorf("broken: %+v", got)
	}
	before := len(hub.Requests())
	later := NewStore(Options{})
	later.now = func() time.Time { return time.Now().AddDate(5, 0, 0) }
	if !fetched(t, later, "actions/cache@"+pin).Exact || len(hub.Requests()) > before {
		t.Error("a commit holds for ever")
	}
}

func TestTypingAPathFetchesOneTree(t *testing.T) {
	hub := fakehub.Start(t, fakehub.Replies{"o/r/tags": `[{"name": "v1", "commit": {"sha": "c1"}}]`, "o/r/branches": `[]`, "o/r/git/trees/c1": `{}`})
	s := NewStore(Options{})
	for _, name := range []string{"o/r/s@v1", "o/r/su@v1", "o/r/sub@v1"} {
		if fetched(t, s, name).Missing != MissingPath {
			t.Errorf("%s is not missing", name)
		}
	}
	if n := strings.Count(strings.Join(hub.Requests(), " "), "/trees/"); n != 1 {
		t.Errorf("fetched %d trees", n)
	}
}

func TestNewerMajor(t *testing.T) {
	var tags []string
	for name := range strings.FieldsSeq("v1 v1.2.0 v2 v2.1 v2.1.0 v2.0.0 v3.0.0-rc.1 v20240101 7.0.0 1.0.0") {
		tags = append(tags, `{"name": "`+name+`", "commit": {"sha": "`+name+`"}}`)
	}
	fakehub.Start(t, fakehub.Replies{"o/r/tags": "[" + strings.Join(tags, ",") + "]", "o/r/branches": `[{"name": "1.80"}]`})
	s := NewStore(Options{})
	for inUse, want := range map[string]string{"v1": "v2", "v1.2.0": "v2.1.0", "v2.0.0": "", "1.0.0": "7.0.0", "1.80": "", "main": ""} {
		if got := settled(t, s, func() string { ref, _ := s.NewerMajor(uses("o/r@"+inUse), inUse); return ref.Name }); got != want {
			t.Errorf("%s: got %q, want %q", inUse, got, want)
		}
	}
}
