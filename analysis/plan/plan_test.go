package plan_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"workflowls/analysis/plan"
	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

func accepts(*workspace.View) string { return "" }

// first plans the first workflow of an archive.
func first(tb testing.TB, archive string, event plan.Event) *plan.Plan {
	tb.Helper()
	p, err := plan.Make([]*workspace.View{fixture.View(tb, archive)}, event, accepts)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func expect(t *testing.T, what string, got plan.Verdict, want string) {
	t.Helper()
	status, reason, _ := strings.Cut(want, ": ")
	if string(got.Status) != status || !strings.Contains(got.Reason, reason) {
		t.Errorf("%s\n got %s: %s\nwant %s", what, got.Status, got.Reason, want)
	}
}

func TestTriggers(t *testing.T) {
	push := func(ref string, changed ...string) plan.Event {
		return plan.Event{Name: "push", Ref: ref, Changed: changed}
	}
	pull := func(kind, base string) plan.Event { return plan.Event{Name: "pull_request", Type: kind, Ref: base} }
	for _, c := range []struct {
		on    string
		event plan.Event
		want  string
	}{
		{"push", push(""), "runs"},
		{"[issues]", push("main"), "skipped: does not run on push"},
		{"{push: {branches: ['v*', '!v0']}}", push("v1"), "runs"},
		{"{push: {branches: ['v*', '!v0']}}", push("refs/heads/v0"), "skipped: does not match branches"},
		{"{push: {branches: main}}", push(""), "unknown: the branch"},
		{"{push: {branches-ignore: [wip/**]}}", push("wip/a/b"), "skipped: matches branches-ignore"},
		{"{push: {branches: ['**']}}", push("refs/tags/v1"), "skipped: only a branch filter"},
		{"{push: {tags-ignore: [x]}}", push("main"), "skipped: only a tag filter"},
		{"{push: {branches: [a], tags: ['v*']}}", push("refs/tags/a"), "skipped: the tag a"},
		{"{push: {paths: [src/**]}}", push("refs/tags/v1", "a"), "runs"},
		{"{push: {paths: [src/**]}}", push("main"), "unknown: the changed files"},
		{"{push: {paths: [src/**]}}", push("main", "a", "./src/b"), "runs"},
		{"{push: {paths: [src/**]}}", push("", "a"), "unknown: a tag need not"},
		{"{push: {paths: [src/**], branches: [main]}}", push("", "a"), "skipped: no changed file"},
		{"{push: {paths: [src/**, '!**.md']}}", push("main", "src/a.md"), "skipped: no changed file"},
		{"{push: {paths-ignore: ['**.md']}}", push("main", "a.md", "b.go"), "runs"},
		{"{push: {paths-ignore: ['**.md']}}", push("main", "a.md"), "skipped: every changed file"},
		{"{push: {paths: [a]}}", push("main", strings.Fields(strings.Repeat("a ", 3001))...), "unknown: only 3000"},
		{"pull_request", pull("", ""), "runs"},
		{"pull_request", pull("closed", ""), "skipped: the default types"},
		{"{pull_request: {types: [closed]}}", pull("", ""), "skipped: opened is not in types"},
		{"{pull_request: {branches: [main]}}", pull("", "next"), "skipped: the base branch next"},
		{"{pull_request: {tags: [v1]}}", pull("", "main"), "runs"},
		{"{issues: {types: opened}}", plan.Event{Name: "issues"}, "unknown: activity type"},
		{"{watch: {types: started}}", plan.Event{Name: "watch"}, "runs"},
		{"{repository_dispatch: {types: [go]}}", plan.Event{Name: "repository_dispatch", Type: "stop"}, "skipped: stop"},
		{"{workflow_run: {workflows: [CI]}}", plan.Event{Name: "workflow_run", Workflow: "Docs"}, "skipped: the workflow Docs"},
		{"{schedule: [{cron: '0  1 * * *'}]}", plan.Event{Name: "schedule", Cron: "0 1 * * *"}, "runs"},
		{"{schedule: [{cron: '0 1 * * *'}]}", plan.Event{Name: "schedule", Cron: "0 2 * * *"}, "skipped: cron"},
		{"{workflow_dispatch: {inputs: {a: {type: boolean}}}}", plan.Event{Name: "workflow_dispatch", Inputs: map[string]string{"A": "yes"}}, "fails: must be a boolean"},
		{"{workflow_dispatch: {inputs: {a: {type: choice, options: [x]}}}}", plan.Event{Name: "workflow_dispatch", Inputs: map[string]string{"a": "y"}}, "fails: no option 'y'"},
	} {
		expect(t, c.on+" on "+c.event.String(), first(t, "on: "+c.on+"\n", c.event).Workflows[0].Verdict, c.want)
	}
}

// TestConditions decides one job's `if`, after jobs of each status.
func TestConditions(t *testing.T) {
	const workflow = `name: CI
on:
  push:
  pull_request:
  merge_group:
  workflow_dispatch:
    inputs:
      fast: {type: boolean, default: true}
      dry: {type: boolean}
      count: {type: number, default: 2}
      needed: {required: true}
jobs:
  last: {needs: [%s], if: "%s"}
  ran: {outputs: {kind: "${{ github.event_name }}", found: "${{ steps.s.outputs.x }}"}, steps: [{id: s, run: ./find}]}
  off: {if: false, outputs: {kind: x}}
  maybe: {if: vars.GO}
  anyway: {needs: off, if: always()}
  broken: {strategy: {matrix: {a: []}}}
`
	push, pull := plan.Event{Name: "push", Ref: "main"}, plan.Event{Name: "pull_request", Ref: "main", Head: "fix"}
	manual := plan.Event{Name: "workflow_dispatch", Inputs: map[string]string{"dry": "true"}}
	assuming := plan.Event{Name: "pull_request", Assume: map[string]string{
		"github.repository": "me/app", "vars.go": "0", "needs.ran.outputs.found": "true",
		"github.event.pull_request.draft": "false", "github.event.pull_request.labels": `[{"name": "ci"}]`,
	}}
	for _, c := range []struct {
		event           plan.Event
		needs, is, want string
	}{
		{push, "", "github.ref == 'refs/heads/main' && github.ref_name == 'main' && github.ref_type == 'branch' && !github.head_ref", "runs"},
		{push, "", "github.workflow == 'CI' && !github.event.pull_request.draft && !inputs.fast && !github.event.inputs.fast", "runs"},
		{push, "", "github.event_name == 'pull_request' && vars.X", "skipped: if: github.event_name"},
		{push, "", "github.event_name == 'push' && contains(github.event.head_commit.message, vars.X)", "unknown: depends on github.event.head_commit.message and vars.X,"},
		{plan.Event{Name: "push"}, "", "github.ref == 'refs/heads/main'", "unknown: github.ref"},
		{pull, "", "github.base_ref == 'main' && github.head_ref == 'fix' && github.event.action == 'opened' && startsWith(github.ref, 'refs/pull/')", "runs"},
		{pull, "", "github.ref == 'refs/heads/main' || startsWith(github.ref, 'refs/tags/')", "skipped"},
		{pull, "", "github.ref == 'refs/pull/7/merge'", "unknown"},
		{plan.Event{Name: "pull_request", Type: "reopened"}, "", "github.event.pull_request.draft", "unknown"},
		{plan.Event{Name: "merge_group", Ref: "main"}, "", "github.ref == 'refs/heads/main'", "skipped"},
		{manual, "", "inputs.fast == true && inputs.dry && toJSON(inputs.count) != '2' && github.event.inputs.dry == 'true'", "runs"},
		{manual, "", "inputs.needed", "unknown: inputs.needed"},
		{assuming, "maybe, ran", "github.repository == 'me/app' && needs.ran.outputs.found == 'true' && !github.event.pull_request.draft", "runs"},
		{assuming, "", "contains(github.event.pull_request.labels.*.name, 'ci')", "runs"},

		{push, "ran, off", "true", "skipped: waits for off, which is skipped"},
		{push, "anyway", "true", "skipped: waits for off"},
		{push, "maybe", "true", "unknown: waits for maybe"},
		{push, "maybe", "false", "skipped: if: false"},
		{push, "off, maybe", "!cancelled()", "runs"},
		{push, "ran, maybe", "failure()", "skipped"},
		{push, "maybe", "success() || failure()", "unknown"},
		{push, "broken", "true", "skipped: which fails"},
		{push, "broken", "failure() && needs.broken.result == 'failure'", "runs"},
		{push, "ran, off", "always() && needs.off.result == 'skipped' && !needs.off.outputs.kind && needs.ran.outputs.kind == 'push'", "runs"},
		{push, "ran, maybe", "always() && contains(needs.*.result, 'failure')", "skipped"},
		{push, "maybe", "always() && needs.maybe.result == 'success'", "unknown: needs.maybe.result"},
		{push, "ran", "needs.ran.outputs.found", "unknown: needs.ran.outputs.found"},
		{push, "last", "true", "fails: cycle"},
	} {
		for _, job := range first(t, fmt.Sprintf(workflow, c.needs, c.is), c.event).Workflows[0].Jobs {
			if job.ID == "last" {
				expect(t, c.is+" after "+c.needs, job.Verdict, c.want)
			}
		}
	}
}

// tower is workflows of which each calls the next from ten jobs; the last calls the one that is named.
func tower(levels int, last string) string {
	var archive strings.Builder
	for level := range levels {
		fmt.Fprintf(&archive, "-- .github/workflows/w%d.yml --\non: [push, workflow_call]\njobs:\n", level)
		for job := range 10 {
			if next := fmt.Sprint("w", level+1); level < levels-1 {
				fmt.Fprintf(&archive, "  j%d: {uses: ./.github/workflows/%s.yml}\n", job, next)
			} else if last != "" {
				fmt.Fprintf(&archive, "  j%d: {uses: ./.github/workflows/%s.yml}\n", job, last)
			} else {
				fmt.Fprintf(&archive, "  j%d: {runs-on: linux, steps: [{run: make}]}\n", job)
			}
		}
	}
	return archive.String()
}

func TestCallTreesEnd(t *testing.T) {
	for _, c := range []struct{ archive, want string }{
		{tower(3, ""), "linux  1000\n"},
		{tower(2, "w0"), "w0.yml is called in a loop"},
		{tower(10, ""), "over the limit of 50000 jobs and steps"},
		{tower(11, ""), "over GitHub's limit of 10 levels"},
	} {
		if text := first(t, c.archive, plan.Event{Name: "push"}).Text(true); !strings.Contains(text, c.want) {
			t.Errorf("the plan lacks %q:\n%.1000s", c.want, text)
		}
	}
	if g := plan.GraphOf(fixture.View(t, tower(10, "w0"))); len(g.Called) != 9 {
		t.Errorf("the graph has %d called workflows, want each of 9 once", len(g.Called))
	}
}

func BenchmarkPlan(b *testing.B) {
	var jobs strings.Builder
	for i := range 50 {
		fmt.Fprintf(&jobs, "  j%d:\n    strategy: {matrix: {os: [ubuntu-latest, macos-latest], v: [1, 2, 3, 4]}}\n    runs-on: ${{ matrix.os }}\n    steps:\n", i)
		jobs.WriteString(strings.Repeat("      - if: runner.os == 'Linux' && matrix.v > 2 && github.actor != 'bot'\n        run: make\n", 20))
	}
	for name, archive := range map[string]string{"8000 steps": "on: push\njobs:\n" + jobs.String(), "exponential calls": tower(10, "")} {
		views := []*workspace.View{fixture.View(b, archive)}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p, _ := plan.Make(views, plan.Event{Name: "push"}, accepts)
				p.Text(true)
			}
		})
	}
}

// TestHalfTypedFiles cuts each line of a workflow short at each place. Every preview must still encode.
func TestHalfTypedFiles(t *testing.T) {
	view := fixture.View(t, `on: {push: {branches: [a]}, workflow_call: {inputs: {n: {type: number}}, outputs: {o: {value: "${{ jobs.a.result }}"}}}}
jobs:
  a:
    strategy:
      matrix:
        os: [{k: x}, "${{ inputs.n }}"]
        v: [1, 1]
        exclude:
          - os: [{k: x}]
        include:
          - {v: 2, w: 1}
    runs-on: ${{ matrix.os.k }}
    steps:
      - {id: s, if: "steps.s.outcome || needs.*.result", uses: actions/upload-artifact@v7}
  b:
    needs: [a]
    if: needs.a.outputs.x || needs['a'].result
    strategy: ${{ fromJSON('{"matrix":{"v":[1],"exclude":[{"v":2}]}}') }}
    uses: ./.github/workflows/ci.yml
    with: {n: 1}
`)
	for at := range view.Text {
		text := view.Text[:at] + view.Text[view.Lines.Around(at).End:]
		cut, _ := view.Snapshot.WithText(view.Path, text).Open(view.Path)
		tables, _ := plan.Matrices(cut.File, "")
		graph := plan.GraphOf(cut)
		p, err := plan.Make([]*workspace.View{cut}, plan.Event{Name: "push"}, accepts)
		if err == nil {
			_, err = json.Marshal([]any{tables, tables.Text(), graph, graph.Text(), graph.Mermaid(), p, p.Text(true), rules.Check(cut)})
		}
		if err != nil {
			t.Fatal(err, "\n", text)
		}
	}
}
