package rules

import (
	"fmt"
	"strings"
	"testing"

	"workflowls/internal/fixture"
)

// BenchmarkAnalysis takes a file from text to findings.
func BenchmarkAnalysis(b *testing.B) {
	repo := fixture.Load(b, "")
	sample, round := fixture.Workflow(5), 0
	for b.Loop() {
		round++ // so that the scripts are new each time
		view, _ := repo.Snapshot.WithText(repo.Paths[0], strings.ReplaceAll(sample, "part", fmt.Sprint("part", round))).Open(repo.Paths[0])
		Check(view)
	}
}
