package rules

// vulnerabilities are the default rules whose findings an attacker can use.
var vulnerabilities = map[*Rule]bool{}

// vulnerability registers such a rule.
func vulnerability(rule *Rule) *Rule {
	vulnerabilities[rule] = true
	return register(rule)
}

// IsVulnerability reports whether an attacker can use what the rule finds.
func (r *Rule) IsVulnerability() bool { return vulnerabilities[r] }
