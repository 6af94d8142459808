package rules

import (
	"slices"
	"strings"

	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "runner-group",
	Severity: Error,
	Summary:  "The name of a runner group has a prefix that GitHub does not know.",
	Doc:      "A name may start with `org/`, `organization/`, `ent/` or `enterprise/`, and holds no other slash.",
	Bad:      "runs-on:\n  group: acme/builders",
	Good:     "runs-on:\n  group: org/builders",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			group := job.Node.Get("runs-on").Get("group")
			text, _ := p.Literal(group)
			switch prefix, name, prefixed := strings.Cut(text, "/"); {
			case !prefixed:
			case !slices.Contains(schema.GroupPrefixes, prefix) || strings.Contains(name, "/"):
				p.Report(group.Content(), "a runner group's name can have one prefix: %s/", list(schema.GroupPrefixes, "or"))
			case name == "":
				p.Report(group.Content(), "the runner group's name is missing after %q", text)
			}
		}
	},
})
