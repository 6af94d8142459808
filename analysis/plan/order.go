package plan

import (
	"slices"

	"workflowls/analysis/workflow"
)

// stages numbers the jobs from 1, each one higher than the last that it needs. A job in or behind a cycle has 0.
func stages(f *workflow.File) map[*workflow.Job]int {
	stage, waits, followers := map[*workflow.Job]int{}, map[*workflow.Job]int{}, map[*workflow.Job][]*workflow.Job{}
	var ready []*workflow.Job
	for _, job := range f.Jobs {
		if waits[job] = len(job.Needs); waits[job] == 0 {
			stage[job], ready = 1, append(ready, job)
		}
		for _, need := range job.Needs {
			followers[need] = append(followers[need], job)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		for _, next := range followers[ready[0]] {
			if waits[next]--; waits[next] == 0 {
				stage[next], ready = stage[ready[0]]+1, append(ready, next)
			}
		}
	}
	return stage
}

// inOrder returns the jobs by stage, then as the file has them. Those that can never start come first.
func inOrder(f *workflow.File, stage map[*workflow.Job]int) []*workflow.Job {
	return slices.SortedStableFunc(slices.Values(f.Jobs), func(a, b *workflow.Job) int { return stage[a] - stage[b] })
}
