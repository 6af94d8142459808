package rules

import (
	"fmt"
	"strings"
	"testing"

	"workflowls/analysis/actions"
	"workflowls/analysis/workspace"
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
	repo.Snapshot = workspace.New(store, fixture.Now, false)
	for _, d := range Check(repo.Open(t, repo.Paths[0])) {
		t.Errorf("%s: %s", d.Code, d.Message)
	}
}
