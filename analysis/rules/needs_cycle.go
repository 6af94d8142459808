package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "needs-cycle",
	Severity: Error,
	Summary:  "Jobs wait for each other.",
	Doc:      "None of them could ever start, so GitHub refuses the file. The finding is on the first job of the cycle.",
	Bad:      "jobs:\n  test: {needs: ship, runs-on: ubuntu-latest, steps: [{run: make}]}\n  ship: {needs: test, runs-on: ubuntu-latest, steps: [{run: make}]}",
	Good:     "jobs:\n  test: {runs-on: ubuntu-latest, steps: [{run: make}]}\n  ship: {needs: test, runs-on: ubuntu-latest, steps: [{run: make}]}",
	Check: func(p *Pass) {
		const done = -1
		depth := make(map[*workflow.Job]int, len(p.Jobs)) // a job's place on the path, from 1
		reported := map[*workflow.Job]bool{}
		var path []*workflow.Job
		var visit func(job *workflow.Job)
		visit = func(job *workflow.Job) {
			path = append(path, job)
			depth[job] = len(path)
			for _, need := range job.Needs {
				if at := depth[need]; at == 0 {
					visit(need)
				} else if at != done && !reported[need] {
					reported[need] = true
					reportCycle(p, path[at-1:])
				}
			}
			path, depth[job] = path[:len(path)-1], done
		}
		for _, job := range p.Jobs {
			if depth[job] == 0 && len(job.Needs) > 0 {
				visit(job)
			}
		}
	},
})

func reportCycle(p *Pass, cycle []*workflow.Job) {
	const shown = 6
	var ids []string
	for _, job := range cycle[:min(shown, len(cycle))] {
		ids = append(ids, job.ID)
	}
	if len(cycle) > shown {
		ids = append(ids, "...")
	}
	entries := cycle[0].Node.Get("needs").List()
	at := slices.IndexFunc(entries, func(n *syntax.Node) bool { return p.Job(n.Text) == cycle[1%len(cycle)] })
	p.Report(entries[at].Content(), "these jobs wait for each other: %s needs %s", strings.Join(ids, " needs "), cycle[0].ID)
}
