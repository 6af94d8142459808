// Package rules finds the mistakes in a file. Each rule is one file that registers itself, with its page,
// its examples and its fixes. Rules read the model; they know nothing of LSP or of output formats.
package rules

import (
	"slices"
	"strings"
)

// Severity says what a finding means. The numbers are LSP's, so lower is louder.
type Severity uint8

// The severities.
const (
	Error       Severity = 1 + iota // GitHub refuses the file
	Warning                         // GitHub accepts it, and it will fail, misbehave or can be exploited
	Information                     // true and harmless
	Hint                            // likewise, and shown more quietly
)

var severityNames = []string{"off", "error", "warning", "information", "hint"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity reads a severity's name. `off` gives 0.
func ParseSeverity(name string) (Severity, bool) {
	i := slices.Index(severityNames, name)
	return Severity(max(i, 0)), i >= 0
}

// Rule is one check.
type Rule struct {
	Code     string
	Severity Severity // the usual one; a finding may differ
	Audit    bool     // hardening advice, reported only on request
	Summary  string   // one line
	Doc      string   // Markdown: what happens on GitHub, and what to write

	// Bad and Good are examples, which run as tests. Each is a list of steps, the keys of a job, a workflow
	// that may lack `on` or `jobs`, or several files under `-- path --` lines, of which the first is checked.
	Bad, Good string

	Check func(*Pass)
}

var registered []*Rule

// register is called once by each rule's file, as the package loads.
func register(rule *Rule) *Rule {
	at, _ := slices.BinarySearchFunc(registered, rule.Code, compareCode)
	registered = slices.Insert(registered, at, rule)
	return rule
}

func compareCode(rule *Rule, code string) int { return strings.Compare(rule.Code, code) }

// All returns the rules, ordered by code.
func All() []*Rule { return registered }

// Find returns the rule with that code, or nil.
func Find(code string) *Rule {
	if at, ok := slices.BinarySearchFunc(registered, code, compareCode); ok {
		return registered[at]
	}
	return nil
}

// Level returns the usual severity, or "audit" for a rule that is off outside one.
func (r *Rule) Level() string {
	if r.Audit {
		return "audit"
	}
	return r.Severity.String()
}

// Page returns the rule's documentation as Markdown, under a heading of the given level.
func (r *Rule) Page(level int) string {
	usual := "Usual severity: " + r.Severity.String() + "."
	if r.Audit {
		usual += " Reported only in an audit."
	}
	parts := []string{strings.Repeat("#", level) + " " + r.Code, r.Summary + " " + usual, strings.TrimSpace(r.Doc)}
	if r.Bad != "" {
		parts = append(parts, "Reported:", codeBlock(r.Bad), "Better:", codeBlock(r.Good))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// codeBlock shows each `-- path --` line as a comment.
func codeBlock(example string) string {
	lines := strings.Split(strings.Trim(example, "\n"), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "-- ") {
			lines[i] = "# " + strings.Trim(line, "- ")
		}
	}
	return "```yaml\n" + strings.Join(lines, "\n") + "\n```"
}
