package main

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"time"

	reader "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"workflowls/analysis/actions"
	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
)

// written returns a format's output for a workflow with an awkward name, a finding with a trail and a fix, and one with awkward text.
func written(t *testing.T, format string) string {
	const name = ".github/workflows/é 100%,x.yml"
	path := filepath.Join(t.TempDir(), name)
	snapshot := workspace.New(actions.NewStore(actions.Options{Offline: true}), time.Now()).WithText(path, `on: issues
env:
  TITLE: ${{ github.event.issue.title }}
jobs:
  a:
    runs-on: ubuntu-latest
    steps:
      - run: echo "😀 ${{ env.TITLE }}"
`)
	t.Chdir(snapshot.Root(path))
	view, _ := snapshot.Open(path)
	found := append(rules.Check(view), &rules.Diagnostic{Span: view.Root.Get("env").Entry(), Code: "unknown-key", Severity: rules.Hint, Message: "%0A\n::error::[a](1) {0}"})
	var out bytes.Buffer
	if err := formats[format](&out, []report{{View: view, name: name, diagnostics: found}}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSARIF(t *testing.T) {
	log, err := reader.FromString(written(t, "sarif"), reader.WithStrictValidation())
	if err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	result := run.Results[0]
	rule, at := run.Tool.Driver.Rules[result.RuleIndex], result.Locations[0].PhysicalLocation
	if *rule.ID != "script-injection" || !strings.Contains(*rule.Help.Markdown, "Better:") || rule.Properties.Tags[0] != "security" {
		t.Errorf("the rule is %+v", rule)
	}
	if *at.ArtifactLocation.URI != ".github/workflows/%C3%A9%20100%25,x.yml" || *at.Region.StartLine != 8 || *at.Region.StartColumn != 22 {
		t.Errorf("the place is %s, %d:%d", *at.ArtifactLocation.URI, *at.Region.StartLine, *at.Region.StartColumn)
	}
	if len(result.RelatedLocations) != 2 || *result.Fixes[0].ArtifactChanges[0].Replacements[0].InsertedContent.Text != "${TITLE}" {
		t.Errorf("the trail or the fix is missing: %+v", result)
	}
	if text := *run.Results[1].Message.Text; !strings.HasSuffix(text, `\[a\](1) {{0}}`) {
		t.Errorf("the message is not escaped: %s", text)
	}
}

func TestAnnotations(t *testing.T) {
	const file = "file=.github/workflows/é 100%25%2Cx.yml,"
	first, second, _ := strings.Cut(written(t, "github"), "\n")
	if !strings.HasPrefix(first, "::warning "+file+"line=8,endLine=8,col=22,endColumn=38,title=script-injection::this") || strings.Count(first, "%0A") != 2 {
		t.Errorf("got %s", first)
	}
	if want := "::notice " + file + "line=2,endLine=3,title=unknown-key::%250A ::error::[a](1) {0}\n"; second != want {
		t.Errorf("got %s", second)
	}
}
