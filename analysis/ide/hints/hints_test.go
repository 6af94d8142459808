package hints

import (
	"regexp"
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

const checkout = "11bd71901bbe5b1630ceea73d27597364c9af683" // v4.2.2

func whole(view *workspace.View) syntax.Span { return syntax.Span{End: len(view.Text)} }

// newest returns the catalog's newest major version of actions/checkout, and its newest release with its commit.
func newest(t *testing.T) (major, release, commit string) {
	refs := fixture.Snapshot(t).Actions.Refs(workflow.ParseUses("actions/checkout@v4"))
	ref, _ := refs.Newest()
	return ref.Name, refs.VersionsOf(ref.Commit)[0], ref.Commit
}

func TestHints(t *testing.T) {
	major, release, _ := newest(t)
	want := strings.NewReplacer("MAJOR", major, "RELEASE", release, "PIN", checkout).Replace(`on: push
jobs:
  a:
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:«6 jobs» # note
        os: [ubuntu-latest, windows-latest]
        v: [1, 2, 3]
        exclude:
          - {os: windows-latest, v: 1}«removes 1»
          - v: 9«removes 0»
        include:
          - v: 2«extends 2»
            extra: true
          - {os: macos-latest, v: 1}«adds 1»
    steps:
      - if: matrix.extra«runs in 2 of 6»
      - if: runner.os == 'Linux'«runs in 3 of 6»
      - if: matrix.v == 1 && github.ref == 'x'«runs in at most 2 of 6»
      - if: >-«runs in 2 to 6 of 6»
          matrix.v == 1 || github.ref == 'x'
      - if: github.ref == 'x'
      - if: true
      - uses: &old actions/checkout@v4«MAJOR available»
      - uses: *old
      - uses: actions/checkout@MAJOR
      - uses: actions/checkout@main
      - uses: actions/checkout@PIN«v4.2.2»«RELEASE available»
      - uses: actions/checkout@PIN # v4.2.2«RELEASE available»
      - uses: dtolnay/rust-toolchain@1.80
  b:
    strategy: {matrix: {v: [1]}«1 job»}
  c:
    strategy:
      matrix: ${{ fromJSON(needs.b.outputs.all) }}
`)
	for _, lineEnd := range []string{"\n", "\r\n"} {
		want := strings.ReplaceAll(want, "\n", lineEnd)
		view := fixture.View(t, regexp.MustCompile("«.*?»").ReplaceAllString(want, ""))
		var shown []edit.Edit
		for _, h := range In(view, whole(view)) {
			shown = append(shown, edit.Insert(h.At, "«"+h.Label+"»")...)
		}
		if got := edit.Apply(view.Text, shown); got != want {
			t.Errorf("got:\n%s", got)
		}
		if got := In(view, view.Lines.Span(9)); len(got) != 1 {
			t.Errorf("on one line: %+v", got)
		}
		for end := range len(view.Text) {
			cut, _ := view.Snapshot.WithText(view.Path, view.Text[:end]).Open(view.Path)
			for _, h := range In(cut, whole(cut)) {
				if h.Label == "" {
					t.Fatalf("an empty hint in:\n%s", cut.Text)
				}
			}
		}
	}
}

func TestUpdates(t *testing.T) {
	major, release, commit := newest(t)
	for before, want := range map[string]string{
		"uses: actions/checkout@v4 # why":                      "uses: actions/checkout@" + major + " # why",
		"uses: 'actions/checkout@v4.1.0'":                      "uses: 'actions/checkout@" + release + "'",
		"uses: actions/checkout@" + checkout:                   "uses: actions/checkout@" + commit + " # " + release,
		"uses: actions/checkout@" + checkout + "  # pin@v4 ok": "uses: actions/checkout@" + commit + "  # pin@" + release + " ok",
		"uses: actions/checkout@" + checkout + " # why":        "uses: actions/checkout@" + commit + " # " + release + " # why",
		"{uses: actions/checkout@" + checkout + ", id: x}":     "{uses: actions/checkout@" + commit + ", id: x}",
	} {
		const head = "jobs:\n  a:\n    steps:\n      - "
		view := fixture.View(t, head+before+"\n")
		if got := Updates(view, whole(view)); len(got) != 1 || edit.Apply(view.Text, got[0].Edits) != head+want+"\n" {
			t.Errorf("%s: %+v", before, got)
		}
	}
}
