package payload

import (
	"slices"
	"strings"
	"testing"

	"workflowls/schema"
)

func at(path string) (Field, bool) {
	names := strings.Split(path, ".")
	f, ok := Event(names[0])
	for _, name := range names[1:] {
		if name == "*" {
			f, ok = f.Item()
		} else {
			f, ok = f.Get(name)
		}
	}
	return f, ok
}

func TestKinds(t *testing.T) {
	for path, want := range map[string]schema.Kinds{
		"push.ref":                         schema.String,
		"push.COMMITS.*.Author.name":       schema.String,
		"push.head_commit":                 schema.Object | schema.Null,
		"pull_request.label":               schema.Object | schema.Null,
		"pull_request_target.pull_request": schema.Object,
		"schedule.schedule":                schema.String,
		"schedule.repository.fork":         schema.Bool,
		"push.commits.*.modified":          0,
		"push.pull_request":                0,
		"push.re":                          0,
		"ping":                             0,
	} {
		if f, ok := at(path); f.Kinds() != want || ok != (want != 0) {
			t.Errorf("%s: got %v, %v; want %v", path, f.Kinds(), ok, want)
		}
	}
}

func TestOpen(t *testing.T) {
	for path, want := range map[string]bool{
		"repository_dispatch.client_payload": true, "workflow_dispatch.inputs": true, "workflow_call": true,
		"deployment.deployment.payload": true, "push": false, "issues.issue": false, "push.ref": false,
	} {
		if f, ok := at(path); !ok || f.Open() != want {
			t.Errorf("%s: found %v, open %v", path, ok, f.Open())
		}
	}
}

func TestValues(t *testing.T) {
	if f, _ := at("pull_request.pull_request.state"); !slices.Equal(f.Values(), []string{"closed", "open"}) {
		t.Errorf("state: %q", f.Values())
	}
	if f, _ := at("repository_dispatch.action"); f.Values() != nil {
		t.Errorf("a dispatch can have any action, not only %q", f.Values())
	}
}

func TestEveryFieldResolves(t *testing.T) {
	seen := map[Field]bool{}
	var visit func(path string, f Field)
	visit = func(path string, f Field) {
		if seen[f] {
			return
		}
		seen[f] = true
		if f.Kinds() == 0 || f.Kinds().Has(schema.Object) && !f.Open() && f.Names() == nil {
			t.Errorf("%s can hold nothing", path)
		}
		for _, name := range f.Names() {
			child, _ := f.Get(name)
			visit(path+"."+name, child)
		}
		if item, ok := f.Item(); ok {
			visit(path+".*", item)
		}
	}
	for line := range strings.Lines(data) {
		if key, _, _ := strings.Cut(line, "\t"); strings.HasPrefix(key, "on:") {
			f, _ := Event(key[3:])
			visit(key, f)
		}
	}
	if len(seen) < 100 {
		t.Errorf("only %d types", len(seen))
	}
}

func BenchmarkGet(b *testing.B) {
	f, _ := at("pull_request.pull_request")
	for b.Loop() {
		f.Get("title")
	}
}
