package lsp

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"workflowls/analysis/plan"
)

const previewed = `on: {push: {branches: [main]}}
jobs:
  test:
    strategy:
      matrix: {os: [ubuntu-latest, macos-latest], go: [1, 2]}
    runs-on: ${{ matrix.os }}
    steps: [{run: make}]
  ship:
    needs: test
    strategy:
      matrix: ${{ fromJSON(vars.TARGETS) }}
    runs-on: ubuntu-latest
    steps: [{run: make}]
`

const previewedPath = ".github/workflows/ci.yml"

// execute runs a command of the server, and decodes its result as an editor's plugin would.
func (s *session) execute(command string, argument, result any) error {
	var raw protocol.LSPAny
	if err := s.try("workspace/executeCommand", object{"command": command, "arguments": []any{argument}}, &raw); err != nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

func TestCodeLensOpensTheMatrix(t *testing.T) {
	s := start(t, previewed, object{})
	s.open(previewedPath, strings.Replace(previewed, "[1, 2]", "[1, 2, 3]", 1))
	var lenses []protocol.CodeLens
	s.request("textDocument/codeLens", object{"textDocument": object{"uri": s.uri(previewedPath)}}, &lenses)
	if len(lenses) != 2 || lenses[0].Command.Title != "6 jobs" || lenses[0].Range.Start.Line != 4 || lenses[1].Command.Title != "an unknown number of jobs" {
		t.Fatalf("lenses: %+v", lenses)
	}
	var result struct {
		Text string
		Jobs []struct {
			ID      string
			Range   protocol.Range
			Count   *int
			Columns []string
			Rows    []plan.Row
		}
	}
	if err := s.execute(lenses[0].Command.Command, lenses[0].Command.Arguments[0], &result); err != nil || len(result.Jobs) != 1 {
		t.Fatal(err, result)
	}
	job := result.Jobs[0]
	if *job.Count != 6 || job.Range != lenses[0].Range || !slices.Equal(job.Columns, []string{"os", "go"}) ||
		job.Rows[5].Name != "test (macos-latest, 3)" || !slices.Equal(job.Rows[5].Values, []string{"macos-latest", "3"}) || !strings.HasPrefix(result.Text, "test: 6 jobs\n") {
		t.Errorf("got %+v", result)
	}
	if err := s.execute(matrixCommand, object{"uri": s.uri(previewedPath)}, &result); err != nil || len(result.Jobs) != 2 || result.Jobs[1].Count != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestPlanAndGraphCommands(t *testing.T) {
	s := start(t, previewed, object{})
	var result struct {
		Text, Mermaid string
		Plan          struct{ Workflows []plan.Verdict }
		Nodes         []struct {
			ID, Label, Detail string
			Range             protocol.Range
		}
		Edges []plan.Edge
	}
	for ref, want := range map[string]plan.Status{"main": plan.Runs, "next": plan.Skipped, "": plan.Unknown} {
		err := s.execute("workflowls.plan", object{"uri": s.uri(previewedPath), "event": "push", "ref": ref}, &result)
		if err != nil || result.Plan.Workflows[0].Status != want || !strings.HasPrefix(result.Text, "Event: push") {
			t.Errorf("ref %q: got %+v, %v", ref, result, err)
		}
	}
	if err := s.execute("workflowls.graph", object{"uri": s.uri(previewedPath)}, &result); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(result.Edges, []plan.Edge{{From: "test", To: "ship"}}) || result.Nodes[0].Detail != "4 jobs" ||
		result.Nodes[1].Range.Start.Line != 7 || !strings.Contains(result.Mermaid, "j1 --> j2") {
		t.Errorf("got %+v", result)
	}
}

func TestCommandsRefuseBadArguments(t *testing.T) {
	s := start(t, previewed, object{})
	for _, c := range []struct {
		command  string
		argument any
		want     string
	}{
		{"workflowls.other", object{}, "no command"},
		{matrixCommand, 7, "takes one object"},
		{matrixCommand, object{"uri": "%%"}, "not a workflow"},
		{matrixCommand, object{"uri": s.uri("README.md")}, "not a workflow"},
		{matrixCommand, object{"uri": s.uri(previewedPath), "job": "tset"}, "the jobs are test, ship"},
		{"workflowls.plan", object{"uri": s.uri(previewedPath), "event": "shove"}, "no event"},
	} {
		if err := s.execute(c.command, c.argument, new(any)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %v: got %v, want %q", c.command, c.argument, err, c.want)
		}
	}
}
