package hints

import (
	"fmt"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/plan"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

func matrixHints(f *workflow.File, job *workflow.Job) (all []Hint) {
	m := job.Matrix
	if !m.Known {
		return nil
	}
	add := func(n *syntax.Node, label string, legs []*matrix.Leg) {
		if at, ok := after(f.Document, n); ok {
			all = append(all, Hint{at, label, names(f, job, legs)})
		}
	}
	add(m.Node, plan.Summary(m), m.Legs)
	// Entries that one expression gives share its node, and have no line of their own.
	for i, entry := range m.Exclude {
		if entry.Node.IsMap() {
			add(entry.Node, fmt.Sprintf("removes %.0f", m.Removes[i]), nil)
		}
	}
	for i, entry := range m.Include {
		switch {
		case !entry.Node.IsMap():
		case m.Extends[i] == 0:
			add(entry.Node, "adds 1", nil)
		default:
			add(entry.Node, fmt.Sprintf("extends %.0f", m.Extends[i]), nil)
		}
	}
	for _, step := range job.Steps {
		if condition := step.Node.Get("if"); condition != nil && len(m.Legs) > 1 {
			if label, ok := runsIn(f, step, condition); ok {
				add(condition, label, step.Legs)
			}
		}
	}
	return all
}

// runsIn words in how many jobs a condition holds, if it depends on the matrix.
func runsIn(f *workflow.File, step *workflow.Step, condition *syntax.Node) (string, bool) {
	total, sure, varies := len(step.Job.Legs()), 0, false
	for _, c := range f.Cases(step.Job.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Condition(condition) }) {
		if varies = varies || c.Cells != nil || len(c.Legs) < total; !c.Value.MayBe(false) {
			sure += len(c.Legs)
		}
	}
	switch possible := len(step.Legs); {
	case !varies, sure == 0 && possible == total:
		return "", false
	case sure == possible:
		return fmt.Sprintf("runs in %d of %d", sure, total), true
	case sure == 0:
		return fmt.Sprintf("runs in at most %d of %d", possible, total), true
	default:
		return fmt.Sprintf("runs in %d to %d of %d", sure, possible, total), true
	}
}

// names lists jobs under GitHub's names, one a line.
func names(f *workflow.File, job *workflow.Job, legs []*matrix.Leg) string {
	const shown = 12
	var lines []string
	for _, leg := range legs[:min(len(legs), shown)] {
		lines = append(lines, f.LegName(job, leg))
	}
	if len(legs) > shown {
		lines = append(lines, fmt.Sprintf("and %d more", len(legs)-shown))
	}
	return strings.Join(lines, "\n")
}
