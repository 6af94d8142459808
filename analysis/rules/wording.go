package rules

import (
	"fmt"
	"strings"

	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
)

// list joins words for a sentence: "a, b and c".
func list(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

// some is list for words that may be many.
func some(words []string, conjunction string) string {
	const shown = 5
	if len(words) > shown+1 {
		words = append(words[:shown:shown], fmt.Sprintf("%d more", len(words)-shown))
	}
	return list(words, conjunction)
}

// clip shortens a user's text for a message.
func clip(text string) string { return plain.Clip(text, 60) }

// inJobs names the jobs of a matrix that a finding affects, as " (in a (x) and a (y))"; it is empty if it affects all.
func (p *Pass) inJobs(job *workflow.Job, legs []*matrix.Leg) string {
	if len(legs) == 0 || len(legs) == len(job.Legs()) {
		return ""
	}
	const shown = 2
	var names []string
	for _, leg := range legs[:min(shown, len(legs))] {
		names = append(names, fmt.Sprintf("%q", p.LegName(job, leg)))
	}
	if len(legs) > shown {
		names = append(names, fmt.Sprintf("%d more", len(legs)-shown))
	}
	return " (in " + list(names, "and") + ")"
}
