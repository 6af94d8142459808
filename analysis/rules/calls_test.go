package rules

import (
	"fmt"
	"strings"
	"testing"

	"workflowls/analysis/actions"
	"workflowls/analysis/workspace"
	"workflowls/internal/fakehub"
	"workflowls/internal/fixture"
)

// layers makes levels of workflows, each of which calls every one of the next level.
func layers(levels, width int) string {
	var archive strings.Builder
	for level := range levels {
		for i := range width {
			fmt.Fprintf(&archive, "-- .github/workflows/w%d-%d.yml --\non: workflow_call\njobs:\n", level, i)
			for next := range width {
				if level+1 < levels {
					fmt.Fprintf(&archive, "  j%d: {uses: ./.github/workflows/w%d-%d.yml}\n", next, level+1, next)
				}
			}
		}
	}
	return archive.String()
}

func TestCallLimits(t *testing.T) {
	for _, c := range []struct{ levels, width, want int }{{10, 1, 0}, {11, 1, 1}, {40, 1, 1}, {10, 5, 0}, {2, 50, 0}, {2, 51, 1}, {10, 12, 1}} {
		if got := count(fixture.View(t, layers(c.levels, c.width)), "call-limit"); got != c.want {
			t.Errorf("%d levels of %d workflows give %d findings, want %d", c.levels, c.width, got, c.want)
		}
	}
}

func TestEnterpriseServerKeepsOldVersions(t *testing.T) {
	repo := fixture.Load(t, complete("runs-on: ubuntu-20.04\nsteps:\n  - uses: actions/download-artifact@v3"))
	t.Setenv("GH_HOST", "github.example")
	store := actions.NewStore(actions.Options{Offline: true})
	defer store.Close()
	repo.Snapshot = workspace.New(store, fixture.Now)
	for _, d := range Check(repo.Open(t, repo.Paths[0])) {
		t.Errorf("%s: %s", d.Code, d.Message)
	}
}

func TestCallsOfFetchedWorkflows(t *testing.T) {
	const files, call = "o/r/contents/.github/workflows/", "uses: o/r/.github/workflows/"
	expectOnline(t, "", fakehub.Replies{
		"o/r":                   `{"full_name": "o/r", "default_branch": "main"}`,
		files + "ship.yml@v1":   "on: workflow_call\nconcurrency: ship\npermissions: {contents: write}\njobs: {a: {}}",
		files + "typed.yml@v1":  "on: {workflow_call: {inputs: {level: {type: number, required: true}}}}\njobs: {a: {}}",
		files + "closed.yml@v1": "on: push\njobs: {a: {}}",
	}, map[string]string{
		call + "ship.yml@v1":                        "",
		call + "ship.yml@v1\npermissions: read-all": "build: error: the called workflow asks for `contents: write`",
		call + "ship.yml@v1\nconcurrency: Ship":     "o/r/.github/workflows/ship.yml@v1: warning: ship.yml@v1 asks for the concurrency group",
		call + "typed.yml@v1":                       `o/r/.github/workflows/typed.yml@v1: error: o/r/.github/workflows/typed.yml needs the input "level"`,
		call + "typed.yml@v1\nwith: {level: high}":  `high: error: the input "level" takes a number`,
		call + "closed.yml@v1":                      "o/r/.github/workflows/closed.yml@v1: error: closed.yml cannot be called",
	})
}
