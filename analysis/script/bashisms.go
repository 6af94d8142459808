package script

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// findBashisms looks through a PowerShell script for bash syntax that cannot work there.
func (r *reader) findBashisms(tokens []token) {
	report := func(span syntax.Span, hint, better string) {
		r.Bashisms = append(r.Bashisms, Bashism{span, hint, better})
	}
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return "\n"
		}
		return tokens[i].text
	}
	for i, t := range tokens {
		startsCommand := at(i-1) == "\n" || at(i-1) == ";"
		endsLine := at(i+1) == "\n"
		switch {
		case startsCommand && t.text == "export" && strings.Contains(at(i+1), "="):
			report(t.Span, "PowerShell has no `export`; write `$env:NAME = 'value'`", "")
		case startsCommand && t.text == "source" && !endsLine && at(i+1) != "=":
			report(t.Span, "PowerShell has no `source`; it loads its own scripts with `.`", "")
		case startsCommand && (t.text == "if" || t.text == "while") && (at(i+1) == "[" || at(i+1) == "[["):
			report(between(t.Start, tokens[i+1].End), "PowerShell cannot parse this test; write `"+t.text+" (...) { ... }`", "")
		case startsCommand && t.text == "for" && isName(at(i+1)) && at(i+2) == "in":
			report(t.Span, "PowerShell cannot parse this loop; write `foreach ($x in ...) { ... }`", "")
		case startsCommand && t.text == "set" && isShellOptions(at(i+1)):
			report(between(t.Start, tokens[i+1].End), "in PowerShell `set` is `Set-Variable`, which has no such option", "")
		case t.text == `\` && endsLine && i+2 < len(tokens) && strings.HasPrefix(at(i+2), "-"):
			report(t.Span, "a backslash does not continue a line in PowerShell; write a backtick", "`")
		case t.text == "<" && at(i+1) == "<" && at(i-1) != "<":
			report(between(t.Start, tokens[i+1].End), "PowerShell has no `<<`; pipe a here-string, `@\"` to `\"@`, into the command", "")
			// What follows is not PowerShell.
			return
		}
	}
	assigned := map[string]bool{}
	for _, v := range r.Assigns {
		assigned[strings.ToUpper(v.Name)] = assigned[strings.ToUpper(v.Name)] || v.Plain
	}
	for _, v := range r.Reads {
		if v.Plain && (strings.HasPrefix(v.Name, "GITHUB_") || strings.HasPrefix(v.Name, "RUNNER_")) && !assigned[v.Name] {
			r.Bashisms = append(r.Bashisms, EmptyInPowerShell(v))
		}
	}
	slices.SortFunc(r.Bashisms, func(a, b Bashism) int { return a.Span.Start - b.Span.Start })
}

// EmptyInPowerShell describes a plain `$NAME` that was meant to read the environment.
func EmptyInPowerShell(v Variable) Bashism {
	return Bashism{v.Span, "`$" + v.Name + "` is empty in PowerShell; write `$env:" + v.Name + "`", "env:" + v.Name}
}

// IsAutomatic reports whether PowerShell itself sets a variable whose name is also common in the environment.
func IsAutomatic(name string) bool {
	return slices.Contains([]string{"HOME", "PWD", "PID", "HOST", "ARGS", "INPUT", "ERROR", "PROFILE"}, strings.ToUpper(name))
}

// isShellOptions recognizes `-e`, `-x`, `-euo` and the like.
func isShellOptions(word string) bool {
	return strings.HasPrefix(word, "-") && strings.ContainsAny(word, "eux") && strings.Trim(word[1:], "euxo") == ""
}
