package navigate

import (
	"fmt"
	"path"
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
func (s *subject) environmentReaders(f *file) error {
	v := f.View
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
		if err := f.readInText(d, text); err != nil {
			return err
		}
	}
	if err := usedBySteps(d, steps); err != nil {
		return err
	}
	if err := usedByOtherFiles(d, steps); err != nil {
		return err
	}
	if !slices.ContainsFunc(s.mentions, (*mention).usesValue) && (v.IsAction && d.IsExported() || slices.ContainsFunc(steps, func(step *workflow.Step) bool { return step.MayWrite(script.Env) })) {
		return refuse(OnlyPrograms, v, d.Defs[0].Start, fmt.Sprintf("nothing in this file uses the value of `%s`, so it is set for a program that knows it by that name", d.Name))
	}
	return nil
}

// usesValue reports whether the mention explains why a variable is set. A step that tests its own
// variable in `if` only makes sure that its program gets one.
func (m *mention) usesValue() bool {
	ownCondition := m.ref != nil && m.ref.Site.Role() == schema.ConditionRole && m.symbol.Step != nil && m.symbol.Step == m.ref.Site.Step
	return m.def == nil && !m.assigns && !ownCondition
}

// usedBySteps looks at what the steps do beyond their own text: the names that they compute and the files that they run.
func usedBySteps(d declared, steps []*workflow.Step) error {
	v, seen := d.view, map[string]bool{}
	for _, step := range steps {
		for _, run := range step.Runs {
			for _, call := range run.Calls {
				if len(call.Args) == 1 && call.Args[0].Text == "envsubst" {
					return refuse(Program, v, sourceOf(step.Code, call.Span.Start), fmt.Sprintf("envsubst fills in a template that may hold `%s`", d.Name))
				}
			}
			for _, write := range run.Writes {
				// What a step's own `env` sets, no write to GITHUB_ENV can change.
				if write.File == script.Env && write.Name == "" && (d.Step == nil || d.IsExported()) {
					return refuse(HiddenWrite, v, step.Code.Source(write.Span).Start, fmt.Sprintf("a script sets variables whose names it computes, which may include `%s`", d.Name))
				}
			}
		}
		for _, link := range slices.Concat(scriptLinks(v, step), impliedFiles(v, step)) {
			if !seen[link.Path] && holdsWord(v.TextOf(link.Path), d.Name) {
				return refuse(Program, v, link.Start, fmt.Sprintf("%s holds `%s` too", v.Rel(link.Path), d.Name))
			}
			seen[link.Path] = true
		}
	}
	return nil
}

// impliedFiles returns the files in which the programs of a step find their commands, without being told to.
func impliedFiles(v *workspace.View, step *workflow.Step) (links []Link) {
	for _, run := range step.Runs {
		for _, call := range run.Calls {
			for _, name := range schema.FilesReadBy(call.Args[0].Text) {
				if rel := path.Join(workingDirectory(v, step), name); v.HasFile(rel) {
					links = append(links, Link{Span: step.Code.Source(call.Span), Path: v.Abs(rel)})
				}
			}
		}
	}
	return links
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
