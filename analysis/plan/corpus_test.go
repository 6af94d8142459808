package plan_test

import (
	"encoding/json"
	"testing"

	"workflowls/analysis/plan"
	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

func open(t *testing.T, snapshot *workspace.Snapshot, paths []string) (views []*workspace.View) {
	t.Helper()
	snapshot.Settings.Shellcheck = false
	for _, path := range paths {
		view, err := snapshot.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		views = append(views, view)
	}
	return views
}

func TestCorpusExamples(t *testing.T) {
	example := func(name string) []*workspace.View {
		return open(t, fixture.Snapshot(t), corpus.Glob(t, "examples/"+name+"/.github/workflows/ci.yml"))
	}
	for name, want := range map[string]int{"accelerate-llvm": 24, "kernel-abstractions": 19} {
		if tables, _ := plan.Matrices(example(name)[0].File, ""); len(tables[0].Rows) != want {
			t.Errorf("%s has %d jobs, want %d", name, len(tables[0].Rows), want)
		}
	}
	for changed, want := range map[string]string{"src/components/cuda/a.c": "skipped: no changed file matches paths", "src/a.c": "runs"} {
		p, err := plan.Make(example("papi"), plan.Event{Name: "pull_request", Changed: []string{changed}}, rules.Refusal)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, changed, p.Workflows[0].Verdict, want)
	}
}

// TestCorpusRepositories shows workflows that run on GitHub, so none may be refused or pass a limit.
func TestCorpusRepositories(t *testing.T) {
	encode := func(value any) {
		if _, err := json.Marshal(value); err != nil {
			t.Error(err)
		}
	}
	for _, view := range open(t, fixture.Snapshot(t), corpus.Workflows(t)) {
		tables, _ := plan.Matrices(view.File, "")
		for _, table := range tables {
			if m := table.Job.Matrix; m.Faults != nil || m.TooHard || int(m.Count) != len(table.Rows) {
				t.Errorf("%s: %s", view.Path, tables.Text())
			}
		}
		graph := plan.GraphOf(view)
		if len(graph.Nodes) != len(view.Jobs) || graph.Nodes[0].Stage != 1 {
			t.Errorf("%s: %s", view.Path, graph.Text())
		}
		encode([]any{tables, tables.Text(), graph, graph.Text(), graph.Mermaid()})
		for _, trigger := range view.Triggers {
			p, err := plan.Make([]*workspace.View{view}, plan.Event{Name: trigger.Name, Ref: "main"}, accepts)
			if err != nil {
				t.Fatalf("%s: %v", view.Path, err)
			}
			encode([]any{p, p.Text(true)})
			if failed := failing(p.Workflows[0].Jobs); failed != nil || p.Workflows[0].Status == plan.Fails {
				t.Errorf("%s on %s: %v %+v", view.Path, trigger.Name, p.Workflows[0].Verdict, failed)
			}
		}
	}
}

func failing(jobs []*plan.Job) *plan.Job {
	for _, job := range jobs {
		if job.Status == plan.Fails {
			return job
		}
		for _, run := range job.Runs {
			if inner := failing(run.Jobs); inner != nil {
				return inner
			}
		}
	}
	return nil
}
