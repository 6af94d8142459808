package fix

import (
	"slices"

	"workflowls/analysis/ide/hints"
	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// maxFindings bounds the choices for a selection: a longer menu helps nobody.
const maxFindings = 50

// Choice is one entry of an editor's menu of fixes.
type Choice struct {
	rules.Fix
	For       *rules.Diagnostic // nil for an update of an action
	Preferred bool
}

// Choices lists what can be done on the lines of a span: the fixes of the findings there, those under the span
// first, then updates of actions, then the comments that silence the findings.
func Choices(view *workspace.View, found []*rules.Diagnostic, at syntax.Span) (choices []Choice) {
	lines := syntax.Span{Start: view.Lines.Around(at.Start).Start, End: view.Lines.Around(at.End).End}
	var under, beside []*rules.Diagnostic
	for _, d := range found {
		if d.Touches(at) {
			under = append(under, d)
		} else if d.Touches(lines) {
			beside = append(beside, d)
		}
	}
	near := slices.Concat(under, beside)
	near = near[:min(len(near), maxFindings)]

	add := func(c Choice) {
		if len(c.Edits) > 0 && !slices.ContainsFunc(choices, func(other Choice) bool { return slices.Equal(other.Edits, c.Edits) }) {
			choices = append(choices, c)
		}
	}
	for i, d := range near {
		for j, fix := range d.Fixes {
			add(Choice{fix, d, j == 0 && (i < len(under) || under == nil)})
		}
	}
	for _, update := range hints.Updates(view, lines) {
		add(Choice{Fix: rules.Fix{Title: "Update to " + update.Version, Edits: update.Edits}})
	}
	for _, d := range near {
		add(Choice{Fix: rules.Fix{Title: "Ignore " + d.Code + " here", Edits: rules.Silence(view.Document, d)}, For: d})
	}
	return choices
}
