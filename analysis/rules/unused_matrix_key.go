package rules

import (
	"slices"
	"strings"
	"sync"

	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unused-matrix-key",
	Severity: Information,
	Summary:  "Nothing reads a matrix key.",
	Doc: "The key has no effect on what the jobs do; an axis that nothing reads runs the same work several times.\n\n" +
		"A key counts as used if it selects jobs for `include` or `exclude`, only numbers repeats (`attempt: [1, 2, 3]`), " +
		"or is a label such as `name` in a job that GitHub names by its values.",
	Bad:  "strategy:\n  matrix:\n    mode: [debug, release]\nsteps:\n  - run: make",
	Good: "strategy:\n  matrix:\n    mode: [debug, release]\nsteps:\n  - run: make ${{ matrix.mode }}",
	Check: func(p *Pass) {
		unread := func(s *workflow.Symbol) bool { return s.Kind == workflow.MatrixKey && !s.Read && len(s.Defs) > 0 }
		if !slices.ContainsFunc(p.Symbols, unread) || !p.seesAllReads() {
			return
		}
		used, byIndex := usedMatrixKeys(p), sync.OnceValue(p.readsJobIndex)
		reported := map[*syntax.Node]bool{}
		for _, s := range p.Symbols {
			if !unread(s) || used[s.Defs[0].Span] {
				continue
			}
			m, def := s.Job.Matrix, s.Defs[0]
			for _, def := range s.Defs {
				reported[def.Node] = true
			}
			// The members of a key that is unread say nothing new.
			if reported[def.Node.Parent] || reported[def.Node.Parent.Parent] {
				continue
			}
			message := "nothing reads the matrix key %q"
			if isAxis := def.Node.Parent == m.Node; isAxis && len(def.Node.Items) > 1 {
				if byIndex()[s.Job] || isCounter(def.Node) {
					continue
				}
				message += ", so its values only run the same job again"
			} else if (isLabelKey(s.Name) || leadsName(m, def.Node)) && p.Site(s.Job.Node.Get("name")).Template == nil {
				continue
			}
			p.Report(def.Span, message, s.Name).Unused = true
		}
	},
})

// usedMatrixKeys returns where the keys are defined that have some use. Jobs that share a matrix by an alias share those places.
func usedMatrixKeys(p *Pass) map[syntax.Span]bool {
	used, open := map[syntax.Span]bool{}, map[*workflow.Job]bool{}
	use := func(s *workflow.Symbol) {
		for _, def := range s.Defs {
			used[def.Span] = true
		}
	}
	filters := map[*syntax.Node]bool{}
	for job, m := range p.Matrices() {
		// Computed entries may select by any key.
		open[job] = m.Computed && (m.Node.Get("include") != nil || m.Node.Get("exclude") != nil) || actionsReadMatrix(p.View, job.Steps, map[string]bool{})
		for i, entry := range m.Include {
			for _, cell := range entry.Cells {
				if m.Axis(cell.Key) >= 0 && (!m.Known || m.Extends[i] > 0) {
					markAll(cell.Node, filters)
				}
			}
		}
	}
	for _, s := range p.Symbols {
		if s.Kind == workflow.MatrixKey && (s.Read || open[s.Job] || slices.ContainsFunc(s.Defs, func(d workflow.Def) bool { return filters[d.Node] })) {
			use(s)
		}
	}
	for _, ref := range p.Refs {
		if ref.Holds == workflow.MatrixKey && ref.Expr == nil && ref.Symbol != nil {
			use(ref.Symbol)
		}
	}
	return used
}

func markAll(n *syntax.Node, marked map[*syntax.Node]bool) {
	marked[n] = true
	for _, item := range n.Items {
		markAll(item, marked)
	}
}

// actionsReadMatrix reports whether a step's action reads the job's matrix itself, in a default or in its own steps.
func actionsReadMatrix(view *workspace.View, steps []*workflow.Step, seen map[string]bool) bool {
	return slices.ContainsFunc(steps, func(step *workflow.Step) bool {
		if step.Target.Path == "" {
			return step.Target.Interface != nil && slices.ContainsFunc(step.Target.Inputs, func(input workflow.Param) bool {
				return strings.Contains(input.Default, "matrix") && strings.Contains(input.Default, "${{")
			})
		}
		if seen[step.Target.Path] {
			return false
		}
		seen[step.Target.Path] = true
		action := view.Callee(&step.Call)
		return action != nil && (slices.ContainsFunc(action.Refs, func(ref *workflow.Ref) bool { return ref.Expr != nil && ref.Is("matrix") }) ||
			actionsReadMatrix(action, action.Steps, seen))
	})
}

// isCounter reports whether an axis holds the numbers from 0 or 1 up.
func isCounter(axis *syntax.Node) bool {
	start, _ := axis.Items[0].Number()
	for i, item := range axis.Items {
		if number, _ := item.Number(); item.Kind != schema.Number || number != start+float64(i) {
			return false
		}
	}
	return start <= 1
}

// leadsName reports whether a value is the first in the name of a job that `include` adds.
func leadsName(m *workflow.Matrix, value *syntax.Node) bool {
	return slices.ContainsFunc(m.Legs, func(leg *matrix.Leg) bool { return leg.Added != nil && leg.Shown > 0 && leg.Cells[0].Node == value })
}

func isLabelKey(key string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc([]string{"name", "label", "title", "desc", "description", "id", "comment", "note"}, func(word string) bool {
		return key == word || strings.HasSuffix(key, "-"+word) || strings.HasSuffix(key, "_"+word)
	})
}
