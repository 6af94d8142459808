package navigate

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

func isWellKnown(name string) bool {
	_, isDefault := schema.DefaultVariable(name)
	return isDefault || schema.IsToolVariable(name)
}

// environmentReaders looks for programs that get the subject in their environment and depend on its name.
func (s *subject) environmentReaders(v *workspace.View, known map[Place]bool) error {
	i := slices.IndexFunc(s.symbols, func(d declared) bool { return d.Kind == workflow.EnvVariable && d.view.Path == v.Path })
	if i < 0 {
		return nil
	}
	d := s.symbols[i]
	if isWellKnown(d.Name) {
		return refuse(Program, v, d.Defs[0].Start, fmt.Sprintf("the runner or common programs read `%s` by that name", d.Name))
	}
	var steps []*workflow.Step // those that get the variable
	texts := []*syntax.Node{v.Root.Get("env"), v.Root.Get("defaults")}
	for _, step := range v.Steps {
		if !s.includes(v, variableIn(v, v.Site(step.Node), d.Name, true)) {
			continue
		}
		if len(steps) == 0 || steps[len(steps)-1].Job != step.Job {
			texts = append(texts, step.Job.Node.Get("strategy"), step.Job.Node.Get("env"), step.Job.Node.Get("defaults"))
		}
		steps, texts = append(steps, step), append(texts, step.Code, step.Node.Get("with"), step.Node.Get("env"), step.Node.Get("shell"))
	}
	for _, text := range texts {
		if err := readInText(d, text, known); err != nil {
			return err
		}
	}
	if err := usedBySteps(d, steps); err != nil {
		return err
	}
	if err := usedByOtherFiles(d, steps); err != nil {
		return err
	}
	isRead := slices.ContainsFunc(s.mentions, func(m *mention) bool { return m.def == nil && !m.assigns })
	if !isRead && (v.IsAction && d.IsExported() || slices.ContainsFunc(steps, func(step *workflow.Step) bool { return step.MayWrite(script.Env) })) {
		return refuse(OnlyPrograms, v, d.Defs[0].Start, fmt.Sprintf("nothing in this file reads `%s`, so it is set for a program that knows it by that name", d.Name))
	}
	return nil
}

// readInText looks for the variable where the script's own shell does not expand it, but something else will.
func readInText(d declared, below *syntax.Node, known map[Place]bool) error {
	v := d.view
	for n := range values(below) {
		step := v.Site(n).Step
		isScript := step != nil && step.Code == n
		for at := range plainWords(v, n, d.Name) {
			span := syntax.Span{Start: at, End: at + len(d.Name)}
			before, after := n.Text[:span.Start], n.Text[span.End:]
			switch {
			case known[Place{v.Path, n.Source(span)}], span.In(n.Text) != d.Name && !hasSuffixFold(before, "env:"):
			case isScript && (inScriptComment(before) || isPlainVariable(step, span)):
			case isScript && hides(step, script.Env):
				return refuse(HiddenWrite, v, sourceOf(n, at), fmt.Sprintf("a script that cannot be followed holds `%s`", d.Name))
			case looksLikeRead(before, after):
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

func isPlainVariable(step *workflow.Step, span syntax.Span) bool {
	return slices.ContainsFunc(step.Runs, func(run workflow.Run) bool {
		return slices.ContainsFunc(run.Assigns, func(v script.Variable) bool { return v.Plain && strings.EqualFold(v.Name, span.In(step.Code.Text)) })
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

// usedBySteps looks at what the steps do beyond their own text: the names that they compute and the files that they run.
func usedBySteps(d declared, steps []*workflow.Step) error {
	v, seen := d.view, map[string]bool{}
	for _, step := range steps {
		for _, run := range step.Runs {
			for _, write := range run.Writes {
				// What a step's own `env` sets, no write to GITHUB_ENV can change.
				if write.File == script.Env && write.Name == "" && (d.Step == nil || d.IsExported()) {
					return refuse(HiddenWrite, v, step.Code.Source(write.Span).Start, fmt.Sprintf("a script sets variables whose names it computes, which may include `%s`", d.Name))
				}
			}
		}
		for _, link := range scriptLinks(v, step) {
			if !seen[link.Path] && holdsWord(v.TextOf(link.Path), d.Name) {
				return refuse(Program, v, link.Start, fmt.Sprintf("%s holds `%s` too", v.Rel(link.Path), d.Name))
			}
			seen[link.Path] = true
		}
	}
	return nil
}

// usedByOtherFiles looks for the variable in the local actions that get it, and in the callers to which an action exports it.
func usedByOtherFiles(d declared, steps []*workflow.Step) error {
	others := callees(d.view, steps, nil)
	if d.view.IsAction && d.IsExported() {
		for _, caller := range d.view.Callers() {
			if !slices.ContainsFunc(others, func(v *workspace.View) bool { return v.Path == caller.Path }) {
				others = append(others, caller.View)
			}
		}
	}
	for _, other := range others {
		for m := range named(other, d.Name) {
			if m.kind() == workflow.EnvVariable && (m.ignoresCase() || m.name == d.Name) && (m.symbol == nil || m.symbol.Step == nil || m.symbol.IsExported()) {
				return refuse(OtherFile, other, m.Start, fmt.Sprintf("a file that shares this environment uses `%s` too", d.Name))
			}
		}
		for _, link := range codeLinks(other) {
			if holdsWord(other.TextOf(link.Path), d.Name) {
				return refuse(ActionCode, other, link.Start, fmt.Sprintf("%s holds `%s` too", other.Rel(link.Path), d.Name))
			}
		}
	}
	return nil
}

// writtenByProgram looks for a file that the output's step runs, and that may write the output as well.
func writtenByProgram(d declared) error {
	for _, link := range scriptLinks(d.view, d.Step) {
		if text := d.view.TextOf(link.Path); strings.Contains(text, "GITHUB_OUTPUT") && holdsWord(text, d.Name) {
			return refuse(Program, d.view, link.Start, fmt.Sprintf("%s may write `%s` too", d.view.Rel(link.Path), d.Name))
		}
	}
	return nil
}
