package complete_test

import (
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/actions"
	"workflowls/analysis/ide/complete"
	"workflowls/analysis/workspace"
	"workflowls/internal/fakehub"
	"workflowls/internal/fixture"
)

func TestNamesComeFromGitHub(t *testing.T) {
	repo := fixture.Load(t, `-- .github/workflows/ci.yml --
jobs:
  a:
    environment: prod
    steps:
      - run: echo ${{ secrets. }} ${{ vars. }} #@ complete("secrets.", "GITHUB_TOKEN", "DEPLOY_KEY", "NPM_TOKEN"), complete("vars.", "REGION")
  b:
    environment:  #@ complete("", "prod", "staging")
    steps:
      - uses: setup #@ has("setup", "actions/setup-go")
-- .git/config --
[remote "origin"]
	url = http://127.0.0.1/o/r
`)
	hub := fakehub.Start(t, fakehub.Replies{
		"o/r/actions/secrets":           `{"secrets": [{"name": "NPM_TOKEN"}]}`,
		"o/r/actions/variables":         `{"variables": [{"name": "REGION", "value": "eu"}]}`,
		"o/r/environments":              `{"environments": [{"name": "prod"}, {"name": "staging"}]}`,
		"o/r/environments/prod/secrets": `{"secrets": [{"name": "DEPLOY_KEY"}]}`,
	})
	t.Setenv("GH_TOKEN", "test")
	store := actions.NewStore(actions.Options{Describe: true})
	defer store.Close()
	view, _ := workspace.New(store, fixture.Now).Open(repo.Paths[0])
	for _, m := range repo.Markers {
		for range 2 { // an environment's names are asked for once it is known to exist
			complete.At(view, m.End)
			store.Wait(t.Context(), nil)
		}
		check(t, view, m, m.End)
	}
	if requests := hub.Requests(); slices.ContainsFunc(requests, func(r string) bool { return !strings.HasPrefix(r, "o/r/") }) {
		t.Errorf("offering actions must fetch none of them: %q", requests)
	}
}
