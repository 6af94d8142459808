package complete_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"workflowls/analysis/ide/complete"
	"workflowls/analysis/ide/hover"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workspace"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

// ask runs completion, hover and signature help at an offset, and checks what LSP demands of their answers.
func ask(t *testing.T, view *workspace.View, offset int) {
	t.Helper()
	for offset > 0 && offset < len(view.Text) && (!utf8.RuneStart(view.Text[offset]) || view.Text[offset-1:offset+1] == "\r\n") {
		offset--
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("at %d of %q", offset, view.Text[:min(len(view.Text), 4000)])
			panic(cause)
		}
	}()
	line := view.Lines.Around(offset)
	for _, item := range complete.At(view, offset).Items {
		if !item.Contains(offset) || item.Start < line.Start || item.End > line.End || item.Insert.Text(view.Document, item.Start) == "" {
			t.Fatalf("at %d, in %q: %q puts %q at %v", offset, line.In(view.Text), item.Label, item.Insert, item.Span)
		}
		if item.Doc != nil {
			item.Doc().Render(rich.PlainText)
		}
	}
	if text, span := hover.At(view, offset); text.Render(rich.Markdown) != "" && (span.Len() < 0 || span.End > len(view.Text)) {
		t.Fatalf("at %d, in %q: a hover on %v", offset, line.In(view.Text), span)
	}
	complete.Signature(view, offset)
}

// askMangled cuts a file short, or changes it as a typist might, and asks around the change.
func askMangled(t *testing.T, view *workspace.View, random *rand.Rand) {
	t.Helper()
	pieces := []string{"", "'", `"`, "${{ ", " }}", ".", "[", "]", "{", "}", ", ", ": ", "- ", "\n", "\n  ", "\r", "\t", " #", "&a ", "*a", "(", " == '", "@", "|", "é"}
	at := random.IntN(len(view.Text) + 1)
	head := view.Text[:at] + pieces[random.IntN(len(pieces))]
	resume := []int{at, min(at+random.IntN(9), len(view.Text)), max(at, view.Lines.Around(at).End), len(view.Text)}[random.IntN(4)]
	mangled, err := view.Snapshot.WithText(view.Path, head+view.Text[resume:]).Open(view.Path)
	if err != nil {
		t.Fatal(err)
	}
	for _, offset := range []int{at, len(head), min(len(head)+3, len(mangled.Text)), random.IntN(len(mangled.Text) + 1)} {
		ask(t, mangled, offset)
	}
}

func TestAnyOffsetOfHalfTypedText(t *testing.T) {
	fixture.Each(t, "../[ch]*/testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, path := range repo.Paths {
			view := repo.Open(t, path)
			for offset := range len(view.Text) + 1 {
				if ask(t, view, offset); offset%8 == 0 {
					askMangled(t, view, random)
				}
			}
		}
	})
}

func TestCorpus(t *testing.T) {
	snapshot, random := fixture.Snapshot(t), rand.New(rand.NewPCG(3, 4))
	for _, path := range corpus.Workflows(t) {
		view, err := snapshot.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for range 20 {
			ask(t, view, random.IntN(len(view.Text)+1))
		}
		for range 2 {
			askMangled(t, view, random)
		}
	}
}

func FuzzAnyOffset(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, _ := os.ReadFile(path)
		repo := fixture.Load(f, string(archive))
		for _, m := range repo.Markers {
			f.Add(repo.Open(f, m.Path).Text, uint(m.End), strings.HasSuffix(m.Path, "action.yml"))
		}
	}
	repo := fixture.Load(f, "-- .github/workflows/ci.yml --\n-- action.yml --\n")
	f.Fuzz(func(t *testing.T, text string, offset uint, isAction bool) {
		path := repo.Paths[0]
		if isAction {
			path = repo.Paths[1]
		}
		view, err := repo.Snapshot.WithText(path, text).Open(path)
		if err != nil {
			t.Fatal(err)
		}
		ask(t, view, int(offset%uint(len(text)+1)))
	})
}
