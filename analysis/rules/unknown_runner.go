package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-runner",
	Severity: Warning,
	Summary:  "A runner label is nearly one of GitHub's.",
	Doc: "The job waits for a day and is then cancelled. Any label that is not a near miss, or a version that never existed, is taken for one of your own. " +
		"If this one is, list it under `runner-labels` in `.github/workflowls.yml`.",
	Bad:  "runs-on: ubuntu-lastest",
	Good: "runs-on: ubuntu-latest",
	Check: func(p *Pass) {
		if p.Snapshot.Actions.EnterpriseServer() {
			return
		}
		guesses := map[string]string{}
		isSlip := func(text string) bool {
			if _, tried := guesses[text]; !tried && schema.FindLabel(text) == nil {
				guesses[text] = meantLabel(p, text)
			}
			return guesses[text] != ""
		}
		for found := range p.loneLabels(isSlip) {
			meant := guesses[found.text]
			p.Report(found.span(), "GitHub has no runner %q, so the job waits in vain%s; did you mean %q?", found.text, found.jobs, meant).
				Offer(fmt.Sprintf("Change to %q", meant), p.respell(found.origin, meant))
		}
	},
})

// meantLabel returns the working label that an unknown one is a slip of, or "".
func meantLabel(p *Pass, text string) string {
	names := make([]string, 0, len(schema.Labels))
	for i := range schema.Labels {
		if label := &schema.Labels[i]; label.IsHosted() && !label.IsRetired(p.Today) || label.Name == "self-hosted" {
			names = append(names, label.Name)
		}
	}
	// One more letter at the end often marks the size of a larger runner.
	if best, ok := p.Slip(text, names); ok && !strings.EqualFold(text, best+"l") {
		return best
	}
	// A version after all known ones may be new. An earlier one never existed, and the next one up is the best guess.
	system, version := labelVersion(text)
	if version == 0 {
		return ""
	}
	meant, least := "", math.Inf(1)
	for _, name := range names {
		if other, next := labelVersion(name); other == system && next >= version && next < least {
			meant, least = name, next
		}
	}
	return meant
}

// labelVersion splits a label such as `ubuntu-24.04`. Any other, such as `ubuntu-16` for a count of cores, has version 0.
func labelVersion(label string) (system string, version float64) {
	system, number, _ := strings.Cut(strings.ToLower(label), "-")
	version, _ = strconv.ParseFloat(number, 64)
	if system == "ubuntu" && strings.Contains(number, ".") || system == "macos" && version > 10 || system == "windows" && version > 2000 {
		return system, version
	}
	return system, 0
}
