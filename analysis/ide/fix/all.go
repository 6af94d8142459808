// Package fix turns findings into changes: the choices at one place, and all the safe ones at once.
package fix

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff"

	"workflowls/analysis/edit"
	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// maxTries bounds how often one file is checked anew, as fixes may undo each other.
const maxTries = 200

// Result is a file after its safe fixes.
type Result struct {
	*workspace.View
	Fixed int

	found    []*rules.Diagnostic
	original string
	rounds   int
	edits    []edit.Edit // of the last round
}

// Edits returns the changes to the original text, which leave the cursor and marks elsewhere in place.
func (r Result) Edits() (edits []edit.Edit) {
	// Usually one round does it all, and comparing the texts is slow.
	if r.rounds == 1 {
		return r.edits
	}
	for _, e := range udiff.Lines(r.original, r.Text) {
		edits = append(edits, edit.Edit{Span: syntax.Span{Start: e.Start, End: e.End}, Text: e.New})
	}
	return edits
}

// All applies the safe fixes of a file's findings, and of those that then appear, until none is left.
// A fix that would add an error is left out. Nothing is written.
func All(view *workspace.View, found []*rules.Diagnostic) Result {
	f := fixer{seen: map[string]bool{view.Text: true}}
	current := Result{View: view, found: found, original: view.Text}
	for {
		next, ok := f.applySome(current, safeFixes(current))
		if !ok {
			return current
		}
		current = next
	}
}

// safeFixes returns the first safe fix of each finding. In broken YAML the model is a guess, so only its repair is safe.
func safeFixes(file Result) (fixes [][]edit.Edit) {
	for _, d := range file.found {
		i := slices.IndexFunc(d.Fixes, func(fix rules.Fix) bool { return fix.Safe })
		if i >= 0 && (len(file.Errors) == 0 || d.Code == "yaml-syntax") {
			fixes = append(fixes, d.Fixes[i].Edits)
		}
	}
	return fixes
}

type fixer struct {
	seen  map[string]bool // the texts so far
	tries int
}

// applySome applies as many of the fixes as go together, halving them if the outcome is worse than before.
func (f *fixer) applySome(file Result, fixes [][]edit.Edit) (Result, bool) {
	if f.tries++; len(fixes) == 0 || f.tries > maxTries {
		return file, false
	}
	edits, count := apart(fixes)
	if text := edit.Apply(file.Text, edits); !f.seen[text] {
		trial := file.Snapshot.WithText(file.Path, text)
		trial.Settings.Shellcheck = false // it has no safe fixes, and should not run on a draft
		if view, err := trial.Open(file.Path); err == nil {
			if next := (Result{view, file.Fixed + count, rules.Check(view), file.original, file.rounds + 1, edits}); !next.worseThan(file) {
				f.seen[text] = true
				return next, true
			}
		}
	}
	if len(fixes) == 1 {
		return file, false
	}
	if next, ok := f.applySome(file, fixes[:len(fixes)/2]); ok {
		return next, true
	}
	return f.applySome(file, fixes[len(fixes)/2:])
}

func (r Result) worseThan(before Result) bool {
	if len(r.Errors) != len(before.Errors) {
		return len(r.Errors) > len(before.Errors)
	}
	added := map[string]int{}
	for sign, found := range map[int][]*rules.Diagnostic{1: r.found, -1: before.found} {
		for _, d := range found {
			if d.Severity == rules.Error {
				added[d.Code] += sign
			}
		}
	}
	for _, n := range added {
		if n > 0 {
			return true
		}
	}
	return false
}

// apart joins the fixes that do not touch an earlier one. Two that insert at one place might add the same key.
func apart(fixes [][]edit.Edit) (taken []edit.Edit, count int) {
	place := func(e edit.Edit) int {
		return sort.Search(len(taken), func(i int) bool { return taken[i].End >= e.Start })
	}
	touches := func(e edit.Edit) bool {
		i := place(e)
		return i < len(taken) && taken[i].Start <= e.End
	}
	for _, edits := range fixes {
		if slices.ContainsFunc(edits, touches) {
			continue
		}
		for _, e := range edits {
			at := sort.Search(len(taken), func(i int) bool { return taken[i].Start > e.Start })
			taken = slices.Insert(taken, at, e)
		}
		count++
	}
	return taken, count
}
