package fix

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"workflowls/analysis/edit"
	"workflowls/analysis/ide/hints"
	"workflowls/analysis/plan"
	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

var oddValues = []string{
	"", "''", "~", "[]", "{}", "[[]]", "[{}]", "{a: b}", "0", "1.10", "true", "é", "*x", "&x y", "|", "./", "$/", "./.github/workflows/ci.yml", "a/b@", "docker://",
	"${{ }}", "${{", "${{ 'x' }}", "${{ '' }}", "${{ insert }}", "${{ matrix }}", "${{ matrix.os }}", "${{ env.A }}", "${{ inputs.* }}", "${{ runner.os }}",
	"${{ needs.*.outputs.a }}", "${{ steps.*.outputs.* }}", "${{ fromJSON('[{}]') }}", "${{ fromJSON(github.event.issue.body) }}", "${{ github.head_ref }}", "${{ case(1) }}",
}

// scramble puts odd values, and other parts of the text, in the place of a few nodes. Unlike a change of
// bytes, that mostly leaves valid YAML, and so reaches the rules.
func scramble(text string, seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 0))
	for range seed % 6 {
		nodes := syntax.Parse(text).Nodes
		if len(nodes) < 2 {
			break
		}
		with := oddValues[rng.IntN(len(oddValues))]
		if other := nodes[rng.IntN(len(nodes))]; rng.IntN(2) == 0 && other.Style != syntax.Block {
			with = other.In(text)
		}
		text = edit.Apply(text, edit.Replace(nodes[1+rng.IntN(len(nodes)-1)].Span, with))
	}
	return text
}

// exercise runs all that works on a whole file, and requires each span to lie in the text.
func exercise(t *testing.T, repo *fixture.Repo, text string, isAction bool) {
	path := repo.Paths[0]
	if isAction {
		path = repo.Paths[1]
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.Logf("%q", text)
			panic(cause)
		}
	}()
	view, _ := repo.Snapshot.WithText(path, text).Open(path)
	whole, found := syntax.Span{End: len(text)}, rules.Check(view)
	for _, d := range found {
		if d.Start > d.End || !whole.Contains(d.Start) || !whole.Contains(d.End) {
			t.Fatalf("%s has the span %v in %q", d.Code, d.Span, text)
		}
	}
	for _, choice := range Choices(view, found, whole) {
		edit.Apply(text, choice.Edits)
	}
	All(view, found)
	hints.In(view, whole)
	if !isAction {
		tables, _ := plan.Matrices(view.File, "")
		_ = tables.Text() + plan.GraphOf(view).Mermaid()
		if made, err := plan.Make([]*workspace.View{view}, plan.Event{Name: "push", Ref: "main"}, rules.Refusal); err == nil {
			made.Text(true)
		}
	}
}

func audited(tb testing.TB) *fixture.Repo {
	repo := fixture.Load(tb, "-- .github/workflows/ci.yml --\n-- action.yml --\n")
	repo.Snapshot.Settings.Audit = true
	return repo
}

func FuzzWholeFile(f *testing.F) {
	archives, _ := filepath.Glob("../../rules/testdata/*.txtar")
	for _, path := range archives {
		data, _ := os.ReadFile(path)
		for _, file := range txtar.Parse(data).Files {
			for seed := range uint64(6) {
				f.Add(string(file.Data), seed+uint64(len(file.Data)), workspace.IsAction(file.Name))
			}
		}
	}
	repo := audited(f)
	f.Fuzz(func(t *testing.T, text string, seed uint64, isAction bool) {
		exercise(t, repo, scramble(text, seed), isAction)
	})
}

func TestScrambledCorpus(t *testing.T) {
	repo := audited(t)
	for i, path := range corpus.Workflows(t) {
		if text := corpus.Read(t, path); len(text) < 20_000 {
			exercise(t, repo, scramble(text, uint64(6*i+5)), false)
		}
	}
}
