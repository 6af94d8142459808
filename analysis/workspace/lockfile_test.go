package workspace_test

import (
	"testing"

	"workflowls/analysis/workflow"
	"workflowls/internal/fixture"
)

func TestLockfile(t *testing.T) {
	const ci = ".github/workflows/ci.yml"
	lock := fixture.View(t, `
-- .github/workflows/ci.yml --
on: push
-- .github/workflows/actions.lock --
workflows:
  .github/workflows/ci.yml: [acme/tools@v1]
dependencies:
  acme/tools@v1: {ref: v1, commit: sha1-0a1b}
`).Lockfile()
	for uses, want := range map[string]string{
		"acme/tools@v1": "0a1b", "Acme/Tools/lint@v1": "0a1b", "acme/tools@v2": "", "acme/tools/.github/workflows/a.yml@v1": "", "./tools": "",
	} {
		if got := lock.Commit(ci, workflow.ParseUses(uses)); got != want || lock.Locks(ci, workflow.ParseUses(uses)) != (want != "") {
			t.Errorf("%s is locked at %q, want %q", uses, got, want)
		}
	}
	tools := workflow.ParseUses("acme/tools@v1")
	if lock.Locks(".github/workflows/other.yml", tools) || fixture.View(t, "on: push").Lockfile().Locks(ci, tools) {
		t.Error("a workflow that no lockfile lists is locked")
	}
}
