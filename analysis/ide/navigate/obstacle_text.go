package navigate

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

// readInText looks for the variable where the script's own shell does not expand it, but something else will.
func (f *file) readInText(d declared, below *syntax.Node) error {
	v := d.view
	for n := range values(below) {
		step := v.Site(n).Step
		isScript := step != nil && step.Code == n
		hasOwn := isScript && setsOwnVariable(step, d.Name)
		for at := range plainWords(v, n, d.Name) {
			span := syntax.Span{Start: at, End: at + len(d.Name)}
			before, after := n.Text[:span.Start], n.Text[span.End:]
			switch {
			case f.understands(n.Source(span)), span.In(n.Text) != d.Name && !hasSuffixFold(before, "env:"):
			case isScript && inScriptComment(before), hasOwn && hasAnySuffix(before, "$", "${"):
			case isScript && hides(step, script.Env):
				return refuse(HiddenWrite, v, sourceOf(n, at), fmt.Sprintf("a script that cannot be followed holds `%s`", d.Name))
			case looksLikeRead(before, after), isScript && strings.HasSuffix(strings.TrimRight(before, ` "'^`), "env | grep"):
				return refuse(Program, v, sourceOf(n, at), fmt.Sprintf("a program or an action reads `%s` from the environment", d.Name))
			}
		}
	}
	return nil
}

// looksLikeRead reports whether a name between two texts is written as languages and tools read the environment.
func looksLikeRead(before, after string) bool {
	before = strings.ToLower(before[max(0, len(before)-32):])
	if hasAnySuffix(before, "$", "${", "${!", "${#", "$(", "env:", "env:\\", "env.", "env::") || strings.HasSuffix(before, "%") && strings.HasPrefix(after, "%") {
		return true
	}
	if opened := strings.TrimRight(before, `\"' `); hasAnySuffix(opened, "(", "[", "{") {
		return hasAnySuffix(opened[:len(opened)-1], "env", "environ", "environ.get", "env.get", "env.fetch", "environmentvariable", "env::var") ||
			strings.HasSuffix(opened, "{") && strings.Contains(after[:min(len(after), 200)], "process.env")
	}
	if strings.HasPrefix(after, "=") {
		return false
	}
	return hasAnySuffix(before, " -e ", "--env ", "--env=", "--build-arg ", "--preserve-env=", ",env=", "unset ", "printenv ", "if defined ") ||
		strings.HasSuffix(before, ", ") && strings.Contains(after[:min(len(after), 200)], "} = process.env")
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func hasSuffixFold(text, suffix string) bool {
	return strings.EqualFold(text[max(0, len(text)-len(suffix)):], suffix)
}

// inScriptComment reports whether a script's text ends inside a line that is a comment.
func inScriptComment(before string) bool {
	before = before[max(0, len(before)-500):]
	line := strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t")
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// setsOwnVariable reports whether a PowerShell script has a variable of this name apart from the environment.
func setsOwnVariable(step *workflow.Step, name string) bool {
	return slices.ContainsFunc(step.Runs, func(run workflow.Run) bool {
		return slices.ContainsFunc(run.Assigns, func(v script.Variable) bool { return v.Plain && strings.EqualFold(v.Name, name) })
	})
}

func sourceOf(n *syntax.Node, index int) int {
	return n.Source(syntax.Span{Start: index, End: index}).Start
}

func hides(step *workflow.Step, file script.File) bool {
	return slices.ContainsFunc(step.Runs, func(run workflow.Run) bool { return run.Hidden&file != 0 })
}

func fileOf(s *workflow.Symbol) script.File {
	if s.Kind == workflow.EnvVariable {
		return script.Env
	}
	return script.Output
}

// passesToProgram reports whether an assignment stands before a command, as in `NAME=value make`.
func (m *mention) passesToProgram() bool {
	from := m.node.Index(m.End)
	depth, quote := 0, byte(0)
	for at := from; at < len(m.node.Text) && strings.HasPrefix(m.node.Text[from:], "="); at++ {
		switch c := m.node.Text[at]; {
		case c == '\\':
			at++
		case c == '(' && quote != '\'':
			depth++
		case c == ')' && depth > 0:
			depth--
		case depth > 0:
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"', c == '\'', c == '`':
			quote = c
		case strings.IndexByte("\n;&|)", c) >= 0:
			return false
		case m.node.Text[at-1] == ' ' && slices.ContainsFunc(m.run.Calls, func(call script.Call) bool { return call.Span.Start == at }):
			return true
		}
	}
	return false
}
