package navigate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

func TestRenameKeepsTheMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var counts tally
	check := func(t *testing.T, repo *fixture.Repo) {
		for _, path := range workspace.Find(repo.Root) {
			text := repo.Open(t, path).Text
			for _, saved := range []string{text, syntax.BOM + strings.ReplaceAll(text, "\n", "\r\n")} {
				renameAll(t, repo.Snapshot.WithText(path, saved), path, &counts, func() string {
					return fmt.Sprintf("%c%s%x", "_aZ"[random.IntN(3)], strings.Repeat("q", 6+random.IntN(20)), random.Uint32())
				})
			}
		}
	}
	fixture.Each(t, "testdata/*.txtar", check)
	check(t, fixture.Load(t, fixture.Workflow(3)))
	if counts.byOutcome[renamed] < 100 {
		t.Errorf("too few renames were tried: %v", counts.byOutcome)
	}
}

func TestRenameKeepsTheMeaningInCorpus(t *testing.T) {
	var counts tally
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, repo := range corpus.Glob(t, "repos/*") {
		snapshot := fixture.Snapshot(t)
		group.Go(func() error {
			for _, path := range workspace.Find(repo) {
				renameAll(t, snapshot, path, &counts, func() string { return "quux_zyzzyva" })
			}
			return nil
		})
	}
	_ = group.Wait()
	for _, outcome := range slices.Sorted(maps.Keys(counts.byOutcome)) {
		t.Logf("%6d %s", counts.byOutcome[outcome], outcome)
	}
}

const renamed = "renamed"

type tally struct {
	sync.Mutex
	byOutcome map[string]int
}

func (t *tally) count(outcome string) {
	t.Lock()
	defer t.Unlock()
	if t.byOutcome == nil {
		t.byOutcome = map[string]int{}
	}
	t.byOutcome[outcome]++
}

// renameAll renames each symbol and anchor of a file, and renames it back.
func renameAll(t *testing.T, snapshot *workspace.Snapshot, path string, counts *tally, newName func() string) {
	v, err := snapshot.Open(path)
	if err != nil {
		t.Error(err)
		return
	}
	kinds := map[syntax.Span]string{}
	for _, s := range v.Symbols {
		if len(s.Defs) > 0 {
			kinds[s.Defs[0].Span] = s.Kind.String()
		}
	}
	for _, anchor := range v.Anchors {
		kinds[anchor.Span] = "anchor"
	}
	before := map[string]string{}
	for _, span := range slices.SortedFunc(maps.Keys(kinds), func(a, b syntax.Span) int { return a.Start - b.Start }) {
		old := span.In(v.Text)
		where := fmt.Sprintf("%s:%d: %s", path, v.Lines.Line(span.Start)+1, old)
		changes, err := Rename(v, span.Start, newName())
		if err != nil {
			counts.count(fmt.Sprintf("refused (%s): %s", reasonOf(err), kinds[span]))
			continue
		}
		counts.count(renamed)
		after, at := apply(snapshot, changes), span.Start
		for _, change := range changes {
			if _, ok := before[change.Path]; !ok {
				before[change.Path] = findings(snapshot, change.Path)
			}
			if now := findings(after, change.Path); now != before[change.Path] {
				t.Errorf("%s: the findings of %s were\n%s\nand became\n%s", where, change.Path, before[change.Path], now)
			}
			for _, e := range change.Edits {
				if change.Path == path && e.Start < span.Start {
					at += len(e.Text) - e.Len()
				}
			}
		}
		edited, _ := after.Open(path)
		back, err := Rename(edited, at, old)
		if err != nil {
			// A name such as `3.x` can be left, but is not on offer.
			if reasonOf(err) != InvalidName || expr.IsName(old) {
				t.Errorf("%s: renaming back: %v", where, err)
			}
			continue
		}
		restored := apply(after, back)
		for _, change := range slices.Concat(changes, back) {
			if !strings.EqualFold(textOf(restored, change.Path), textOf(snapshot, change.Path)) {
				t.Errorf("%s: renaming back does not restore %s", where, change.Path)
			}
		}
	}
}

func textOf(snapshot *workspace.Snapshot, path string) string {
	return snapshot.Repository(snapshot.Root(path)).TextOf(path)
}

func apply(snapshot *workspace.Snapshot, changes []Change) *workspace.Snapshot {
	for _, change := range changes {
		snapshot = snapshot.WithText(change.Path, edit.Apply(textOf(snapshot, change.Path), change.Edits))
	}
	return snapshot
}

// findings lists a file's findings by line, as their columns and messages change with a name.
func findings(snapshot *workspace.Snapshot, path string) string {
	v, _ := snapshot.Open(path)
	var all []string
	for _, d := range rules.Check(v) {
		all = append(all, fmt.Sprintf("%d:%s:%d", v.Lines.Line(d.Start)+1, d.Code, d.Severity))
	}
	return strings.Join(all, " ")
}
