package navigate

import (
	"path/filepath"
	"strings"
	"testing"

	"workflowls/internal/fixture"
)

func TestAfterMoves(t *testing.T) {
	const caller = `jobs:
  a: {uses: ./.github/workflows/called.yml}
  b:
    steps:
      - &step {uses: './tools/setup/'}
      - *step
      - uses: $/tools/setup2
      - {uses: actions/checkout@v7, with: {path: src}}
      - uses: ./src/tools/setup
`
	repo := fixture.Load(t, "-- .github/workflows/ci.yml --\n"+caller+`-- .github/workflows/called.yml --
on: workflow_call
-- tools/setup/action.yml --
runs: {using: composite}
-- tools/setup2/action.yml --
runs: {using: composite}
`)
	for _, test := range []struct {
		from, to     string
		replacements []string
	}{
		{".github/workflows/called.yml", ".github/workflows/a, b.yml", []string{"./.github/workflows/called.yml", "'./.github/workflows/a, b.yml'"}},
		{"tools/setup", "ci/it's", []string{"./tools/setup/", "./ci/it''s", "src/tools/setup", "src/ci/it's"}},
		{"tools", "ci", []string{"./tools/setup/", "./ci/setup", "tools", "ci"}},
		{"tools/setup2/action.yml", "action.yml", []string{"$/tools/setup2", "$/"}},
		{"tools/setup/action.yml", "tools/setup/action.yaml", nil},
		{"tools/setup/action.yml", "tools/old/notes.yml", nil},
		{"tools/setup", "../setup", nil},
	} {
		changes := AfterMoves(repo.Snapshot, []Move{{filepath.Join(repo.Root, test.from), filepath.Join(repo.Root, test.to)}})
		if got := textOf(apply(repo.Snapshot, changes), repo.Paths[0]); got != strings.NewReplacer(test.replacements...).Replace(caller) {
			t.Errorf("moving %s to %s gives\n%s", test.from, test.to, got)
		}
	}
}
