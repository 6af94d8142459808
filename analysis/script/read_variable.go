package script

import (
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/internal/ascii"
)

// VariableRead is the code that takes the place of a hole, and perhaps of the quotes around it.
type VariableRead struct {
	syntax.Span
	Text    string
	Quoting Quoting // of the hole
	Exact   bool    // the script does what it did for every harmless value
}

// ReadVariable returns how to read an environment variable, as one piece of text, where a hole stands.
// It fails where the language has no such way, or would evaluate the value.
func ReadVariable(text string, shell Shell, holes []syntax.Span, hole syntax.Span, name string) (VariableRead, bool) {
	r := VariableRead{Span: hole, Quoting: QuotingAt(text, shell, holes, hole.Start)}
	before, after := text[:hole.Start], text[hole.End:]
	if strings.HasSuffix(before, `\`) || strings.HasSuffix(before, "$") || strings.HasSuffix(before, "`") && shell == PowerShell {
		return r, false
	}
	quote := map[Quoting]string{SingleQuoted: "'", DoubleQuoted: `"`}[r.Quoting]
	opens := quote != "" && strings.HasSuffix(before, quote) && !strings.HasSuffix(before, `\`+quote) && (shell != PowerShell || !strings.HasSuffix(before, "''"))
	closes := quote != "" && strings.HasPrefix(after, quote) && (shell != PowerShell || !strings.HasPrefix(after, "''"))
	// outside ends the string for the variable, and starts it again, without leaving empty strings.
	outside := func(variable, plus string) {
		r.Text, r.Exact = quote+plus+variable+plus+quote, plus == "" || opens && closes
		if opens {
			r.Start, r.Text = r.Start-1, r.Text[len(quote+plus):]
		}
		if closes {
			r.End, r.Text = r.End+1, r.Text[:len(r.Text)-len(quote+plus)]
		}
	}
	switch shell {
	case Bash, Sh:
		switch variable := "${" + name + "}"; {
		case comparesNumbers(before, after):
		case r.Quoting == Unquoted: // it is no longer split into words
			r.Text = `"` + variable + `"`
		case r.Quoting == DoubleQuoted, r.Quoting == ExpandingHeredoc:
			r.Text, r.Exact = variable, true
		case r.Quoting == SingleQuoted:
			outside(`"`+variable+`"`, "")
		case r.Quoting == DollarQuoted:
			r.Text, r.Exact = `'"`+variable+`"$'`, true
		}
	case PowerShell:
		switch variable := "${env:" + name + "}"; {
		case r.Quoting == DoubleQuoted, r.Quoting == ExpandingHeredoc:
			r.Text, r.Exact = variable, true
		case r.Quoting == Unquoted && !strings.HasPrefix(after, ".") && !strings.HasPrefix(after, "["):
			r.Text = variable
		case r.Quoting == SingleQuoted: // the string gets double quotes, if that changes nothing else in it
			start, end := strings.LastIndexByte(before, '\''), strings.IndexByte(after, '\'')
			if start >= 0 && end >= 0 && !strings.ContainsAny(before[start:]+after[:end], "$`\"") && !strings.HasSuffix(before[:start], "'") && !strings.HasPrefix(after[end:], "''") {
				r.Span, r.Text, r.Exact = between(start, hole.End+end+1), `"`+before[start+1:]+variable+after[:end]+`"`, true
			}
		}
	case JavaScript:
		switch variable := "process.env." + name; {
		case r.Quoting == Template:
			r.Text, r.Exact = "${"+variable+"}", true
		case r.Quoting == Unquoted:
			r.Text, r.Exact = variable, true
		case quote != "":
			outside(variable, " + ")
		}
	case Python:
		// A prefix such as r or b would be lost on the second half of the string.
		if start := strings.LastIndex(before, quote); quote != "" && start >= 0 && (start == 0 || !ascii.IsWordByte(before[start-1])) {
			outside("os.environ["+quote+name+quote+"]", " + ")
		}
	}
	return r, r.Text != ""
}

// comparesNumbers reports whether a place lies in a `[[ ]]` with a numeric test, which evaluates its operands.
func comparesNumbers(before, after string) bool {
	start := strings.LastIndex(before, "[[ ")
	rest, _, closed := strings.Cut(after, " ]]")
	if start < 0 || !closed || strings.Contains(before[start:], " ]]") {
		return false
	}
	for word := range strings.FieldsSeq(before[start:] + rest) {
		switch word {
		case "-eq", "-ne", "-lt", "-le", "-gt", "-ge":
			return true
		}
	}
	return false
}
