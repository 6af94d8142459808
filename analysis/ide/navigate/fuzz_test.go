package navigate

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"workflowls/analysis/ide/outline"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

// samples returns a repository, and texts to put in the place of its first file.
func samples(tb testing.TB) (repo *fixture.Repo, texts []string) {
	archives, _ := filepath.Glob("../*/testdata/*.txtar")
	for _, archive := range archives {
		if name := filepath.Base(filepath.Dir(filepath.Dir(archive))); name != "navigate" && name != "outline" {
			continue
		}
		other := fixture.Load(tb, corpus.Read(tb, archive))
		for _, path := range workspace.Find(other.Root) {
			texts = append(texts, corpus.Read(tb, path))
		}
	}
	return fixture.Load(tb, corpus.Read(tb, "testdata/callers.txtar")), texts
}

func TestAnyOffsetOfDamagedText(t *testing.T) {
	repo, texts := samples(t)
	random := rand.New(rand.NewPCG(3, 4))
	scraps := []string{"", "\n", "\r\n", "  ", ": ", "- ", "'", `"`, "${{ ", " }}", "[", "{", ".", ".*", "&a ", "*a", "*vars", "#", "|", "$", "😀", "\xff", "\t", `\x41`, "? "}
	for range 1500 {
		text, at := texts[random.IntN(len(texts))], 0
		for range random.IntN(4) {
			at = random.IntN(len(text) + 1)
			if end := min(len(text), at+random.IntN(3)*random.IntN(8)); random.IntN(6) == 0 {
				text = text[:at]
			} else {
				text = text[:at] + scraps[random.IntN(len(scraps))] + text[end:]
			}
		}
		offsets := []int{at, len(text)}
		for range 12 {
			offsets = append(offsets, random.IntN(len(text)+1))
		}
		exercise(t, repo, text, offsets...)
	}
}

func TestExtremeInputs(t *testing.T) {
	for _, extreme := range fixture.Extremes() {
		t.Run(extreme.Name, func(t *testing.T) {
			repo := fixture.Load(t, extreme.Archive())
			text := repo.Open(t, repo.Paths[0]).Text
			exercise(t, repo, text, len(text)/2, max(0, strings.LastIndex(text, ".")-1))
		})
	}
}

func FuzzFeatures(f *testing.F) {
	repo, texts := samples(f)
	for _, text := range texts {
		f.Add(text, uint(len(text)/2))
	}
	f.Fuzz(func(t *testing.T, text string, offset uint) { exercise(t, repo, text, int(offset%uint(len(text)+1))) })
}

// exercise runs every feature on a text, and checks what the protocol demands of the results.
func exercise(t *testing.T, repo *fixture.Repo, text string, offsets ...int) {
	path := repo.Paths[0]
	if strings.Contains(text, "runs:") {
		path = filepath.Join(repo.Root, ".github/actions/setup/action.yml")
	}
	snapshot := repo.Snapshot.WithText(path, text)
	v, _ := snapshot.Open(path)
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("in %q", text)
			panic(cause)
		}
	}()
	within := func(what string, inner, outer syntax.Span) {
		if inner.Len() < 0 || !outer.Contains(inner.Start) || !outer.Contains(inner.End) {
			t.Fatalf("%s %v is not within %v in %q", what, inner, outer, text)
		}
	}
	whole := syntax.Span{End: len(text)}
	var nested func(symbols []outline.Symbol, parent syntax.Span)
	nested = func(symbols []outline.Symbol, parent syntax.Span) {
		for _, s := range symbols {
			within("the symbol "+s.Name, s.Span, parent)
			within("the head of "+s.Name, s.Head, s.Span)
			nested(s.Children, s.Span)
			if strings.TrimSpace(s.Name) == "" {
				t.Fatalf("a symbol has no name in %q", text)
			}
		}
	}
	nested(outline.Symbols(v), whole)
	for _, fold := range outline.Folds(v, 0) {
		within("a fold", syntax.Span{Start: fold.First + 1, End: fold.Last}, syntax.Span{Start: 1, End: v.Lines.Count() - 1})
	}
	rest := whole
	for _, token := range outline.Tokens(v, whole) {
		within("a token", token.Span, rest)
		within("a token", token.Span, v.Lines.Around(token.Start))
		rest.Start = token.End
	}
	for _, link := range Links(v) {
		within("a link", link.Span, whole)
	}
	apply(snapshot, AfterMoves(snapshot, []Move{{filepath.Join(repo.Root, ".github/actions"), filepath.Join(repo.Root, "ci")}}))
	for _, at := range offsets {
		inner := syntax.Span{Start: at, End: at}
		for _, span := range outline.Selections(v, at) {
			within("a selection", inner, span)
			inner = span
		}
		within("a definition's origin", DefinitionAt(v, at).From, whole)
		for _, o := range Highlights(v, at) {
			within("a highlight", o.Span, whole)
		}
		References(v, at)
		span, refusal := PrepareRename(v, at)
		changes, err := Rename(v, at, "fresh")
		if refusal != nil && err == nil {
			t.Fatalf("at %d, only the preparation is refused in %q", at, text)
		}
		for _, change := range changes {
			for _, e := range change.Edits {
				if old := e.In(textOf(snapshot, change.Path)); !strings.EqualFold(old, span.In(text)) {
					t.Fatalf("renaming %q changes %q in %q", span.In(text), old, text)
				}
			}
		}
		if after, _ := apply(snapshot, changes).Open(path); len(v.Errors) == 0 && len(after.Errors) > 0 {
			t.Fatalf("renaming at %d breaks %q", at, text)
		}
	}
}
