package rules

import (
	"fmt"
	"slices"
	"sync"

	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "stray-include",
	Severity: Warning,
	Summary:  "An `include` entry adds a job where it seems meant to extend one.",
	Doc: "An entry extends only the combinations of the axes that match all its axis values. Otherwise it becomes a job of its own, " +
		"which has none of the other axes. It cannot extend a job that another entry adds, or add a field inside a mapping.\n\n" +
		"Adding jobs is normal, so this needs evidence: a near miss, a list of values, or a job that lacks an axis which it uses.",
	Bad: "strategy:\n  matrix:\n    browser: [firefox, chromium]\n    include:\n      - {browser: chromuim, flags: --no-sandbox}\n" +
		"steps:\n  - run: ./test ${{ matrix.browser }} ${{ matrix.flags }}",
	Good: "strategy:\n  matrix:\n    browser: [firefox, chromium]\n    include:\n      - {browser: chromium, flags: --no-sandbox}\n" +
		"steps:\n  - run: ./test ${{ matrix.browser }} ${{ matrix.flags }}",
	Check: func(p *Pass) {
		reads := sync.OnceValue(func() map[*workflow.Job][]*workflow.Ref {
			byJob := map[*workflow.Job][]*workflow.Ref{}
			for _, ref := range p.Refs {
				if isPlainMatrixRead(ref) && ref.Site.Name() != "name" {
					byJob[ref.Site.Job] = append(byJob[ref.Site.Job], ref)
				}
			}
			return byJob
		})
		for job, m := range p.Matrices() {
			for _, leg := range m.Legs {
				if leg.Added != nil && len(m.Axes) > 0 && leg.Added.Node.IsMap() {
					checkAddedJob(p, job, leg, usedButLacking(m, leg, reads()[job]))
				}
			}
		}
	},
})

func checkAddedJob(p *Pass, job *workflow.Job, leg *matrix.Leg, lacking []string) {
	m, entry := job.Matrix, leg.Added
	extends := slices.ContainsFunc(entry.Cells, func(c *matrix.Cell) bool { return m.Axis(c.Key) < 0 })
	all := p.mismatches(m, entry)
	d := &Diagnostic{Span: entry.Node.Head()}
	switch {
	case all != nil && (extends && len(all) == 1 || p.meansAnyOf(all[0])) && p.explainSlip(d, entry, all):
		d.Span = p.mark(all[0].Node)
	case len(all) == 1 && all[0].all(schema.Null) && all[0].Parent != entry.Node && lacking != nil:
		d.Span, d.Message = all[0].Key.Span, fmt.Sprintf("%q counts as a filter, since include cannot add a field inside a value", all[0].path)
	case !extends || lacking == nil || len(all) > 1:
		return
	case all == nil:
		d.Message = "exclude has removed all that it matches, and the new job has no " + list(lacking, "or")
	case addsSameValue(p, m, leg, all[0]):
		d.Span, d.Message = p.mark(all[0].Node), "it cannot extend a job that another entry adds, and the new job has no "+list(lacking, "or")
	default:
		d.Span, d.Message = p.mark(all[0].Node), describeMismatch(p, all[0])+", and the new job has no "+list(lacking, "or")
	}
	p.Report(d.Span, "this entry extends no job, and adds %q: %s", clip(p.LegName(job, leg)), d.Message).Fixes = d.Fixes
}

// addsSameValue reports whether an earlier added job has the value that fits no axis.
func addsSameValue(p *Pass, m *workflow.Matrix, leg *matrix.Leg, x mismatch) bool {
	added := addedBy(p, m, x)
	return added != nil && added != leg.Cell(x.path)
}

// usedButLacking lists the axes that a job of the matrix lacks, and yet uses with no test or fallback.
func usedButLacking(m *workflow.Matrix, leg *matrix.Leg, reads []*workflow.Ref) (names []string) {
	if !slices.ContainsFunc(m.Axes, func(a *matrix.Axis) bool { return leg.Cell(a.Key) == nil }) {
		return nil
	}
	for _, ref := range reads {
		top := ref
		for top.Of.Of != nil {
			top = top.Of
		}
		axis := m.Axis(top.Name)
		if axis < 0 || leg.Cell(top.Name) != nil {
			continue
		}
		// A lone value is a default that added jobs may do without, and an empty one shows that they can.
		cells, name := m.Axes[axis].Cells, `"`+top.Symbol.Name+`"`
		optional := len(cells) == 1 || slices.ContainsFunc(cells, func(c *matrix.Cell) bool { return c.Value.MayBe(false) })
		if !optional && !slices.Contains(names, name) && slices.Contains(ref.Site.Legs(), leg) {
			names = append(names, name)
		}
	}
	return names
}
