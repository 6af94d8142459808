package fix

import (
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/internal/fixture"
)

const job = "on: push\njobs:\n  a: {runs-on: ubuntu-latest, steps: [{run: make}]}\n  b:\n    runs-on: ubuntu-latest\n    steps: [{run: make}]\n"

func TestFixesThatTouchTakeSeveralRounds(t *testing.T) {
	view := fixture.View(t, job+"    needs: [a,a,a,a,a]\n")
	if got := All(view, rules.Check(view)); got.Text != job+"    needs: [a]\n" || got.Fixed != 4 || len(got.found) > 0 {
		t.Errorf("%d fixes gave:\n%s", got.Fixed, got.Text)
	}
}

func TestEditsLeadToTheFixedText(t *testing.T) {
	for _, needs := range []string{"[a, a]", "[a,a,a,a,a]"} { // one round, and several
		view := fixture.View(t, job+"    needs: "+needs+"\n")
		edits := All(view, rules.Check(view)).Edits()
		if got := edit.Apply(view.Text, edits); got != job+"    needs: [a]\n" || edits[0].Start < len(job) {
			t.Errorf("%+v gave:\n%s", edits, got)
		}
	}
}

func TestHarmfulFixesAreLeftOut(t *testing.T) {
	view := fixture.View(t, job)
	safe := func(at int, text string) *rules.Diagnostic {
		return (&rules.Diagnostic{}).Repair("", edit.Insert(at, text))
	}
	found := []*rules.Diagnostic{safe(4, "["), safe(len(job), "    stpes: 1\n"), safe(0, "name: CI\n")}
	if got := All(view, found); got.Text != "name: CI\n"+job {
		t.Errorf("got:\n%s", got.Text)
	}
}

func TestBrokenYAMLIsLeftAlone(t *testing.T) {
	view := fixture.View(t, job+"    needs: [a, a]\n  c: [\n")
	if got := All(view, rules.Check(view)); got.Fixed > 0 {
		t.Errorf("got:\n%s", got.Text)
	}
}

func TestChoicesUnderTheCursorComeFirst(t *testing.T) {
	view := fixture.View(t, job+"    strategy: {fail-fsat: true, mx-parallel: 1, matrix: {}}\n    nmae: x\n")
	var titles []string
	for _, c := range Choices(view, rules.Check(view), syntax.Span{}.Shift(strings.Index(view.Text, "mx-"))) {
		if c.For.Code == "unknown-key" {
			titles = append(titles, c.Title+map[bool]string{true: "!"}[c.Preferred])
		}
	}
	if got := strings.Join(titles, "; "); got != `Change to "max-parallel"!; Change to "fail-fast"; Ignore unknown-key here` {
		t.Error(got)
	}
}
