package rules

import (
	"workflowls/analysis/syntax"
	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
)

// vulnerabilities are the default rules whose findings an attacker can use.
var vulnerabilities = map[*Rule]bool{}

// vulnerability registers such a rule.
func vulnerability(rule *Rule) *Rule {
	vulnerabilities[rule] = true
	return register(rule)
}

// IsVulnerability reports whether an attacker can use what the rule finds.
func (r *Rule) IsVulnerability() bool { return vulnerabilities[r] }

// tainted returns the places that untrusted text reaches. Several rules read them, so the pass keeps them.
func (p *Pass) tainted() []taint.Finding { return taint.Find(p.View) }

// containersOf returns a job's `container`, which may be nil, and its services.
func containersOf(job *workflow.Job) []*syntax.Node {
	return append([]*syntax.Node{job.Node.Get("container")}, job.Node.Get("services").Entries()...)
}
