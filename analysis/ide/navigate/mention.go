// Package navigate follows names and paths: definitions, references, links and renames, within a file and
// across its repository. It reads the index that package workflow builds, and knows nothing of the protocol.
package navigate

import (
	"iter"
	"slices"
	"strings"

	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// Place is a span of a file.
type Place struct {
	Path string
	syntax.Span
}

// mention is a name as it is written at one place. Text that aliases repeat is one mention for each copy.
type mention struct {
	syntax.Span
	name   string
	view   *workspace.View
	node   *syntax.Node     // the scalar that holds it
	symbol *workflow.Symbol // nil if nothing has that name

	// One of these says how the name is used.
	def *workflow.Def
	ref *workflow.Ref
	run *workflow.Run // a script reads or assigns it as a variable

	assigns bool
}

func (m *mention) place() Place { return Place{m.view.Path, m.Span} }

func (m *mention) kind() workflow.Kind {
	switch {
	case m.ref != nil:
		return m.ref.Holds
	case m.def != nil:
		return m.symbol.Kind
	}
	return workflow.EnvVariable
}

// filter picks mentions by their name and the scalar that holds them, before they are resolved.
type filter func(name string, in *syntax.Node) bool

// mentions yields those of a file's mentions that are wanted.
func mentions(v *workspace.View, wanted filter) iter.Seq[*mention] {
	return func(yield func(*mention) bool) {
		for _, s := range v.Symbols {
			for i := range s.Defs {
				def, node := &s.Defs[i], spelling(s, &s.Defs[i])
				if wanted(def.Name, node) && !yield(&mention{Span: def.Span, name: def.Name, view: v, node: node, symbol: s, def: def}) {
					return
				}
			}
		}
		for _, ref := range v.Refs {
			if wanted(ref.Name, ref.Site.Node) && !yield(&mention{Span: ref.Span, name: ref.Name, view: v, node: ref.Site.Node, symbol: ref.Symbol, ref: ref}) {
				return
			}
		}
		for _, step := range v.Steps {
			for i := range step.Runs {
				if !variables(v, step, &step.Runs[i], wanted, yield) {
					return
				}
			}
		}
	}
}

func named(v *workspace.View, name string) iter.Seq[*mention] {
	return mentions(v, func(other string, _ *syntax.Node) bool {
		return len(other) == len(name) && strings.EqualFold(other, name)
	})
}

// mentionAt returns the mention that touches offset, or nil. Of the copies that aliases make, it prefers one that resolves.
func mentionAt(v *workspace.View, offset int) (found *mention) {
	for m := range mentions(v, func(name string, in *syntax.Node) bool { return name != "" && in.Contains(offset) }) {
		if m.Contains(offset) && (found == nil || found.symbol == nil && m.symbol != nil) {
			found = m
		}
	}
	return found
}

// spelling returns the scalar in which a definition's name is written.
func spelling(s *workflow.Symbol, def *workflow.Def) *syntax.Node {
	if def.Writer != nil || s.Kind == workflow.StepID {
		return def.Node
	}
	return def.Node.Key
}

func variables(v *workspace.View, step *workflow.Step, run *workflow.Run, wanted filter, yield func(*mention) bool) bool {
	var locals map[string]bool
	for i, list := range [][]script.Variable{run.Assigns, run.Reads} {
		for _, variable := range list {
			if !wanted(variable.Name, step.Code) {
				continue
			}
			// PowerShell's $NAME is its own variable if the script sets it, and else a slip for $env:NAME.
			if variable.Plain && i == 0 {
				if locals == nil {
					locals = map[string]bool{}
				}
				locals[strings.ToLower(variable.Name)] = true
			}
			if variable.Plain && locals[strings.ToLower(variable.Name)] {
				continue
			}
			m := &mention{Span: step.Code.Source(variable.Span), name: variable.Name, view: v, node: step.Code, run: run, assigns: i == 0}
			if m.symbol = m.lookUp(m.name); !yield(m) {
				return false
			}
		}
	}
	return true
}

// lookUp returns what another name would mean in the mention's place.
func (m *mention) lookUp(name string) *workflow.Symbol {
	v, site := m.view, m.view.Site(m.node)
	var names workflow.Namespace
	switch {
	case m.run != nil:
		return variableIn(v, site, name, m.ignoresCase())
	case m.ref != nil:
		names = v.Scope(m.ref)
	case m.exports():
		return firstNamed(name, func(*workflow.Symbol) bool { return true }, &site.Job.Env, &v.Env, &site.Job.Exported)
	default:
		names = v.Siblings(m.symbol)
	}
	s, _ := names.Find(name)
	return s
}

// exports reports whether the mention is a write to GITHUB_ENV.
func (m *mention) exports() bool {
	return m.def != nil && m.def.Writer != nil && m.symbol.Kind == workflow.EnvVariable
}

func (m *mention) ignoresCase() bool {
	return m.run == nil || slices.Contains([]script.Shell{script.PowerShell, script.Cmd}, m.run.Shell)
}

// variableIn returns the variable that a process started by the site's step finds under a name.
func variableIn(v *workspace.View, site *workflow.Site, name string, anyCase bool) *workflow.Symbol {
	return firstNamed(name, func(s *workflow.Symbol) bool {
		return (anyCase || s.Name == name) && (!s.IsExported() || s.Step.DoneBefore(site.Step))
	}, &site.Step.Env, &site.Job.Exported, &site.Job.Env, &v.Env)
}

func firstNamed(name string, accept func(*workflow.Symbol) bool, tables ...*workflow.Table) *workflow.Symbol {
	for _, table := range tables {
		if s := table.Find(name); s != nil && accept(s) {
			return s
		}
	}
	return nil
}

// distance orders the variables that could answer to one name at the mention: the lowest wins.
func (m *mention) distance(s *workflow.Symbol) int {
	switch {
	case s.Kind != workflow.EnvVariable:
		return 0
	case s.IsExported() && m.exports():
		return 4
	case s.IsExported():
		return 1
	case s.Step != nil:
		return 0
	case s.Job != nil:
		return 2
	}
	return 3
}
