package rules

import (
	"strconv"
	"strings"

	"workflowls/analysis/edit"
)

var _ = register(&Rule{
	Code:     "snapshot-version",
	Severity: Warning,
	Summary:  "A snapshot's version is not of the form `N.*`.",
	Doc:      "You choose the major version of a custom image, and GitHub counts the minor one up.",
	Bad:      "snapshot:\n  image-name: builder\n  version: 2.1.0",
	Good:     "snapshot:\n  image-name: builder\n  version: 2.*",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			version := job.Node.Get("snapshot").Get("version")
			text, _ := p.Literal(version)
			if text == "" {
				continue
			}
			major, _, _ := strings.Cut(strings.TrimPrefix(text, "v"), ".")
			_, err := strconv.ParseUint(major, 10, 31)
			if err != nil || text != major+".*" {
				if d := p.Report(version.Content(), "a snapshot's version is a major version and `.*`, such as `1.*`"); err == nil {
					d.Offer("Change to "+major+".*", edit.Set(p.Document, version, major+".*"))
				}
			}
		}
	},
})
