package complete_test

import (
	"strings"
	"testing"

	"workflowls/analysis/ide/complete"
	"workflowls/analysis/rules"
	"workflowls/internal/fixture"
)

func TestTemplatesMakeValidFiles(t *testing.T) {
	const workflow, action = "-- .github/workflows/ci.yml --\n", "-- action.yml --\n"
	for _, archive := range []string{
		workflow + "^\n",
		action + "^\n-- Dockerfile --\n-- dist/index.js --\n",
		workflow + "on: push\njobs:\n  ^\n",
		workflow + "on: push\njobs:\n    a:\n        uses: o/r/.github/workflows/a.yml@v1\n    ^\n",
		workflow + "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - ^\n",
		workflow + "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      ^\n",
		action + "name: a\ndescription: b\nruns:\n  using: composite\n  steps:\n  - ^\n",
	} {
		marked := fixture.View(t, archive)
		offset, found := strings.Index(marked.Text, "^"), 0
		view, _ := marked.Snapshot.WithText(marked.Path, strings.Replace(marked.Text, "^", "", 1)).Open(marked.Path)
		for _, item := range complete.At(view, offset).Items {
			if item.Kind != complete.Template {
				continue
			}
			found++
			text := strings.Replace(accept(view, item), "uses: \n", "uses: o/r@v1\n", 1)
			filled, _ := view.Snapshot.WithText(view.Path, text).Open(view.Path)
			for _, d := range rules.Check(filled) {
				if d.Severity <= rules.Warning {
					t.Errorf("%s: %s\n%s", item.Label, d.Message, text)
				}
			}
		}
		if found < 2 {
			t.Errorf("%d templates in\n%s", found, archive)
		}
	}
}
