package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/actions/github"
	"workflowls/internal/corpus"
	"workflowls/internal/fakehub"
	"workflowls/internal/fixture"
	"workflowls/schema/catalog"
)

func TestCatalog(t *testing.T) {
	const tree = `{"tree": [{"path": "action.yml", "sha": "b"}, {"path": "node_modules/x/action.yml"}]}`
	hub := fakehub.Start(t, fakehub.Replies{
		"o/r":                        `{"full_name": "n/r", "default_branch": "main", "archived": true}`,
		"o/r/tags":                   `[{"name": "v1", "commit": {"sha": "c1"}}]`,
		"o/r/branches":               `[{"name": "main", "commit": {"sha": "c2"}}, {"name": "draft", "commit": {"sha": "c3"}}]`,
		"o/r/git/trees/c1":           tree,
		"o/r/git/trees/c2":           tree,
		"o/r/contents/action.yml@c1": "description: Prose\ninputs: {who: {required: true, deprecationMessage: Prose}}\noutputs: {id: {}}\nruns: {using: node24}",
	})
	folder := t.TempDir()
	fixture.Write(t, filepath.Join(folder, "o@unlisted.tsv"), "")
	fixture.Write(t, filepath.Join(folder, "o@gone.tsv"), "kept\n")
	generate := func() string {
		listed := maps.All(map[string][]string{"o/r": nil, "o/gone": nil})
		if err := generateCatalog(t.Context(), github.NewClient(github.HostFromEnvironment()), listed, folder); err == nil || !strings.HasPrefix(err.Error(), "o/gone:") {
			t.Errorf("got %v", err)
		}
		return corpus.Read(t, filepath.Join(folder, "o@r.tsv"))
	}
	facts := catalog.Repository(generate())
	want := catalog.Action{Using: "node24", Inputs: []catalog.Input{{Name: "who", Required: true, Deprecated: true}}, Outputs: []string{"id"}}
	if !reflect.DeepEqual(facts.Action(facts.ActionID("c2", "")), want) || len(facts.Refs()) != 2 || strings.Contains(string(facts), "Prose") ||
		facts.State() != (catalog.State{Name: "n/r", DefaultBranch: "main", Archived: true}) {
		t.Errorf("got:\n%s", facts)
	}
	if files, _ := os.ReadDir(folder); len(files) != 2 || corpus.Read(t, filepath.Join(folder, "o@gone.tsv")) != "kept\n" {
		t.Errorf("left %v", files)
	}
	if generate() != string(facts) || strings.Count(strings.Join(hub.Requests(), " "), "/trees/") != 2 {
		t.Errorf("a second run must give the same, and read no commit again: %q", hub.Requests())
	}
}

func TestPayloads(t *testing.T) {
	source, target := filepath.Join(t.TempDir(), "api.json"), filepath.Join(t.TempDir(), "payloads.tsv")
	generate := func(triggers []string) error {
		var webhooks []string
		for _, name := range triggers {
			webhooks = append(webhooks, fmt.Sprintf(`%q: {"post": {"x-github": {"subcategory": %[1]q},
				"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/event"}}}}}}`, name))
		}
		fixture.Write(t, source, `{"webhooks": {`+strings.Join(webhooks, ",")+`}, "components": {"schemas": {"event": {
			"required": ["state"], "properties": {"state": {"type": "string", "enum": ["open"]},
			"commits": {"type": "array", "items": {"properties": {"id": {"type": "integer"}, "added": {"type": "array"}}}}}}}}}`)
		return generatePayloads(source, target)
	}
	if err := generate(webhookTriggers[1:]); err == nil || !strings.Contains(err.Error(), webhookTriggers[0]) {
		t.Errorf("with a webhook missing: %v", err)
	}
	if err := generate(webhookTriggers); err != nil {
		t.Fatal(err)
	}
	text := corpus.Read(t, target)
	for _, want := range []string{"\non:pull_request_target\t", "\non:schedule\t", "\nstate-1\t=open\n", "\t.id="} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if !slices.IsSorted(strings.Split(strings.TrimSpace(text), "\n")) {
		t.Error("lookups need sorted lines")
	}
}
