package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

const action = "name: A\ninputs: {level: {}}\nruns: {using: node24, main: index.js}\n"

func using(paths ...string) string {
	text := "-- .github/workflows/ci.yml --\non: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n"
	for _, path := range paths {
		text += "      - uses: " + path + "\n"
	}
	return text
}

func link(t *testing.T, target, path string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Symlink(target, path)); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
}

func TestNothingOutsideTheRepositoryIsRead(t *testing.T) {
	outside := t.TempDir()
	fixture.Write(t, filepath.Join(outside, "action.yml"), action)
	repo := fixture.Load(t, using("./file", "./folder", "./dangling", "./../"+filepath.Base(outside), "./inner", "./loop")+"-- real/action.yml --\n"+action)
	link(t, filepath.Join(outside, "action.yml"), filepath.Join(repo.Root, "file", "action.yml"))
	link(t, outside, filepath.Join(repo.Root, "folder"))
	link(t, filepath.Join(outside, "none"), filepath.Join(repo.Root, "dangling"))
	link(t, "real", filepath.Join(repo.Root, "inner"))
	link(t, "action.yml", filepath.Join(repo.Root, "loop", "action.yml"))

	steps := repo.Open(t, repo.Paths[0]).Steps
	for _, step := range steps[:4] {
		if target := step.Target; target.Interface != nil || target.Missing || target.Problem != "" {
			t.Errorf("%s should simply be unknown, and is %+v", step.Title(), target)
		}
	}
	if steps[4].Target.Interface == nil || steps[5].Target.Problem == "" {
		t.Errorf("a link inside gives %+v, and a loop %+v", steps[4].Target, steps[5].Target)
	}
	if _, err := repo.Snapshot.Open(filepath.Join(repo.Root, "file", "action.yml")); !errors.Is(err, workspace.ErrOutside) {
		t.Errorf("opening a link that leads out: %v", err)
	}
}

func TestLocalActionsResolveThroughCheckouts(t *testing.T) {
	steps := fixture.View(t, using("actions/checkout@v7\n        with: {path: app}", "./app/tool", "$/tool", "./docker", "./app/none")+
		"-- tool/action.yaml --\n"+action+"-- docker/Dockerfile --\n").Steps
	if steps[1].Target.Interface == nil || steps[2].Target.Interface == nil || steps[3].Target.Missing || !steps[4].Target.Missing {
		t.Errorf("got %+v, %+v, %+v and %+v", steps[1].Target, steps[2].Target, steps[3].Target, steps[4].Target)
	}
}

func TestModelsAreReusedUntilWhatTheyReadChanges(t *testing.T) {
	repo := fixture.Load(t, using("./tool")+"-- tool/action.yml --\n"+action+"-- other/action.yml --\n"+action)
	first := repo.Open(t, repo.Paths[0])
	repo.Snapshot = repo.Snapshot.WithText(repo.Paths[2], "name: Other")
	if first.Changed(repo.Snapshot) || repo.Open(t, repo.Paths[0]).File != first.File {
		t.Error("an unrelated edit rebuilt the model")
	}
	fixture.Write(t, repo.Paths[1], "name: Changed on disk\n"+action[len("name: A\n"):])
	repo.Snapshot = repo.Snapshot.Next()
	if name := repo.Open(t, repo.Paths[0]).Steps[0].Target.Name; !first.Changed(repo.Snapshot) || name != "Changed on disk" {
		t.Errorf("the action is still called %q", name)
	}
}

func TestNestedRepositories(t *testing.T) {
	repo := fixture.Load(t, using("./tool")+"-- tool/action.yml --\n"+action+
		"-- nested é/.git --\n-- nested é/tool/action.yml --\n"+action+"-- nested é/.github/workflows/a b.yaml --\n-- node_modules/x/action.yml --\n-- .github/dependabot.yml --\n-- .github/workflows/.#ci.yml --\n")
	if got, want := workspace.Find(repo.Root), []string{repo.Paths[0], repo.Paths[4], repo.Paths[3], repo.Paths[1]}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
	if outer, inner := repo.Open(t, repo.Paths[1]).Callers(), repo.Open(t, repo.Paths[3]).Callers(); len(outer) != 1 || len(inner) != 0 {
		t.Errorf("the outer action has %d callers, and the inner one %d", len(outer), len(inner))
	}
}

func TestRunnerLabelsOfActionlint(t *testing.T) {
	config := fixture.View(t, using()+"-- .github/actionlint.yaml --\nself-hosted-runner:\n  labels: [big-*]\n-- .github/workflowls.yml --\nrunner-labels: [gpu]\n").Config()
	if !config.OwnsLabel("Big-Linux") || !config.OwnsLabel("gpu") || config.OwnsLabel("small") || config.Problems != nil {
		t.Errorf("got %+v", config)
	}
}
